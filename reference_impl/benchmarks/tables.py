"""Reading and writing a table of 100,000 rows, with and without a column of text."""

from __future__ import annotations

import functools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Bench, figure, table
from results import Verdict

ROWS = 100_000
QUICK = 0.05  # Seconds.
CALLS = [f"{way}_{form}" for way in ("from", "to") for form in ("pandas", "csv", "json", "parquet")]


def report(bench: Bench) -> Iterator[str | Verdict]:
    rows, ratios = [], {}
    with tempfile.TemporaryDirectory(prefix="bench-tables-") as folder:
        for call in filter(bench.wants, CALLS):
            rows.append([f"`{call}`"])
            for text in (False, True):
                timers = [
                    functools.partial(lane.ask, "tables:timed", folder, call, text)
                    for lane in bench.lanes
                ]
                ours, theirs = bench.best(timers, most=5)
                ratios[call + " with text" * text] = ours / theirs
                rows[-1] += map(figure, (ours * 1e3, theirs * 1e3, ours / theirs))
    if rows:
        first, *others = [*(f"{label} (ms)" for label in bench.labels), "time ratio"]
        yield table(["call", first, *others, f"with text: {first}", *others], rows)
        yield Verdict.at_most(1.2, "Time of each call on a table, as a multiple", ratios)


# These run in the workers.


@functools.cache
def _frame(text: bool) -> Any:
    import numpy as np
    import pandas as pd

    floats = np.random.default_rng(0).random((ROWS, 4))
    frame = pd.DataFrame(floats, columns=list("wxyz")).assign(step=range(ROWS))
    return frame.assign(name=[f"name{row}" for row in range(ROWS)]) if text else frame


@functools.lru_cache(1)
def _kept(call: str, text: bool) -> list[Any]:
    """The results of a quick call, so that each one needs new memory, as a program's first does.

    Otherwise the time is halved on a backend whose allocator happens to keep the freed pages.
    """
    return []


def timed(folder: str, call: str, text: bool) -> float:
    """The CPU seconds that the call takes. A quick one is repeated."""
    import tensordict

    way, form = call.split("_")
    # Only Parquet gives both backends the same tensordict to write.
    stored = form if way == "from" else "parquet"
    source = _frame(text) if stored == "pandas" else Path(folder, f"{text}.{stored}")
    if isinstance(source, Path) and not source.exists():
        options = {"orient": "records"} if stored == "json" else {"index": False}
        getattr(_frame(text), f"to_{stored}")(source, **options)
    run = functools.partial(getattr(tensordict, f"from_{stored}"), source)
    out = Path(folder, "out")
    if way == "to":
        run = functools.partial(getattr(run(), call), *[out] * (form != "pandas"))
    times = []
    for _ in range(3):
        out.unlink(missing_ok=True)  # `storage` times the sync of an overwrite.
        start = time.process_time()
        result = run()
        times.append(time.process_time() - start)
        if result is not None and len(result) != ROWS:
            raise RuntimeError(f"{call} gave {len(result)} rows.")
        if times[-1] > QUICK:
            break
        _kept(call, text).append(result)
    return min(times)
