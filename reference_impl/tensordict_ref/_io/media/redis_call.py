"""One call of the script: a list of operations, which take effect together or not at all."""

from __future__ import annotations

import contextlib
import json
import time
import uuid
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from torch import Tensor

from ..files import pieces
from .medium import library
from .redis_script import DIGEST, SCRIPT

KEYS = "__keys__"
# Two additions to upstream's layout, which it ignores: non-tensor data that its lazy store cannot
# read, and the batch size and names of each nested tensordict.
OBJECTS = "__objects__"
LAYOUTS = "__layouts__"
# The client's time limit holds for each piece, and no server can be set to refuse one this small.
PIECE = 2**19
# The most data that one call carries itself. The rest goes ahead of it, into drafts.
CARRIED = 2**26
SMALL = 4096  # Cheaper to carry than to make a draft of.
DRAFT_SECONDS = 300

Operation: TypeAlias = tuple[Any, ...]


class Name(NamedTuple):
    """A key on the server, without the store's namespace."""

    text: str


class EntryNames(NamedTuple):
    """The three keys of the entry with that dotted path."""

    dotted: str


class Data(NamedTuple):
    """Bytes to send. A number stands for that many zeros."""

    content: bytes | int | list[Tensor]

    @property
    def size(self) -> int:
        if isinstance(self.content, list):
            return sum(tensor.numel() * tensor.dtype.itemsize for tensor in self.content)
        return self.content if isinstance(self.content, int) else len(self.content)

    def parts(self) -> Iterable[Any]:
        if isinstance(self.content, list):
            return (piece for tensor in self.content for piece in pieces(tensor))
        return [bytes(self.content)]


class ChangedError(Exception):
    """Another writer has changed what the operations rely on. None of them has run."""


class LengthError(Exception):
    """Its arguments are an operation on a tensor, and the number of bytes that the server has."""


class Done(NamedTuple):
    leaves_before: int
    leaves: int
    replies: list[Any]


def execute(client: Any, namespace: str, operations: list[Operation]) -> Done:
    call = _Call(client, namespace)
    try:
        return call.send(operations)
    except BaseException:
        with contextlib.suppress(Exception):  # If the server is out of reach, they expire.
            call.drop_drafts()
        raise


class _Call:
    def __init__(self, client: Any, namespace: str) -> None:
        self.client, self.namespace = client, namespace
        self.keys = [KEYS, OBJECTS, LAYOUTS, "__trial__"]
        self.positions: dict[Any, int] = {}
        self.carried: list[bytes] = []
        self.size = 0
        self.drafts: list[Name] = []
        self.renewed = time.monotonic()

    def send(self, operations: list[Operation]) -> Done:
        # A script would copy a long reply twice. redis-py has no scripts in cluster transactions.
        is_cluster = hasattr(self.client, "nodes_manager")
        long = {} if is_cluster else {n: op for n, op in enumerate(operations) if _is_long_read(op)}
        listed = [
            [self.placed(item) for item in ((*operation[:3], []) if n in long else operation)]
            for n, operation in enumerate(operations)
        ]
        for draft in self.drafts:
            listed.append(["draft", self.placed(draft), DRAFT_SECONDS])
            listed.append(["command", "DEL", self.placed(draft)])
        keys = [self.namespace + key for key in self.keys]
        text = json.dumps(listed, ensure_ascii=False).encode()
        arguments = [len(keys), *keys, len(self.carried), *self.carried, *_cut([text])]
        outcome, *details = self.run_beside(arguments, long) if long else self.run(arguments)
        if outcome == b"changed":
            raise ChangedError
        if outcome == b"length":
            raise LengthError(operations[details[0]], details[1])
        if outcome == b"lost":
            raise RuntimeError(
                f"The server lost part of an upload to {self.namespace}*, through eviction, a "
                "restart or a dropped connection. Write the data again."
            )
        return Done(*details)

    def run(self, arguments: list[Any]) -> Any:
        try:
            return self.client.evalsha(DIGEST, *arguments)
        except library("redis", "redis").exceptions.NoScriptError:
            return self.client.eval(SCRIPT, *arguments)

    def run_beside(self, arguments: list[Any], reads: dict[int, Operation]) -> Any:
        """`run`, in one transaction with those reads, whose replies are put in their places."""
        with self.client.pipeline() as pipe:
            pipe.eval(SCRIPT, *arguments)
            for _, key, _, spans in reads.values():
                for start, length in zip(spans[::2], spans[1::2]):
                    pipe.getrange(self.namespace + key.text, start, start + length - 1)
            replies = iter(pipe.execute())
        answer = next(replies)
        for number, (*_, spans) in reads.items() if answer[0] == b"done" else ():
            answer[-1][number] = b"".join([next(replies) for _ in spans[::2]])
        return answer

    def placed(self, item: Any) -> Any:
        """An argument of an operation, as the script takes it."""
        if isinstance(item, Data):
            is_dear = isinstance(item.content, int) or self.size > CARRIED
            if item.size > (SMALL if is_dear else PIECE):
                return -self.placed(self.drafted(item))
            self.carried.append(b"".join(item.parts()))
            self.size += item.size
            return len(self.carried) + 1
        if not isinstance(item, (Name, EntryNames)):
            return item
        known = (type(item), *item)
        if known not in self.positions:
            self.positions[known] = len(self.keys) + 1
            name = item[0]
            self.keys += item if type(item) is Name else (f"m:{name}", f"d:{name}", f"d:{name}:idx")
        return self.positions[known]

    def drafted(self, data: Data) -> Name:
        """Send the data ahead, in pieces, to a key that expires."""
        draft, size, start = Name(f"__draft__:{uuid.uuid4().hex}"), data.size, 0
        self.drafts.append(draft)
        # A server that cannot hold so long a string says so here, before anything is sent.
        self.ahead([("allocate", draft, size, DRAFT_SECONDS)])
        for piece in () if isinstance(data.content, int) else _cut(data.parts()):
            self.ahead([("write", draft, size, [start, len(piece)], Data(piece))], draft)
            start += len(piece)
        return draft

    def ahead(self, operations: list[Operation], *needed: Name) -> None:
        if time.monotonic() - self.renewed > DRAFT_SECONDS / 10:
            needed, self.renewed = (*self.drafts[:-1], *needed), time.monotonic()
        renewals: list[Operation] = [("draft", draft, DRAFT_SECONDS) for draft in needed]
        _Call(self.client, self.namespace).send(renewals + operations)

    def drop_drafts(self) -> None:
        if self.drafts:
            self.client.delete(*(self.namespace + draft.text for draft in self.drafts))


def _is_long_read(operation: Operation) -> bool:
    lengths = operation[3][1::2] if operation[0] == "read" else []
    return sum(lengths) > max(PIECE, len(lengths) * SMALL)


def _cut(parts: Iterable[Any]) -> Iterator[bytes]:
    """The same bytes, in pieces of the length `PIECE` and a rest."""
    piece = bytearray()
    for part in parts:
        view = memoryview(part)
        while view:
            room = PIECE - len(piece)
            piece += view[:room]
            view = view[room:]
            if len(piece) == PIECE:
                yield bytes(piece)
                piece.clear()
    if piece:
        yield bytes(piece)
