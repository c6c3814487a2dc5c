"""A run as JUnit XML, which CI systems show."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..model.results import Run
from .terminal import failure_text, printable

_ELEMENTS = {
    **dict.fromkeys(("fail", "xpass"), "failure"),
    **dict.fromkeys(("error", "crash", "timeout"), "error"),
    **dict.fromkeys(("xfail", "unsupported", "skipped"), "skipped"),
}
_COUNTED = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def junit(run: Run) -> str:
    """One suite for each topic, with the entry as a case's class."""
    root = Element("testsuites", name=_legal(f"tdspec {run.backend}"))
    suites: dict[str, Element] = {}
    for case, result in run.results:
        if case.topic not in suites:
            suites[case.topic] = SubElement(root, "testsuite", name=_legal(case.topic))
        names = {"classname": _legal(case.entry), "name": _legal(case.id)}
        test = SubElement(suites[case.topic], "testcase", names, time=f"{result.seconds:.3f}")
        if tag := _ELEMENTS.get(result.status):
            said = (result.message or case.text).partition("\n")[0]
            message = _legal(f"{result.status}: {said}")
            child = SubElement(test, tag, type=result.status, message=message)
            child.text = _legal(failure_text(case, result))
    for group in (root, *suites.values()):
        tests = list(group.iter("testcase"))
        group.set("tests", str(len(tests)))
        for name, tag in _COUNTED.items():
            group.set(name, str(len(list(group.iter(tag)))))
        group.set("time", f"{sum(float(test.attrib['time']) for test in tests):.3f}")
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _legal(text: str) -> str:
    """XML has no way to write control characters, nor these two."""
    return printable(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
