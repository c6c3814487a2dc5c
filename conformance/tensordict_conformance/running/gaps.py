"""What a backend offers or documents, and the spec leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tensordict_spec import Entry

_PARAMETER_SECTIONS = ("Args", "Arguments", "Parameters", "Keyword Args", "Keyword Arguments")
_PARAMETER = re.compile(r"(?P<names>[\\*\w]+(?:, *[\\*\w]+)*) *(\(|:)")
_ERROR = re.compile(r"\b[A-Z]\w*(?:Error|Exception|Warning|Iteration)\b")


class Gap(NamedTuple):
    """`type` is `name`, `parameter` or `raises`, and `subject` is the parameter or the error."""

    entry: str
    type: str
    subject: str = ""

    def __str__(self) -> str:
        lack = {
            "name": "not in the spec",
            "parameter": f"the parameter {self.subject!r} is not described",
            "raises": f"a Raises clause for {self.subject} has no promise",
        }
        return f"{self.entry}: {lack[self.type]}"


def gaps(name: str, docstring: str, entry: Entry | None) -> Iterator[Gap]:
    """The gaps for one public name, whose docstring is in Google style."""
    if entry is None:
        yield Gap(name, "name")
        return
    for item in _items(docstring, _PARAMETER_SECTIONS):
        found = _PARAMETER.match(item)
        for parameter in re.findall(r"\w+", found["names"] if found else ""):
            if parameter not in entry.params:
                yield Gap(name, "parameter", parameter)
    # Each clause takes up one promise of its type.
    signals = [*entry.raises.values(), *entry.warns.values()]
    promised = [error.rpartition(".")[2] for signal in signals for error in signal.type]
    for item in _items(docstring, ("Raises", "Warns")):
        for error in _ERROR.findall(item.partition(": ")[0]):
            if error in promised:
                promised.remove(error)
            else:
                yield Gap(name, "raises", error)


def _items(docstring: str, headings: tuple[str, ...]) -> Iterator[str]:
    """The first line of each item under these headings."""
    inside, depth = False, None
    for line in filter(str.strip, docstring.splitlines()):
        indent = len(line) - len(line.lstrip())
        if indent == 0:
            inside, depth = line.rstrip().removesuffix(":") in headings, None
        elif inside and indent == (depth := depth or indent):
            yield line.strip()
