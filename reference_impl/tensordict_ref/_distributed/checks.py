"""Checked transfers, in which the ranks compare their layouts before any value moves."""

from __future__ import annotations

import itertools
import json
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from datetime import timedelta
from typing import Any, TypeAlias

import torch
import torch.distributed as dist

from .leaves import Leaf
from .peers import Peer, Work, wait_for

# One line of text for each thing that the ranks must agree on.
Manifest: TypeAlias = list[str]

_OFFER, _ANSWER = 1 << 29, 1 << 30


def are_checked() -> bool:
    return os.environ.get("TENSORDICT_CHECK_TRANSFERS", "").lower() in ("1", "true", "yes", "on")


def manifest_of(leaves: Sequence[Leaf]) -> Manifest:
    return [f"{path} as {tensor.dtype} {list(tensor.shape)}" for _, path, tensor in leaves]


def _compare(first: Manifest, second: Manifest, names: tuple[str, str]) -> None:
    for one, other in itertools.zip_longest(first, second, fillvalue="nothing"):
        if one != other:
            raise RuntimeError(
                f"The tensordicts of the transfer differ: {names[0]} has {one} where {names[1]} "
                f"has {other}. Nothing was written."
            )


def agree(manifest: Manifest, group: Any) -> None:
    """Raise on every rank of the group, unless all have this manifest."""
    manifests: list[Any] = [None] * dist.get_world_size(group)
    dist.all_gather_object(manifests, manifest, group=group)
    for rank, other in enumerate(manifests):
        _compare(manifests[0], other, ("rank 0 of the group", f"rank {rank}"))


def _shake_hands(
    peer: Peer, sends: bool, tag: int, manifest: Manifest, device: torch.device
) -> None:
    def tell(tag: int) -> None:
        data = torch.frombuffer(bytearray(json.dumps(manifest).encode()), dtype=torch.uint8)
        peer.send(torch.tensor([len(data)], device=device), tag).wait()
        peer.send(data.to(device), tag).wait()

    def hear(tag: int) -> Manifest:
        size = torch.zeros(1, dtype=torch.int64, device=device)
        peer.recv(size, tag).wait()
        data = torch.empty(int(size), dtype=torch.uint8, device=device)
        peer.recv(data, tag).wait()
        return json.loads(data.cpu().numpy().tobytes())

    if sends:
        tell(tag ^ _OFFER)
        offer, answer = manifest, hear(tag ^ _ANSWER)
    else:
        offer, answer = hear(tag ^ _OFFER), manifest
        tell(tag ^ _ANSWER)
    _compare(offer, answer, ("the sender", "the receiver"))


class _Checked(Work):
    """Stands for each message of a transfer that a thread carries out."""

    def __init__(self, outcome: Future[None]) -> None:
        super().__init__()
        self._outcome = outcome

    def wait(self, timeout: timedelta | None = None) -> bool:
        self._outcome.result(timeout.total_seconds() if timeout else None)
        return True

    def is_completed(self) -> bool:
        return self._outcome.done()


# The latest transfer for each peer, direction and tag. The next one there waits for it.
_latest: dict[tuple[Any, ...], Future[None]] = {}
_latest_lock = threading.Lock()


def start_checked(
    peer: Peer,
    sends: bool,
    tag: int,
    manifest: Manifest,
    device: torch.device,
    start: Callable[[], list[Any]],
) -> Any:
    """Compare manifests and then transfer, on a thread, so that two ranks may both send first."""
    lane = id(peer.group), peer.rank, sends, tag
    outcome: Future[None] = Future()
    with _latest_lock:
        before, _latest[lane] = _latest.get(lane), outcome

    def run() -> None:
        wait([before] if before else [])
        try:
            _shake_hands(peer, sends, tag, manifest, device)
            wait_for(start())
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)
        with _latest_lock:
            if _latest.get(lane) is outcome:
                del _latest[lane]

    threading.Thread(target=run, daemon=True).start()
    return _Checked(outcome)
