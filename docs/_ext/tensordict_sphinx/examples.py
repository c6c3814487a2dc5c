"""An example's code, written so that what the copy button takes from it runs when pasted."""

from __future__ import annotations

import ast
import doctest
import re
import textwrap
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache

from docutils import nodes
from markupsafe import Markup
from packaging.requirements import Requirement
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonConsoleLexer, PythonLexer
from sphinx.application import Sphinx

from tensordict_spec import Case, Spec

from .blocks import code_html, html
from .elements import element
from .hosting import CHECKOUT
from .notebooks import EXTRAS

ACTIVATION = "import tensordict_ref; tensordict_ref.install()"
# What a requirement asks of a reader, besides packages. Any other shows the spec's own text.
_NEEDS = {
    "cpu": "",
    "one-backend": "",
    "cuda": "a CUDA device",
    "fork": "a system that can fork, such as Linux",
    "inductor": "a C++ compiler",
    "private-network": "a network that you trust, since it opens a port to other machines",
    "redis": "the program `redis-server`",
}
_RANKS = re.compile(r" *#\s*ranks? (\d[\d, ]*)$", re.MULTILINE)
_PROMPT = re.compile(r'^<span class="gp">.*?</span>')
_LEXER, _FORMATTER = PythonConsoleLexer(), HtmlFormatter(nowrap=True)


def needs(spec: Spec, case: Case) -> str:
    """What the example needs beyond the project, as the spec's prose. Empty if nothing."""
    packages = [name for need in case.requirements for name in _packages(EXTRAS.get(need, ""))]
    found = [f"`pip install {' '.join(dict.fromkeys(packages))}`"] if packages else []
    for need in case.requirements:
        text = spec.requirements[need].text.removesuffix(".")
        found.append(_NEEDS.get(need, "" if need in EXTRAS else text[0].lower() + text[1:]))
    if case.ranks > 1:
        command = f"torchrun --nproc-per-node {case.ranks} example.py"
        found.append(f"{case.ranks} processes: save the script below, and run `{command}`")
    listed = ", and ".join(filter(None, found))
    return listed and f"Needs {listed}."


@cache
def _packages(extra: str) -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [Requirement(line).name for line in project["optional-dependencies"].get(extra, [])]


def example_html(case: Case) -> str:
    if case.ranks == 1:
        return _session(case.code)
    summary = element("summary", "The script for torchrun")
    script = element("details.spec-script", summary, script_html(_script(case.code)))
    return Markup(code_html(case.code)) + script


def script_html(source: str) -> str:
    """Code without prompts, after the line that activates the reference."""
    return _block(_activation(""), Markup(highlight(source, PythonLexer(), _FORMATTER)))


def render_sessions(app: Sphinx, doctree: nodes.document) -> None:
    """Give the `pycon` blocks of the manual the form of an example."""
    found = [b for b in doctree.findall(nodes.literal_block) if b.get("language") == "pycon"]
    for block, shown in zip(found, sessions_html([block.astext() for block in found])):
        block.parent.replace(block, html(shown))


def sessions_html(codes: Sequence[str]) -> list[str]:
    """A page's blocks run in order, so only the first needs to activate the reference."""
    return [
        _session(code, activate=position == 0 and "tensordict_ref" not in code)
        for position, code in enumerate(codes)
    ]


def _session(code: str, activate: bool = True) -> str:
    """The doctest as Python's own prompt would show it, which ends a block with an empty line."""
    lines: list[tuple[str, bool]] = []
    for part in doctest.DocTestParser().parse(code):
        if isinstance(part, str):
            lines += [(line, False) for line in part.splitlines()]
            continue
        first, *rest = _for_prompt(part.source)
        typed = [f">>> {first}", *(f"... {line}" if line else "..." for line in rest)]
        lines += [(line, _must_not_run(part)) for line in typed]
        lines += [(line, False) for line in part.want.splitlines()]
    shown = highlight("\n".join(line for line, _ in lines) + "\n", _LEXER, _FORMATTER).split("\n")
    # Only the copy has these signs, which turn a statement into a comment.
    muted = r'\g<0><span class="spec-copy-only"># </span>'
    marked = (_PROMPT.sub(muted, line) if mute else line for line, (_, mute) in zip(shown, lines))
    return _block(_activation(">>> ") if activate else "", Markup("\n".join(marked) + "\n"))


def _for_prompt(source: str) -> list[str]:
    lines = source.rstrip().splitlines()
    tree = ast.parse(source)
    if not any(hasattr(node, "body") or isinstance(node, ast.Match) for node in tree.body):
        return lines
    # An empty line would end the block early, unless it lies in a string.
    strings = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    quoted = {number for node in strings for number in range(node.lineno, node.end_lineno or 0)}
    return [*(line for number, line in enumerate(lines, 1) if line or number in quoted), ""]


def _must_not_run(statement: doctest.Example) -> bool:
    return bool(statement.exc_msg or statement.options.get(doctest.SKIP))


def _script(code: str) -> str:
    start = 'import torch.distributed as dist\n\ndist.init_process_group("gloo")\n'
    statements = "".join(_on_ranks(code))
    return f"{start}rank = dist.get_rank()\n\n{statements}\ndist.destroy_process_group()\n"


def _on_ranks(code: str) -> Iterator[str]:
    """Each statement, under an `if` where a comment keeps it to some ranks."""
    last = None
    for statement in doctest.DocTestParser().get_examples(code):
        marked = _RANKS.search(statement.source)
        ranks = re.findall(r"\d+", marked[1]) if marked else []
        source = _RANKS.sub("", statement.source)
        if statement.want and not source.startswith("print("):
            source = f"print({ast.unparse(ast.parse(source))})\n"
        if ranks and ranks != last:
            yield (
                f"if rank in ({', '.join(ranks)}):\n" if ranks[1:] else f"if rank == {ranks[0]}:\n"
            )
        source = textwrap.indent(source, "# " * _must_not_run(statement))
        yield textwrap.indent(source, "    ") if ranks else source
        last = ranks


def _activation(prompt: str) -> str:
    """A first line, which is hidden from a reader who has chosen another release."""
    hint = "Makes `import tensordict` mean the reference implementation."
    return element("span.spec-activation", element("span.gp", prompt), ACTIVATION, "\n", title=hint)


def _block(*lines: str) -> str:
    return element("div.highlight-python", element("div.highlight", element("pre", lines)))
