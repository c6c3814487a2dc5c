"""The spec's samples and situations, as source text that programs are made of."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random

from tensordict_spec import Case, Cross, Entry, Spec, load, programs
from tensordict_spec.model import Sample

KINDS = ("dense", "lazy", "tensorclass", "memmap")
_FIXTURES = ("scene", "observers", "contents", "twins", "stepping")
_SORTS = ("Nested kinds", "History", "Contents", "Aliasing")
# Samples of other topics need files, processes, modules or gradients.
_TOPICS = (
    "apply", "batch", "casts", "combining", "conversion", "copying", "creation", "indexing", "lazy",
    "locking", "mapping", "non_tensor", "pointwise", "reductions", "shape", "storage",
)  # fmt: skip
_PLAIN_BATCH = re.compile(r"(?<=[\[(])3, 2(?=[\])])")
_NAMED_KEY = re.compile(r"'(reward|obs|agent)'")
_TWO_DIMS = re.compile(r"\[[^\[\]]*[:,]|\d, -?\d|'a', 'b'")
# So that the large pointwise family does not drown the other topics.
_TOPIC_WEIGHT = 25

published = cache(load)


@dataclass(frozen=True)
class Call:
    """A sample, whose operands are still to be drawn."""

    entry: Entry
    key: str
    topic: str

    @property
    def id(self) -> str:
        return f"{self.entry.name}::{self.key}"

    @property
    def name(self) -> str:
        return self.entry.name.rpartition(".")[2]

    @property
    def sample(self) -> Sample:
        return self.entry.samples[self.key]

    @property
    def needs(self) -> list[str]:
        return [*self.entry.needs, *self.sample.needs]

    def suits(self, size: list[int], leaves: Iterable[tuple[str, ...]]) -> bool:
        """Whether the keys and dimensions that the sample spells out are likely to be there."""
        has_keys = {key[0] for key in leaves}.issuperset(_NAMED_KEY.findall(self.source))
        is_redrawn = self.name in ("__getitem__", "__setitem__", "reshape") and len(size) > 1
        return has_keys and (size == [3, 2] or is_redrawn or not _TWO_DIMS.search(self.source))

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return _Plain().visit(ast.parse(self.sample.call)).body

    @cached_property
    def source(self) -> str:
        """The call, in which `batch_size` stands for the plain case's sizes."""
        return _PLAIN_BATCH.sub("batch_size", "\n".join(map(ast.unparse, self.statements)))

    @property
    def gives_result(self) -> bool:
        return isinstance(self.statements[-1], ast.Expr)

    @cached_property
    def is_one_call(self) -> bool:
        """Otherwise an early part may have changed `td` when a later part raises."""
        is_chain = re.match(r"td\.\w+\(.*\)\.\w+\(", self.source)
        return "\n" not in self.source.removesuffix("\nNone") and not is_chain


class _Plain(ast.NodeTransformer):
    """Writes out the operands `listed`, `handed` and `passed`, which only situations replace."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "id", None)
        return (
            ast.List(node.args)
            if name == "listed"
            else node.args[0]
            if name in ("handed", "passed")
            else node
        )


@dataclass(frozen=True)
class Start:
    """A situation, as statements on `td`."""

    name: str
    sort: str
    code: str


@cache
def published_calls() -> list[Call]:
    """The samples that work in memory, on the contents alone."""
    spec = published()
    return [
        Call(entry, key, topic)
        for entry in spec.entries.values()
        if (topic := spec.origins[entry.name].topic) in _TOPICS
        for key, sample in entry.samples.items()
        if sample.values != "described"
        and sample.dtype in (None, "float32")
        and "path" not in programs.operands_of(spec, sample)
        and not spec.probes([*entry.needs, *sample.needs])
    ]


class Deck:
    """Samples to draw from: first a topic, and then one of its samples."""

    def __init__(self, calls: Iterable[Call]) -> None:
        topics: dict[str, list[Call]] = {}
        for call in calls:
            topics.setdefault(call.topic, []).append(call)
        self._topics = list(topics.values())
        self._weights = [min(len(some), _TOPIC_WEIGHT) for some in self._topics]

    def draw(self, random: Random) -> Call:
        return random.choice(random.choices(self._topics, self._weights)[0])


def starts_of(spec: Spec, kinds: Collection[str]) -> list[Start]:
    """The situations that build a container of these kinds, each way of building once."""
    starts = {"": Start("plain", "History", "")}
    for setting in Cross(spec).settings.values():
        situation, sort = setting.situation, setting.relation.sort
        code = "\n".join(filter(None, [situation.given, situation.build]))
        is_cheap = not situation.slow and not setting.requirements
        is_cheap &= "leaf_dtype" not in code
        built = {situation.kind or "dense", *setting.builds, *["memmap"] * ("mapped(" in code)}
        if sort in _SORTS and is_cheap and built.issubset(kinds):
            starts.setdefault(code, Start(setting.name, sort, code))
    return list(starts.values())


def with_helpers(spec: Spec, code: str) -> str:
    """`code`, after the definitions that it uses."""
    words = " ".join(sorted(programs.words(code)))
    return programs.with_helpers(spec, _FIXTURES, [words]).removesuffix(words) + code


def all_helpers(spec: Spec, *names: str) -> str:
    """The definitions of these names, and those that any sample or situation here uses."""
    uses = [call.source for call in published_calls()]
    uses += [start.code for start in starts_of(spec, KINDS)]
    code = "\n".join([*uses, *names])
    return with_helpers(spec, code).removesuffix(code)


LAW = "sequences::as-on-a-twin"


def sequence_case(steps: str) -> Case:
    """The case that runs just these steps of the law over sequences."""
    given = with_helpers(published(), steps).removesuffix(steps)
    text = "The last step does not do what it does on a twin that is built afresh."
    return Case(
        LAW, "sequences", "crossed", text=text, given=given, code=steps, builds=["tensorclass"]
    )
