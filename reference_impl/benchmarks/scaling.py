"""How time and memory grow from 10,000 to 100,000 keys. Linear growth is a factor of 10."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from harness import Bench, figure, table

from tensordict_conformance.running.lane import Lane

FEW, MANY = 10_000, 100_000
# A call that takes longer than this on the few keys could take minutes on the many.
PATIENCE = 0.5

ROWS = {
    "construct": "TensorDict(d_wide, batch_size=[2])",
    "keys nested": "list(wide.keys(True, True))",
    "select": "wide.select(*half)",
    "exclude": "wide.exclude(*half)",
    "update": "wide.empty().update(wide)",
    "update chosen keys": "wide.empty().update(wide, keys_to_update=half)",
    "flatten_keys": "wide.flatten_keys()",
    "index int": "wide[0]",
    "stack": "torch.stack([wide, wide])",
}


def report(bench: Bench) -> Iterator[str]:
    rows = [
        [name, *(cell for lane in bench.lanes for cell in _growth(bench, lane, code))]
        for name, code in ROWS.items()
        if bench.wants(name)
    ]
    if rows:
        columns = [(f"{who} (ms)", "growth in time", "in memory") for who in bench.labels]
        yield table(["operation", *columns[0], *columns[1]], rows)


def _growth(bench: Bench, lane: Lane, code: str) -> list[str]:
    once = partial(lane.ask, "stopwatch:once", code)
    if (first := once(FEW)) > PATIENCE:
        return [figure(first * 1e3), "not run", "not run"]
    few, many = bench.best([partial(once, FEW), partial(once, MANY)], most=2)
    low, high = (lane.ask("stopwatch:peak_bytes", code, keys) for keys in (FEW, MANY))
    return [figure(min(first, few) * 1e3), figure(many / min(first, few)), figure(high / low)]
