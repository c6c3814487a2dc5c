"""The time of single calls, beside nested dicts that do the same tensor work."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean

from harness import Bench, check_fair, figure, table
from results import Verdict

FEW, MANY = 10, 1000  # Leaves.
# A speed-up below this is near enough to a tie for noise to decide, so the row gets more turns.
CLOSE = 1.1

# Each row has a name, a call, and the same work on dicts. The variables are those of `fixtures`.
ROWS = {
    "construct": ("TensorDict(d, batch_size=[32])", "each(same, d)"),
    "get": ("td.get('obs')", "d.get('obs')"),
    "get by brackets": ("td['obs']", "d['obs']"),
    "get nested": ("td['next', 'info', 'step']", "d['next']['info']['step']"),
    "set": ("td.set('obs', x)", "d['obs'] = x"),
    "set by brackets": ("td['obs'] = x", "d['obs'] = x"),
    "set nested": ("td['next', 'obs'] = x", "d['next']['obs'] = x"),
    "set in place": ("td.set_('obs', x)", "d['obs'].copy_(x)"),
    "keys": ("list(td.keys())", "list(d)"),
    "keys nested": ("list(td.keys(True, True))", "paths(d)"),
    "items nested": ("dict(td.items(True, True))", "by_path(d)"),
    "select": ("td.select('obs', 'action')", "{k: d[k] for k in ('obs', 'action')}"),
    "select nested": (
        "td.select('obs', ('next', 'obs'))",
        "{'obs': d['obs'], 'next': {'obs': d['next']['obs']}}",
    ),
    "exclude": ("td.exclude('obs')", "without(d, 'obs')"),
    "update": ("td.update(td2)", "merge(d, d2)"),
    "update in place": ("td.update_(td2)", "both(Tensor.copy_, d, d2)"),
    "index int": ("td[3]", "each(lambda t: t[3], d)"),
    "index slice": ("td[4:20]", "each(lambda t: t[4:20], d)"),
    "index tensor": ("td[rows]", "each(lambda t: t[rows], d)"),
    "assign row": ("td[3] = row", "both(lambda t, r: t.__setitem__(3, r), d, d_row)"),
    "set_at_": ("td.set_at_('obs', x_row, 3)", "d['obs'][3] = x_row"),
    "clone": ("td.clone()", "each(Tensor.clone, d)"),
    "copy": ("td.copy()", "each(same, d)"),
    "reshape": ("td.reshape(4, 8)", "each(lambda t: t.reshape(4, 8, *t.shape[1:]), d)"),
    "unsqueeze": ("td.unsqueeze(0)", "each(lambda t: t.unsqueeze(0), d)"),
    "unbind": ("td.unbind(0)", "unbind(d)"),
    "stack": ("torch.stack(tds)", "join(torch.stack, ds)"),
    "cat": ("torch.cat(tds)", "join(torch.cat, ds)"),
    "apply": ("td.apply(torch.neg)", "each(torch.neg, d)"),
    "add": ("td + td2", "both(torch.add, d, d2)"),
    "multiply by number": ("td * 2", "each(lambda t: t * 2, d)"),
    "cast": ("td.to(torch.float64)", "each(lambda t: t.to(torch.float64), d)"),
    "move": ("td.to('cpu')", "each(lambda t: t.to('cpu'), d)"),
    "flatten_keys": ("td.flatten_keys()", "dotted(d)"),
    "to_dict": ("td.to_dict()", "each(same, d)"),
    "state_dict": ("td.state_dict()", "dotted(each(Tensor.detach, d))"),
    "pickle": ("loads(dumps(td))", "loads(dumps(d))"),
    "lazy stack": ("lazy_stack(tds)", None),
    "lazy get": ("lazy.get('obs')", "torch.stack([m['obs'] for m in ds])"),
    "lazy get nested": ("lazy['next', 'obs']", "torch.stack([m['next']['obs'] for m in ds])"),
    "lazy keys": ("set(lazy.keys(True, True))", "set.intersection(*(set(paths(m)) for m in ds))"),
    "lazy index": ("lazy[:, 3]", None),
    "lazy set": ("lazy.set('obs', xs)", "for m, t in zip(ds, xs.unbind()): m['obs'] = t"),
    "lazy set in place": (
        "lazy.set_('obs', xs)",
        "for m, t in zip(ds, xs.unbind()): m['obs'].copy_(t)",
    ),
    "lazy flatten_keys": ("lazy.flatten_keys()", None),
    "lazy contiguous": ("lazy.contiguous()", "join(torch.stack, ds)"),
    "tensorclass construct": ("Record(**fields, batch_size=[32])", "each(same, d)"),
    "tensorclass field": ("record.obs", "d['obs']"),
    "tensorclass index": ("record[3]", "each(lambda t: t[3], d)"),
    "sequential module": ("policy(td)", "run_layers(layers, d)"),
    "to_module": ("params.to_module(net)", None),
    "from_module": ("TensorDict.from_module(net)", None),
    "ensemble call": ("ensemble(td.select('obs'))", None),
}


def report(bench: Bench) -> Iterator[str | Verdict]:
    names = list(filter(bench.wants, ROWS))
    if not names:
        return
    few, many = ({name: _measure(bench, name, size) for name in names} for size in (FEW, MANY))
    gains = [{name: own[1] / own[0] for name, own in times.items()} for times in (few, many)]
    means = [geometric_mean(each.values()) for each in gains]
    rows = [
        [f"`{ROWS[name][0]}`", *_microseconds(few[name]), *(f"{g[name]:.2f}" for g in gains)]
        for name in names
    ]
    rows.append([f"**Geometric mean of {len(names)}**", "", "", "", *(f"{m:.2f}" for m in means)])
    times = [f"{who} (µs)" for who in (*bench.labels, "dicts")]
    yield table(["call", *times, "speed-up", f"with {MANY:,} leaves"], rows)

    yield Verdict.at_least(2.0, f"Mean speed-up of the calls on {FEW} leaves", {"": means[0]})
    if over_dicts := [own[0] / own[2] for own in few.values() if len(own) == 3]:
        mean = {"": geometric_mean(over_dicts)}
        yield Verdict.at_most(2.1, "Their mean time, as a multiple of plain dicts'", mean)
    each = gains[0] | {f"{name}, {MANY:,} leaves": gain for name, gain in gains[1].items()}
    yield Verdict.at_least(0.95, "Speed-up of each call", each)


def _measure(bench: Bench, name: str, leaves: int) -> list[float]:
    call, plain = ROWS[name]
    turns = [(lane, call, label) for lane, label in zip(bench.lanes, bench.labels)]
    if plain and leaves == FEW:
        turns.append((bench.lanes[0], plain, "dicts"))
    results = [
        (label, lane.ask("stopwatch:prepare", place, code, leaves))
        for place, (lane, code, label) in enumerate(turns)
    ]
    check_fair(name, results)
    timers = [partial(turn[0].ask, "stopwatch:lap", place) for place, turn in enumerate(turns)]
    times = bench.best(timers)
    for _ in range(3 if times[1] / times[0] < CLOSE else 0):
        times = list(map(min, times, bench.best(timers)))
    return times


def _microseconds(times: list[float]) -> list[str]:
    return [*(figure(time * 1e6) for time in times), ""][:3]
