"""A checked transfer between two ranks.

The sender posts all its messages at once: a note with its manifest, and the tensors that the note
does not hold. The receiver compares the manifest with its own and sends a verdict. Then it takes
the tensors, or discards them.

The first transfer with a tag also has an opener. Only that has the caller's tag, so it is the one
message that a rank which does not check sends or takes. An opener that travels with no note or
verdict after it gives such a rank away, whereas a rank that is merely late has moved nothing.
"""

from __future__ import annotations

import json
import weakref
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._io.directory.views import before_write
from . import notes
from .background import next_turn
from .checks import GRACE, as_bytes, as_message, buffer, naming_the_setting
from .leaves import Leaf, start_receiving
from .manifests import difference
from .peers import Peer, time_limit, wait_for

# The bits that set the tags of each direction apart from the caller's.
_FORTH, _BACK = 1 << 29, 1 << 30
# The bytes in a verdict, and in the first message of a note.
_FIXED = 8192
# Gloo takes a message that is shorter than its buffer, so there the first may have up to this many.
_ROOM = 1 << 18
# The most bytes in an opener. Gloo ends a process whose buffer is too small for a message.
_OPENER = 1 << 28
# Higher tags have an opener each time, so that a program that counts them up fills no memory.
_REMEMBERED_TAGS = range(1024)
# As in torch, the time limit of a call that returns early starts with its `wait()`.
_UNLIMITED = timedelta(days=365)

# For each group, the ranks that are known to check.
_met: weakref.WeakKeyDictionary[Any, set[int]] = weakref.WeakKeyDictionary()
# For each group, the rank, tag and direction of the transfers that have had their opener.
_opened: weakref.WeakKeyDictionary[Any, set[Any]] = weakref.WeakKeyDictionary()


class _Side:
    """One end of one transfer."""

    def __init__(self, peer: Peer, tag: int, first: Tensor | None, early: bool) -> None:
        self.peer, self.tag, self.early = peer, tag, early
        self.device = torch.device("cpu") if first is None else first.device
        self.is_gloo = self.device.type == "cpu" and time_limit(peer.group) is not None
        self.room = _ROOM if self.is_gloo else _FIXED
        self.opener: Any = None

    def has_met(self) -> bool:
        return self.peer.rank in _met.get(self.peer.group, ())

    def opens(self, direction: str) -> bool:
        """Whether there is an opener. Both ranks count their calls, and so have one answer."""
        route = self.peer.rank, self.tag, direction
        if not self.is_gloo or route in (opened := _opened.setdefault(self.peer.group, set())):
            return False
        if self.tag in _REMEMBERED_TAGS:
            opened.add(route)
        return True

    def await_other(self, post: Callable[[], Any]) -> None:
        """Wait for the other side's note or verdict, whose handle `post` gives."""
        limit = [_UNLIMITED] * (self.early and self.is_gloo)
        with naming_the_setting():
            if self.opener is not None:
                self.opener.wait(*limit)
                limit = [] if self.has_met() else [GRACE]
            post().wait(*limit)
        _met.setdefault(self.peer.group, set()).add(self.peer.rank)

    def send_note(self, note: Tensor) -> list[Any]:
        if not self.is_gloo:
            note = torch.cat([note, note.new_zeros(max(_FIXED - len(note), 0))]).to(self.device)
        parts = [note] if len(note) <= self.room else [note[: self.room], note[self.room :]]
        return [self.peer.send(part, self.tag ^ _FORTH) for part in parts]

    def receive_note(self) -> notes.Note:
        first = buffer(self.room, self.device)
        self.await_other(lambda: self.peer.recv(first, self.tag ^ _FORTH))
        note = first.cpu()
        if (missing := notes.length(note) - self.room) > 0:
            self.peer.recv(rest := buffer(missing, self.device), self.tag ^ _FORTH).wait()
            note = torch.cat([note, rest.cpu()])
        return notes.read(note)


def offer(
    peer: Peer, tag: int, manifest: bytes, tensors: Sequence[Tensor], early: bool
) -> Callable[[], None]:
    """Post the sender's messages. The result waits for them, and raises if they were refused."""
    side = _Side(peer, tag, tensors[0] if tensors else None, early)
    apart = [n for n, x in enumerate(tensors) if not (side.is_gloo and notes.is_small(x))]
    note, verdict = notes.written(manifest, tensors, apart), buffer(_FIXED, side.device)
    with next_turn((peer, tag, "send")):
        with naming_the_setting():
            works = side.send_note(note)
            answer = peer.recv(verdict, tag ^ _BACK)
            if side.opens("send"):
                # A rank that does not check takes the opener for its first tensor, so it is that.
                is_needed = tensors and not side.has_met() and tensors[0].nbytes <= _OPENER
                side.opener = peer.send(tensors[0] if is_needed else buffer(0, side.device), tag)
        works += [peer.send(tensors[number], tag ^ _FORTH) for number in apart]

    def finish() -> None:
        side.await_other(lambda: answer)
        wait_for(works)
        if (refusal := as_bytes(verdict))[0]:
            raise RuntimeError(refusal.rstrip(b"\0").decode(errors="replace"))

    return finish


def _refusal(theirs: bytes, mine: bytes, leaves: Sequence[Leaf]) -> str:
    """Why the receiver cannot take the tensors. Empty if it can."""
    if theirs != mine:
        return difference(json.loads(theirs), json.loads(mine), ("the sender", "the receiver"))
    try:
        before_write([leaf.tensor for leaf in leaves])
    except RuntimeError as error:
        return f"The receiver cannot be written to. {error}"
    return ""


def accept(
    peer: Peer, tag: int, manifest: bytes, leaves: Sequence[Leaf], early: bool
) -> Callable[[], None]:
    """Post the receiver's opener. The result does the rest."""
    side = _Side(peer, tag, leaves[0].tensor if leaves else None, early)
    if side.opens("recv"):
        # NumPy never fills new memory, so only the pages that the opener reaches cost anything.
        room = np.empty(max(_OPENER, leaves[0].tensor.nbytes if leaves else 0), np.uint8)
        with naming_the_setting():
            side.opener = peer.recv(torch.from_numpy(room), tag)
    turn = next_turn((peer, tag, "recv"))

    def finish() -> None:
        with turn:
            note = side.receive_note()
            refusal = _refusal(note.manifest, manifest, leaves)
            verdict = as_message(refusal.encode(errors="replace"), _FIXED, side.device)
            works = [peer.send(verdict, tag ^ _BACK)]
            if refusal:
                for size in note.apart.values():
                    peer.recv(buffer(size, side.device), tag ^ _FORTH).wait()
            else:
                works += [start_receiving(peer, leaves[n], tag ^ _FORTH) for n in note.apart]
        wait_for(works)
        if refusal:
            raise RuntimeError(refusal)
        notes.deliver(note, leaves)

    return finish
