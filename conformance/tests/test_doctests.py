"""`tdspec doctest`."""

from pathlib import Path

FILES = {
    "data.txt": "7",
    "guide.md": """\
# Guide

```python
>>> from tensordict import TensorDict, scale
>>> scale(TensorDict({"a": int(open("data.txt").read())}, []))
{'a': 14}
```

- A later block sees the same names.

  ~~~pycon
  >>> scale.__name__
  'scale'
  ~~~
""",
    "wrong.rst": "Title\n=====\n\n>>> 1\n1\n>>> 2\n3\n",
    "skipped.rst": ">>> launch()  # doctest: +SKIP\n",
    "pkg/__init__.py": "FACTOR = 3\n",
    "pkg/tools.py": '''\
from . import FACTOR


class Tool:
    def good(self):
        """
        >>> FACTOR / 7  # doctest: +FLOAT_CMP
        0.4286
        """

    def crashes(self):
        """
        >>> import os; os._exit(3)
        """

    def wrong(self):
        """
        >>> FACTOR
        4
        """
''',
    "unloadable.py": '"""\n>>> 1\n1\n"""\nimport nonesuch\n',
    ".hidden/ignored.md": ">>> 1\n2\n",
}


def test_a_users_files(tdspec, toy):
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        windows = name == "guide.md"
        Path(name).write_text(text, *(["utf-8-sig", None, "\r\n"] if windows else []))
    run = tdspec("doctest", "-b", toy.backend, ".", "--json", "out.json")
    assert run.statuses == {
        "guide.md": "pass",
        "pkg/tools.py::Tool.good": "pass",
        "pkg/tools.py::Tool.crashes": "crash",
        "pkg/tools.py::Tool.wrong": "fail",
        "skipped.rst": "skipped",
        "unloadable.py": "error",
        "wrong.rst": "fail",
    }
    assert run.code == 1
    assert "pkg/tools.py:18" in run.out and "wrong.rst:6" in run.out


def test_a_malformed_doctest_has_its_line(tdspec):
    Path("notes.md").write_text("Text.\n\n>>>1\n")
    run = tdspec("doctest", "notes.md")
    assert (run.code, run.err) == (2, "notes.md:3: this doctest lacks blank after >>>: '>>>1'\n")


def test_another_backends_docstrings(tdspec, toy):
    options = ["--from", toy.backend, "--json", "out.json"]
    run = tdspec("doctest", "-b", toy.backend, *options, "--skip-broken")
    assert run.statuses == {"scale::docstring": "pass", "TensorDict.spare::docstring": "skipped"}
    assert run.code == 0
    run = tdspec("doctest", "-b", "reference", *options)
    assert run.code == 1
    excused = [
        "fails this example too" in case["message"]
        for case in run.json["cases"]
        if "message" in case
    ]
    assert list(run.statuses.values()) == ["fail", "fail"] and excused == [True]
