"""The forms that a step takes."""

from __future__ import annotations

from collections.abc import Collection
from random import Random
from typing import Any

from .draws import Draw, spread
from .model import BUILD, NEW, Step

Fields = dict[str, Any]


def opening(random: Random, kinds: Collection[str]) -> list[Step]:
    """Steps that build `td`, an entry at a time so that shrinking can drop any of them."""
    size = random.choices([0, 1, 2, 3, 4], [1, 5, 10, 8, 2], k=random.choice([0, 1, 1, 2, 2, 2, 3]))
    device = random.choice(["", "", ", device='cpu'"])
    optional = {
        f"td['b'] = ramp({spread([*size, 2, 'start=-3'])})": 0.7,
        f"td['i'] = ramp({spread(size)}).long()": 0.2,
        f"td['n'] = TensorDict(c=ramp({spread([*size, 2])}), "
        f"batch_size={random.choice([size, size, [*size, 2]])})": 0.6,
        f"td['s'] = words({spread(size)})": 0.2,
        f"td.names = {['p', 'q', 'r'][: len(size)]}": 0.3 if size else 0,
    }
    lines = [f"td = TensorDict(a=ramp({spread([*size, 'start=1'])}), batch_size={size}{device})"]
    lines += [line for line, chance in optional.items() if random.random() < chance]
    steps = [Step(operation=BUILD, code=line) for line in lines]
    kind = random.choice(["dense", *kinds])
    if kind == "lazy" and size and 0 not in size:
        dim = random.randrange(len(size))
        return [*steps, Step(operation="lazy_stack", code=f"td = lazy(td, {dim})")]
    if kind == "tensorclass":
        return [*steps, Step(operation="from_tensordict", code="td = record(td)")]
    return steps


def new(expression: str, **fields: Any) -> Fields:
    """The result becomes `td`."""
    return {"code": NEW + expression, **fields}


def do(statement: str, **fields: Any) -> Fields:
    return {"code": statement, **fields}


def ask(expression: str) -> Fields:
    return {"code": f"out = {expression}"}


def rows(expression: str, **fields: Any) -> Fields:
    """Moves rows about, as the same expression does with the elements of a tensor."""
    return new(expression, referee="rows", twin=f"td = {expression}", **fields)


def view(d: Draw, expression: str) -> Fields:
    return rows(expression, watch=all(node["kind"] != "lazy" for node in d.td.values()))


def copied(d: Draw, expression: str, **fields: Any) -> Fields:
    """Lazy stacks and non-tensor data may share members where torch copies."""
    is_plain = all(node["kind"] not in ("lazy", "objects") for node in d.td.values())
    return rows(expression, watch=is_plain, **fields)


def leaves(expression: str, twin: str | None = None, **fields: Any) -> Fields:
    return new(expression, referee="leaves", twin=f"td = {twin or expression}", **fields)


def each(statement: str, twin: str | None = None, **fields: Any) -> Fields:
    return do(statement, referee="leaves", twin=twin or statement, **fields)
