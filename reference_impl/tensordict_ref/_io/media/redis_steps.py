"""Steps: the reads and writes of one call on a store, which other processes see as one.

A step notes what it learns of each entry, and holds its writes back. At its end the server checks
that those entries are still as they were, and writes. If they are not, the call starts again.
Values are no part of that check, so writers of different cells never hold each other up.
"""

from __future__ import annotations

import hashlib
import itertools
import json
import random
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from .redis_call import ChangedError, Done, EntryNames, Name, Operation

ATTEMPTS = 500
# After these, a call no longer waits for a moment in which nobody adds a key.
_ATTEMPTS_WITH_ALL_KEYS = 8
_JITTER = random.SystemRandom()  # Leaves the program's seeded generator alone.


class Entry(NamedTuple):
    """What the server holds under one dotted path."""

    stamp: str
    fields: dict[bytes, bytes]
    is_listed: bool
    layout: bytes
    slots: int  # The number of cells, if this is a column of objects with offsets.

    @property
    def is_leaf(self) -> bool:
        return self.is_listed or bool(self.fields)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of a column that has slots."""
        return (
            tuple(json.loads(self.fields[b"stack"])) if b"stack" in self.fields else (self.slots,)
        )


class Names(NamedTuple):
    leaves: list[str]
    groups: list[str]  # Those that have a layout.
    # For each group, the names in it and whether each is a leaf.
    members: dict[str, dict[str, bool]]


class Steps(threading.local):
    """The step that this thread is in, and what it remembers of a store between steps."""

    def __init__(self) -> None:
        self.current: Step | None = None
        # Upstream records a group only through the names of its leaves. These are such groups, as
        # of when the store had that many leaves. So a new key needs no look at all the others.
        self.implied: set[str] = set()
        self.leaves: int | None = None

    def run(self, send: Callable[[list[Operation]], Done], call: Callable[[], Any]) -> Any:
        if self.current is not None:
            return call()
        for attempt in range(ATTEMPTS):
            self.current = step = Step(self, send, attempt < _ATTEMPTS_WITH_ALL_KEYS)
            try:
                return step.completed(call)
            except ChangedError:
                time.sleep(_JITTER.uniform(0, min(attempt, 20) / 1000))
            finally:
                self.current = None
        raise ChangedError


class Step:
    def __init__(
        self, memory: Steps, send: Callable[[list[Operation]], Done], wants_all_keys: bool
    ) -> None:
        self.memory, self.send, self.wants_all_keys = memory, send, wants_all_keys
        self.has_written = False
        self._failure: Exception | None = None
        self._start()

    def _start(self) -> None:
        self._entries: dict[str, Entry] = {}
        self._names: Names | None = None
        self._leaves = 0
        self._key_count: list[Operation] = []
        self._digests: list[Operation] = []
        self._writes: list[Operation] = []
        self._written: set[str] = set()
        # For each path: the operations that remove what is there, and those that put the new there.
        self._replaced: dict[str, tuple[list[Operation], list[Operation]]] = {}

    def completed(self, call: Callable[[], Any]) -> Any:
        try:
            result = call()
        except Exception as error:
            if self.has_written and not isinstance(error, ChangedError):
                self.commit()  # What is held back undoes what has been written.
            raise
        self.commit()
        return result

    # Reading. What this step has changed is written before it is read.

    def entries(self, names: list[str]) -> list[Entry]:
        if self._replaced and any(above in self._replaced for n in names for above in _upward(n)):
            self.commit()
        if unknown := [name for name in names if name not in self._entries]:
            done = self.send([("describe", EntryNames(name), name) for name in unknown])
            self._leaves = done.leaves
            for name, (stamp, fields, *rest) in zip(unknown, done.replies):
                pairs = dict(zip(fields[::2], fields[1::2]))
                self._entries[name] = Entry(stamp.decode(), pairs, *rest)
        return [self._entries[name] for name in names]

    def is_group(self, name: str) -> bool:
        (entry,) = self.entries([name])
        if entry.is_leaf or entry.layout:
            return not entry.is_leaf
        if self._leaves == self.memory.leaves and name not in self.memory.implied:
            return False
        return name in self._listed().members

    def names(self) -> Names:
        """All that the store holds. From here on, the step relies on that being all."""
        if self._replaced:
            self.commit()
        names = self._listed()
        self._key_count = [("leaves", len(names.leaves))] if self.wants_all_keys else []
        return names

    def _listed(self) -> Names:
        if self._names is None:
            done = self.send([("names",)])
            leaves, groups = ([name.decode() for name in found] for found in done.replies[0])
            members: dict[str, dict[str, bool]] = {group: {} for group in groups}
            for name, is_leaf in [*((g, False) for g in groups), *((n, True) for n in leaves)]:
                for below, above in itertools.pairwise(_upward(name)):
                    members.setdefault(above, {})[below] = is_leaf and below == name
            self._names = Names(leaves, groups, members)
            self.memory.implied, self.memory.leaves = members.keys() - groups, done.leaves
        return self._names

    def read(self, reads: list[tuple[str, Operation]]) -> list[Any]:
        """The replies to operations on those entries, which must still be as this step saw them."""
        if not reads:
            return []
        checks = [*self._key_count, *(self._stamp(name) for name, _ in reads)]
        if any(name in self._written for name, _ in reads):
            self.commit()
            checks = []
        return self.send(checks + [operation for _, operation in reads]).replies[len(checks) :]

    def _stamp(self, name: str) -> Operation:
        return "stamp", EntryNames(name), name, self.entries([name])[0].stamp

    # Writing.

    def rely_on(self, key: str, value: bytes | None) -> None:
        """Write only if that key still has that value."""
        digest = "" if value is None else hashlib.sha1(value, usedforsecurity=False).hexdigest()
        self._digests.append(("digest", Name(key), digest))

    def write(self, name: str, *operations: Operation) -> None:
        self.entries([name])
        self._written.add(name)
        self._writes += operations

    def lay_out(self, name: str, layout: bytes, operations: list[Operation]) -> None:
        self.write(name, *operations)
        self._entries[name] = self._entries[name]._replace(layout=layout)

    def replace(
        self, name: str, removal: Callable[[], list[Operation]], creation: list[Operation]
    ) -> None:
        old = self._replaced[name][0] if name in self._replaced else removal()
        self._replaced[name] = old, creation

    def commit(self) -> None:
        if self._failure is not None:
            raise self._failure  # What the call does next, as to take a change back, is void too.
        operations = list(self._writes)
        for removal, creation in self._replaced.values():
            operations += removal + creation
        if not operations:
            return
        checks = [*self._key_count, *self._digests]
        checks += [("stamp", EntryNames(n), n, entry.stamp) for n, entry in self._entries.items()]
        if self._writes or any(creation for _, creation in self._replaced.values()):
            checks.append(("memory",))
        try:
            done = self.send(checks + operations)
        except Exception as error:
            self._failure = error
            raise
        if done.leaves_before == self.memory.leaves:
            self.memory.leaves = done.leaves
        self.has_written = True
        self._start()


def _upward(name: str) -> list[str]:
    """The dotted path, and that of each group above it."""
    parts = name.split(".") if name else []
    return [".".join(parts[:end]) for end in range(len(parts), -1, -1)]
