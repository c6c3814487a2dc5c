"""Each script of the page of upstream's bugs fails there at its end, and runs on the reference."""

import ast
import re
from pathlib import Path

import pytest

from tensordict_conformance.running.runner import Runner
from tensordict_spec import Case

PAGE = (Path(__file__).parents[1] / "upstream-bugs.md").read_text(encoding="utf-8")
RELEASE = re.match(r"# Bugs in upstream (\S+)", PAGE)[1]
SCRIPTS = dict(re.findall(r"(?ms)^### ([^\n]+).*?^```python\n(.*?)^```", PAGE))
pytestmark = pytest.mark.upstream


@pytest.fixture(scope="module")
def upstream():
    with Runner(f"pypi:tensordict=={RELEASE}", jobs=1) as runner:
        yield runner


@pytest.fixture(scope="module")
def reference():
    with Runner(jobs=1) as runner:
        yield runner


@pytest.mark.parametrize("title", SCRIPTS)
def test_a_script_shows_its_bug(upstream, reference, title):
    script = SCRIPTS[title]
    *before, last = map(ast.unparse, ast.parse(script).body)
    # An example sees no name that it does not import. A fault in its set-up is an `error`.
    case = Case(title, "", "example", given="\n".join(before), code=f">>> exec({last!r})")
    failure = upstream.run_case(case)
    assert failure.status == "fail", failure.message
    named = re.search(r"# (\w+Error)", script)
    assert failure.actual.startswith(named[1] if named else "AssertionError")
    result = reference.run_case(case)
    assert result.status == "pass", result.message + result.actual
