"""Reading and writing a table of 100,000 rows, with and without a column of text."""

from __future__ import annotations

import functools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness import Bench

ROWS = 100_000
CALLS = [f"{way}_{form}" for way in ("from", "to") for form in ("pandas", "csv", "json", "parquet")]


def report(bench: Bench) -> Iterator[str]:
    from harness import figure, table

    rows = []
    with tempfile.TemporaryDirectory(prefix="bench-tables-") as folder:
        for call in filter(bench.wants, CALLS):
            rows.append([call])
            for text in (False, True):
                timers = [
                    functools.partial(lane.ask, "tables:timed", folder, call, text)
                    for lane in bench.lanes
                ]
                ours, theirs = bench.best(timers, most=5)
                rows[-1] += map(figure, (ours * 1e3, theirs * 1e3, ours / theirs))
    columns = [*(f"{label} (ms)" for label in bench.labels), "ratio"]
    yield table(["call", *columns, *(f"with text: {column}" for column in columns)], rows)


# These run in the workers.


@functools.cache
def _frame(text: bool) -> Any:
    import numpy as np
    import pandas as pd

    floats = np.random.default_rng(0).random((ROWS, 4))
    frame = pd.DataFrame(floats, columns=list("wxyz")).assign(step=range(ROWS))
    return frame.assign(name=[f"name{row}" for row in range(ROWS)]) if text else frame


def timed(folder: str, call: str, text: bool) -> float:
    """The seconds that the call takes."""
    import tensordict

    way, form = call.split("_")
    # Only Parquet gives both backends the same tensordict to write.
    stored = form if way == "from" else "parquet"
    source = _frame(text) if stored == "pandas" else Path(folder, f"{text}.{stored}")
    if isinstance(source, Path) and not source.exists():
        options = {"orient": "records"} if stored == "json" else {"index": False}
        getattr(_frame(text), f"to_{stored}")(source, **options)
    run = functools.partial(getattr(tensordict, f"from_{stored}"), source)
    if way == "to":
        run = functools.partial(getattr(run(), call), *[Path(folder, "out")] * (form != "pandas"))
    start = time.perf_counter()
    result = run()
    seconds = time.perf_counter() - start
    if result is not None and len(result) != ROWS:
        raise RuntimeError(f"{call} gave {len(result)} rows.")
    return seconds
