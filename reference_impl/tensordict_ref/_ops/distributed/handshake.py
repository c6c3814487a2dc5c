"""A checked transfer between two ranks.

The sender posts all its messages at once: an opener, its manifest and its tensors. The receiver
compares the manifest with its own and sends a verdict. Then it takes the tensors, or discards them.

Only the opener has the caller's tag, so it is the one message that a rank which does not check
sends or takes. An opener that travels with no manifest or verdict after it gives such a rank away,
whereas a rank that is merely late has moved nothing.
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

from .background import next_turn
from .checks import GRACE, Manifest, as_bytes, as_message, buffer, difference, naming_the_setting
from .peers import Peer, time_limit, wait_for

# The bits that set the tags of each direction apart from the caller's.
_FORTH, _BACK = 1 << 29, 1 << 30
# The bytes in a verdict, and in the first part of a manifest.
_NOTE = 8192
# The most bytes in an opener. Gloo ends a process whose buffer is too small for a message.
_OPENER = 1 << 28
# As in torch, the time limit of a call that returns early starts with its `wait()`.
_UNLIMITED = timedelta(days=365)

# For each group, the ranks that are known to check.
_met: weakref.WeakKeyDictionary[Any, set[int]] = weakref.WeakKeyDictionary()


def _has_met(peer: Peer) -> bool:
    return peer.rank in _met.get(peer.group, ())


def _await_note(peer: Peer, opener: Any, post: Callable[[], Any], early: bool) -> None:
    """Wait for the other side's first note. Without gloo there is no opener."""
    with naming_the_setting():
        if opener is not None:
            opener.wait(*[_UNLIMITED] * early)
        post().wait(*[GRACE] * (opener is not None and not _has_met(peer)))
    _met.setdefault(peer.group, set()).add(peer.rank)


def offer(
    peer: Peer, tag: int, manifest: Manifest, tensors: Sequence[Tensor], early: bool
) -> Callable[[], None]:
    """Post the sender's messages. The result waits for them, and raises if they were refused."""
    device = tensors[0].device if tensors else torch.device("cpu")
    text = json.dumps([manifest, [tensor.nbytes for tensor in tensors]]).encode()
    text = len(text).to_bytes(8, "little") + text
    verdict, opener = buffer(_NOTE, device), None
    with next_turn((peer, tag, "send")):
        with naming_the_setting():
            works = [peer.send(as_message(text, _NOTE, device), tag ^ _FORTH)]
            if rest := text[_NOTE:]:
                works.append(peer.send(as_message(rest, len(rest), device), tag ^ _FORTH))
            answer = peer.recv(verdict, tag ^ _BACK)
            if device.type == "cpu" and time_limit(peer.group):
                # A rank that does not check takes the opener for its first tensor, so it is that.
                is_needed = tensors and not _has_met(peer) and tensors[0].nbytes <= _OPENER
                opener = peer.send(tensors[0] if is_needed else buffer(0, device), tag)
        works += [peer.send(tensor, tag ^ _FORTH) for tensor in tensors]

    def finish() -> None:
        _await_note(peer, opener, lambda: answer, early)
        wait_for(works)
        if refusal := as_bytes(verdict).rstrip(b"\0"):
            raise RuntimeError(refusal.decode(errors="replace"))

    return finish


def accept(
    peer: Peer,
    tag: int,
    manifest: Manifest,
    tensors: Sequence[Tensor],
    early: bool,
    receive: Callable[[Sequence[int]], list[Any]],
) -> Callable[[], None]:
    """Post the receiver's first message. The result does the rest, with `receive(tags)`."""
    device = tensors[0].device if tensors else torch.device("cpu")
    opener = None
    if device.type == "cpu" and time_limit(peer.group):
        # NumPy never fills new memory, so only the pages that the opener reaches cost anything.
        room = np.empty(max(_OPENER, tensors[0].nbytes if tensors else 0), np.uint8)
        with naming_the_setting():
            opener = peer.recv(torch.from_numpy(room), tag)
    turn = next_turn((peer, tag, "recv"))

    def finish() -> None:
        with turn:
            theirs, sizes = json.loads(_read_offer(peer, tag, opener, device, early))
            refusal = difference(theirs, manifest, ("the sender", "the receiver"))
            verdict = as_message(refusal.encode(errors="replace"), _NOTE, device)
            works = [peer.send(verdict, tag ^ _BACK)]
            if refusal:
                for size in sizes:
                    peer.recv(buffer(size, device), tag ^ _FORTH).wait()
            else:
                works += receive([tag ^ _FORTH] * len(sizes))
        wait_for(works)
        if refusal:
            raise RuntimeError(refusal)

    return finish


def _read_offer(peer: Peer, tag: int, opener: Any, device: torch.device, early: bool) -> bytes:
    note = buffer(_NOTE, device)
    _await_note(peer, opener, lambda: peer.recv(note, tag ^ _FORTH), early)
    text = as_bytes(note)
    end = 8 + int.from_bytes(text[:8], "little")
    if end > _NOTE:
        rest = buffer(end - _NOTE, device)
        peer.recv(rest, tag ^ _FORTH).wait()
        text += as_bytes(rest)
    return text[8:end]
