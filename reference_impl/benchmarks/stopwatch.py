"""Times a statement in a worker, and describes what it does so that backends can be compared."""

from __future__ import annotations

import gc
import hashlib
import re
import time
import timeit
import tracemalloc
from functools import cache
from typing import Any

import torch
from fixtures import NAMES, Fixtures
from tensordict import is_tensor_collection
from torch import Tensor

LAP_SECONDS = 0.004

_timers: dict[int, tuple[timeit.Timer, int]] = {}
# For statements that change nothing, on data that is slow to build.
_kept = cache(Fixtures)


def prepare(place: int, code: str, leaves: int) -> str:
    """Set `code` up on new data for `lap(place)`, and return what its first run leaves behind."""
    variables = _variables(code, Fixtures(leaves))
    effect = _effect(code, variables)
    timer = timeit.Timer(code, timer=time.process_time, globals=variables)
    number = 1
    while (seconds := timer.timeit(number)) < LAP_SECONDS / 4:
        number *= 4
    _timers[place] = timer, max(1, round(number * LAP_SECONDS / seconds))
    return effect


def lap(place: int) -> float:
    """The CPU seconds of one run, as the mean of a short loop."""
    timer, number = _timers[place]
    return timer.timeit(number) / number


def once(code: str, leaves: int) -> float:
    """The CPU seconds of a single run."""
    variables = _variables(code, _kept(leaves))
    return timeit.timeit(code, timer=time.process_time, number=1, globals=variables)


def peak_bytes(code: str, leaves: int) -> int:
    """The most memory that Python's allocator holds for a run."""
    return _traced(code, _kept(leaves))[1]


def bytes_kept(code: str, copies: int = 1000) -> float:
    """The memory that Python's allocator holds for the value of an expression."""
    return _traced(f"[{code} for _ in range({copies})]", Fixtures(10))[0] / copies


def _traced(code: str, fixtures: Fixtures) -> tuple[int, int]:
    variables = _variables(code, fixtures)
    compiled = compile(f"value = {code}", "<row>", "exec")
    gc.disable()
    tracemalloc.start()
    try:
        exec(compiled, variables)
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()


def _variables(code: str, fixtures: Fixtures) -> dict[str, Any]:
    words = [word for word in re.findall(r"\w+", code) if hasattr(fixtures, word)]
    return {**NAMES, **{word: getattr(fixtures, word) for word in words}}


def _effect(code: str, variables: dict[str, Any]) -> str:
    """The data after a statement that changes it, or else the statement's value."""
    try:
        compiled = compile(code, "<row>", "eval")
    except SyntaxError:
        compiled = compile(code, "<row>", "exec")
    before = digest(_subject(variables))
    value = eval(compiled, variables)
    after = digest(_subject(variables))
    return digest(value) if after == before else after


def _subject(variables: dict[str, Any]) -> Any:
    """The data that a statement may change."""
    if "lazy" in variables:
        return variables["lazy"].tensordicts
    if "net" in variables:
        return dict(variables["net"].named_parameters())
    return next((variables[name] for name in ("td", "tds", "d", "ds") if name in variables), None)


def digest(value: Any) -> str:
    """A hash of the keys, shapes, dtypes and values. A tensordict has that of the equal dict."""
    if isinstance(value, Tensor):
        # Backends may order their arithmetic differently. Adding 0 turns -0.0 into 0.0.
        data = value.detach().to(torch.float32).mul(256).round().add(0).numpy().tobytes()
        return f"{value.dtype}{list(value.shape)}{hashlib.sha1(data).hexdigest()[:8]}"
    if is_tensor_collection(value) or isinstance(value, dict):
        parts = sorted(f"{key}: {digest(item)}" for key, item in value.items())
    elif isinstance(value, (list, tuple)):
        parts = [digest(item) for item in value]
    elif isinstance(value, set):
        parts = sorted(digest(item) for item in value)
    else:
        return repr(value)
    text = ", ".join(parts)
    return f"({text})" if len(text) < 300 else hashlib.sha1(text.encode()).hexdigest()
