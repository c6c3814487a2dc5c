"""The text of a failure script, and its place on disk."""

from __future__ import annotations

import ast
import re
import tempfile
import textwrap
import zlib
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from tensordict_spec import Case

from ...backends import Backend, scope
from ...backends.target import Target
from ...checks.sequences.catalog import LAW, sequence_case
from ...model import network
from ...model.devices import device_for
from ...model.results import WRONG, Result
from .inline import CHECKS, Inliner, definitions

SCRIPTS = Path(".tdspec", "failures")
_PRIMITIVES = ("build", "children", "leaf", "batch_size")


def save_scripts(
    results: Sequence[tuple[Case, Result]],
    targets: Sequence[Target],
    folder: Path,
    examples: Container[str] | None = None,
) -> list[tuple[Case, Result]]:
    """The results, each failure with the path of a new script. Other cases' old scripts go.

    One bug can fail thousands of crossed cases, so of those only the `examples` get one, if given.
    """
    folder /= re.sub(r"[^\w.]+", "-", "+".join(target.name for target in targets))[-60:]
    stale = {path.name for path in folder.glob("*.py")}
    saved = []
    for case, result in results:
        # The checksum tells apart ids that differ only in case, as some file systems do not.
        stem = re.sub(r"[^\w.]+", "-", case.id).strip("-")
        name = f"{stem}-{zlib.crc32(case.id.encode()) & 0xFFFF:04x}.py"
        is_wanted = case.type != "crossed" or examples is None or case.id in examples
        if result.status in WRONG and result.status != "xpass" and is_wanted:
            is_shrunk = case.id == LAW and result.source
            text = script_for(sequence_case(result.source) if is_shrunk else case, targets)
            try:
                folder.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
            except OSError:
                folder, stale = Path(tempfile.mkdtemp(prefix="tdspec-failures-")), set()
                (folder / name).write_text(text, encoding="utf-8")
            result = replace(result, script=str(folder / name))
        elif name in stale:
            (folder / name).unlink(missing_ok=True)
        saved.append((case, result))
    return saved


def script_for(case: Case, targets: Sequence[Target]) -> str:
    """A program that ends with an error if the backend fails the case. Odd ranks run the peer."""
    steps, helpers = _steps(case)
    helpers += ["start_afresh", *(["start_ranks", "join_group"] if case.ranks > 1 else [])]
    sees_prelude = case.type not in ("example", "signature")
    code = "\n".join([case.given, case.code, case.control, case.after, *case.classes])
    words = set(re.findall(r"(?<![\w.])[A-Za-z_]\w*", code)) if sees_prelude else set()
    words &= _offered() | {f"make_{kind}" for kind in case.builds}
    if case.type != "crossed":
        words -= {*_exported("snapshots")}
    imports, early, late = _preamble(
        tuple(targets), case.kind, frozenset(words), frozenset(helpers)
    )
    if case.ranks > 1:
        early += f"\n\nrank = start_ranks({case.ranks})"
        steps.insert(0, f"join_group(rank, {case.ranks})")
    if device := device_for(case, targets[0].device):
        steps.insert(0, f"torch.set_default_device({device!r})")
    if guard := case.requirements.get(network.REQUIREMENT):
        steps.insert(0, f"# The check opens a port on every interface.\n{guard}")
    title = [case.id, *textwrap.wrap(case.text, 98)]
    sections = [
        "\n".join(f"# {line}" for line in title) + f"\n{imports}",
        early,
        _loading(targets if case.ranks > 1 else targets[:1]),
        late,
        "del __file__  # Spawned processes must not run this again." * _may_spawn(code),
        *steps,
    ]
    return "\n\n".join(section.strip() for section in sections if section.strip()) + "\n"


def _may_spawn(code: str) -> bool:
    return bool(re.search(r"spawn|forkserver|num_workers|Pool", code))


def _steps(case: Case) -> tuple[list[str], list[str]]:
    """The script's own statements, and the stand-alone helpers that they call."""
    start = f"start_afresh()\n{case.given}".strip()
    if case.type == "signature":
        call = f"signature_fault({list(case.paths)}, {list(case.classes)}, {case.signature!r})"
        return [start, f"fault = {call}\nassert not fault, fault"], ["signature_fault"]
    if case.type == "crossed":
        return [start, case.code], []
    if case.type == "law":
        return [start, case.code, "run_laws()"], ["run_laws"]
    doctest = case.after if case.type in ("raises", "warns") else case.code
    helpers = ["run_doctest"] if doctest else []
    quotes = next((q for q in ('"""', "'''") if q not in doctest), None)
    literal = f"r{quotes}\n{doctest}\n{quotes}" if quotes else repr(doctest)
    if doctest and case.ranks > 1:
        literal, helpers = f"on_rank({literal}, rank)", ["run_doctest", "on_rank"]
    last = f"run_doctest({literal})" if doctest else ""
    if case.type not in ("raises", "warns"):
        return [start, last], helpers
    promised = ", ".join(case.classes) + f", mentions={tuple(case.mentions)}" * bool(case.mentions)
    control = case.control
    if case.type == "warns":
        control = _within(f"expect_warning({promised}, wanted=False)", control)
    expect = "expect_error" if case.type == "raises" else "expect_warning"
    call = _within(f"{expect}({promised})", case.code)
    twin = f"# A near twin, which must go through.\n{start}\n{control}"
    return [twin, f"{start}\n{call}", last], [*helpers, expect]


def _within(manager: str, code: str) -> str:
    # Unparsing keeps the indent out of strings that span lines.
    block = ast.parse(f"with {manager}: pass").body[0]
    assert isinstance(block, ast.With)
    try:
        block.body = ast.parse(code).body
    except SyntaxError:
        return f"with {manager}:\n    exec({code!r})"
    return ast.unparse(block)


def _exported(module: str) -> list[str]:
    source = definitions(f"{CHECKS}.{module}")["__all__"]
    return ast.literal_eval(str(source).partition(" = ")[2])


@cache
def _offered() -> frozenset[str]:
    extra = ("make", "dense", "kind", "has", "TensorDict")
    return frozenset([*_exported("prelude"), *_exported("laws"), *_exported("snapshots"), *extra])


def _replaces_primitives(backend: Backend) -> bool:
    replaced = (getattr(type(backend), name) is not getattr(Backend, name) for name in _PRIMITIVES)
    return any(replaced) or scope.is_adapted(backend)


@cache
def _preamble(
    targets: tuple[Target, ...], kind: str | None, words: frozenset[str], helpers: frozenset[str]
) -> tuple[str, str, str]:
    """The imports, what is defined before the backend is loaded, and what after."""
    custom = any(_replaces_primitives(target.backend) for target in targets)
    inliner = Inliner({"backend": "" if custom else f"{CHECKS}.primitives"})
    inliner.imports |= {"import sys", "import torch"}
    inliner.offer(f"{CHECKS}.standalone", sorted(helpers - {"signature_fault", "run_laws"}))
    if any(target.backend.package != "tensordict" for target in targets):
        inliner.take("tensordict_conformance.backends.alias", "_activate", "stand_in")
    early, inliner.blocks = inliner.blocks, []
    inliner.offer(f"{CHECKS}.signature", sorted(helpers & {"signature_fault"}))
    if "run_laws" in helpers:
        inliner.offer(
            f"{CHECKS}.laws", ["run_laws", *sorted(words.intersection(_exported("laws")))]
        )
    inliner.offer(f"{CHECKS}.prelude", sorted(words.intersection(_exported("prelude"))))
    inliner.offer(f"{CHECKS}.snapshots", sorted(words.intersection(_exported("snapshots"))))
    makers = {word: word[5:] for word in sorted(words) if word.startswith("make_")}
    for name, built in {"dense": "dense", "make": kind or "dense", **makers}.items():
        if name in words and custom:
            call = f"backend.build({built!r}, data, list(batch_size), **options)"
            inliner.blocks.append(f"{name} = lambda data, batch_size, **options: {call}")
        elif name in words:
            inliner.blocks.append(f"{name} = {inliner.take(f'{CHECKS}.kinds.{built}', 'build')}")
    if "TensorDict" in words:
        inliner.imports.add("from tensordict import TensorDict")
    if "kind" in words:
        inliner.blocks.append(f"kind = {kind!r}")
    if "has" in words:
        lacked = sorted(scope.lacked(targets[0].backend, kind))
        inliner.blocks.append(f"has = lambda trait: trait not in {lacked}")
    of_backend = {line for line in inliner.imports if re.match(r"\w+ tensordict\b", line)}
    late = _merged(of_backend | {"import tensordict"}) + "\n\n" + "\n\n".join(inliner.blocks)
    return _merged(inliner.imports - of_backend), "\n\n".join(early), late


def _merged(imports: set[str]) -> str:
    groups = defaultdict(list)
    for line in sorted(imports):
        head, _, name = line.rpartition("import ")
        groups[head].append(name)
    return "\n".join(f"{head}import {', '.join(groups[head])}" for head in sorted(groups))


def _loading(targets: Sequence[Target]) -> str:
    """The lines that make `import tensordict` find what the run found."""
    blocks = []
    for target in targets:
        backend, cls = target.backend, type(target.backend)
        custom = any(_replaces_primitives(other.backend) for other in targets)
        own_code = custom or backend.package != "tensordict"
        folders = [str(folder) for folder in (*target.folders, *[Path.cwd()] * own_code)]
        lines = [f"sys.path[:0] = {folders}"] if folders else []
        if backend.package != "tensordict":
            lines.append(f"stand_in({backend.package!r})")
        if custom:
            module, name = (cls.__module__, cls.__name__)
            if not _replaces_primitives(backend):
                module, name = "tensordict_conformance", "Backend"
            lines += [f"from {module} import {name}", f"backend = {name}()", "backend.setup()"]
            if scope.is_adapted(backend):
                lines += ["import tensordict", f"from {CHECKS}.partial import adapt"]
                lines.append("adapt(backend)")
        blocks.append("\n".join(lines))
    if len(blocks) > 1:
        even, odd = (textwrap.indent(block or "pass", "    ") for block in blocks)
        unchecked = 'os.environ["TENSORDICT_CHECK_TRANSFERS"] = "0"'
        return f"{unchecked}\nif rank % 2 == 0:\n{even}\nelse:\n{odd}"
    return f"# Where the run found the backend.\n{blocks[0]}" if blocks[0] else ""
