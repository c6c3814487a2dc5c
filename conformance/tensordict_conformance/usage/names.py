"""The spec's entries, as a program's words reach them."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Iterable
from functools import cache, cached_property

from tensordict_spec import Entry, Spec, cases_of

from .words import Reader

CONTAINER = "TensorDictBase"
# What a check may use without importing it.
_PRELUDE = {
    "torch": "torch",
    "np": "numpy",
    "tensordict": "tensordict",
    "TensorDict": "tensordict.TensorDict",
    "make": "tensordict.TensorDict",
    "dense": "tensordict.TensorDict",
}


class Names:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.entries = {name: e for name, e in spec.entries.items() if e.type != "chapter"}
        self._by_word: dict[str, list[str]] = {}
        for name, entry in self.entries.items():
            spellings = [path.rpartition(".")[2] for path in entry.paths] or [name]
            for word in set(spellings):
                self._by_word.setdefault(word, []).append(name)

    def spelled(self, word: str) -> list[str]:
        """The entries that a word may mean."""
        return self._by_word.get(word, [])

    def owner(self, name: str) -> str | None:
        """The class of which the entry is a member."""
        owner = name.rpartition(".")[0]
        return owner if owner in self.entries or owner == CONTAINER else None

    def lineage(self, name: str) -> set[str]:
        """A class and those that it derives from."""
        bases = [base for base in self.entries[name].bases if base in self.entries]
        return {name}.union(*map(self.lineage, bases))

    def returned(self, name: str) -> set[str]:
        """The classes of which the entry gives instances, which its caller need never name."""
        returns = self.entries[name].returns
        words = re.findall(r"\w+", returns.type) if returns else []
        return {n for word in words for n in self.spelled(word) if self.entries[n].type == "class"}

    def twins(self, name: str) -> set[str]:
        """Entries whose promises hold for this one too, as those of `add` do for `+`.

        An entry that is another's second spelling has few promises, and points to the fuller one.
        """
        entry = self.entries[name]
        fuller = {
            other
            for other in entry.see
            if other in self.entries and _size(self.entries[other]) > _size(entry)
        }
        if entry.returns and entry.returns.type == "bool":  # A question, such as `is_memmap`.
            fuller = set()
        said = set(re.findall(r"\w+", f"{entry.summary} {_first_promise(entry)}"))
        is_operator = self._is_operator(name) or name.startswith("torch.")
        pointed = {other for other in fuller if is_operator or other.rpartition(".")[2] in said}
        return (self._namesakes.get(self._stem(name), set()) | pointed) - {name}

    @cached_property
    def _namesakes(self) -> dict[str, set[str]]:
        groups: dict[str, set[str]] = {}
        for name in self.entries:
            # A use of `stack` says nothing of `torch.stack`, and one of `add` nothing of `+`.
            if not name.startswith("torch.") and not name.endswith("__"):
                groups.setdefault(self._stem(name), set()).add(name)
        return groups

    def _stem(self, name: str) -> str:
        if self.owner(name) not in (None, CONTAINER, "TensorDict"):
            return name
        last = name.rpartition(".")[2].lower()
        return last.strip("_") if self._is_operator(name) else last

    def _is_operator(self, name: str) -> bool:
        return name.endswith("__") and self.spec.origins[name].topic == "pointwise"

    def in_checks(self, entry: str) -> dict[str, set[str]]:
        """For each of an entry's promises, the entries and dotted words that its check uses."""
        promises = {case.id.partition("[")[0]: case for case in cases_of(self.spec, [entry])}
        return {
            promise: self.meant(_check_words(case.given, case.code, case.control, case.after))
            for promise, case in promises.items()
        }

    def meant(self, words: Iterable[str]) -> set[str]:
        """A member of a class other than the containers' base counts only beside its class."""
        found = {name for word in words for name in self.spelled(word) or [word] * ("." in word)}
        classes = {CONTAINER, None}.union(*(self.lineage(n) for n in found if n in self.entries))
        return {name for name in found if self.owner(name) in classes}


def _size(entry: Entry) -> int:
    return sum(1 for _ in entry.items())


def _first_promise(entry: Entry) -> str:
    return next((clause.text for clause in entry.clauses.values()), "")


@cache
def _parsed(code: str) -> ast.Module:
    if re.search(r"^\s*>>>", code, re.MULTILINE):
        code = "".join(example.source for example in doctest.DocTestParser().get_examples(code))
    try:
        return ast.parse(code)
    except SyntaxError:  # Its case fails on both sides.
        return ast.Module([], [])


def _check_words(given: str, *parts: str) -> set[str]:
    """The words of a check, and of as much of its set-up as it reaches."""
    reached = [statement for part in parts for statement in _parsed(part).body]
    waiting = list(_parsed(given).body)
    needed = set().union(*map(_variables, reached))
    while more := [statement for statement in waiting if _affected(statement) & needed]:
        reached += more
        waiting = [statement for statement in waiting if statement not in more]
        needed = needed.union(*map(_variables, more))
    imported = [s for s in waiting if isinstance(s, ast.Import | ast.ImportFrom)]
    module = ast.Module(reached + imported, [])
    return {word for word, _, _ in Reader(module, _PRELUDE).words(module)}


@cache
def _variables(statement: ast.AST) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(statement) if isinstance(node, ast.Name))


def _affected(statement: ast.stmt) -> frozenset[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return frozenset([name])
        case ast.Assign(targets):
            return frozenset().union(*map(_variables, targets))
    return _variables(statement)
