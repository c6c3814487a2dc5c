"""The steps of a program for two backends: a situation, and then samples."""

from __future__ import annotations

import re
from random import Random

from tensordict_spec import Spec

from ...checks.sequences.catalog import Call, Start
from ...checks.sequences.draws import Draw, Unsuitable, spread
from ..model import BUILD, CONTAINERS, NEW, Snapshot, Step, leaves_of

PLAIN = Step(operation=BUILD, code="td = filled(0)")
_MOVES_ROWS = ("shape", "indexing", "combining", "copying")
_TAKES_ALL = re.compile(r"td\.(update_?|copy_|load_state_dict)\(other[^,]*(, \w+=(True|False))?\)")
_SEVERAL = re.compile(r"tuple|list|Iterator")


def opening(random: Random) -> list[Step]:
    """The plain case with another batch size, an entry at a time so that shrinking can drop any."""
    size = random.choices([0, 1, 2, 3, 4], [1, 5, 10, 8, 2], k=random.choice([0, 1, 1, 2, 2, 2, 3]))
    device = random.choice(["", "", ", device='cpu'"])
    optional = {
        f"td['obs'] = ramp({spread([*size, 4, 'start=-3'])})": 0.8,
        f"td['count'] = ramp({spread(size)}).long()": 0.15,
        f"td['agent'] = TensorDict(pos=ramp({spread([*size, 2])}), "
        f"angle=ramp({spread([*size, 'start=9'])}), batch_size={size})": 0.8,
        f"td['joints'] = TensorDict(force=ramp({spread([*size, 2])}), "
        f"batch_size={[*size, 2]})": 0.2,
        f"td['note'] = words({spread(size)})": 0.15,
        f"td.names = {['p', 'q', 'r'][: len(size)]}": 0.3 if size else 0,
    }
    reward = f"ramp({spread([*size, 'start=1'])})"
    lines = [f"td = TensorDict(reward={reward}, batch_size={size}{device})"]
    lines += [line for line, chance in optional.items() if random.random() < chance]
    return [Step(operation=BUILD, code=line) for line in lines]


def situated(start: Start) -> Step:
    return Step(operation=f"situations::{start.name}", code=start.code)


def drawn(spec: Spec, call: Call, random: Random, td: Snapshot) -> Step:
    """The sample with operands for `td`. Raises `Unsuitable` if it needs what `td` lacks."""
    size, sample = td[""]["shape"], call.sample
    tensors = [tuple(p.split("/")[1:]) for p, node in td.items() if node["kind"] == "tensor"]
    if not call.suits(size, tensors) or not _lacks(spec, call, td).isdisjoint(call.needs):
        raise Unsuitable
    draw = Draw(random, size, tensors)
    source = draw.source(call)
    step = Step(operation=call.id, code=source)
    head, newline, last = source.rpartition("\n")
    is_new = call.gives_result and sample.effect in ("view", "copy")
    if is_new and _SEVERAL.match(call.entry.returns.type if call.entry.returns else ""):
        last += "" if last.endswith("]") else f"[{draw.pick(0, -1)}]"
    if "expand" in call.name or call.name == "broadcast_to":
        last += ".clone()"  # Torch leaves writes to overlapping memory undefined.
    if is_new or (call.gives_result and sample.effect == "reads"):
        step["code"] = head + newline + (NEW if is_new else "out = ") + last
    if re.search(r"\bother\b", source):
        step["operand"] = _other(draw, td[""]["kind"])
    # Lazy stacks and non-tensor data may share members where torch copies.
    kinds = {node["kind"] for node in td.values()}
    if is_new and call.topic in _MOVES_ROWS and "lazy" not in kinds:
        step["watch"] = call.topic != "combining" and (
            "objects" not in kinds or call.name in ("clone", "copy")
        )
    _add_referee(step, call, f"td = {last}" if is_new else source, len(size))
    return step


def _lacks(spec: Spec, call: Call, td: Snapshot) -> set[str]:
    nodes = [node for node in td.values() if node["kind"] in CONTAINERS]
    leaves = leaves_of(td).values()
    only_floats = all(leaf.get("dtype", "").startswith("float") for leaf in leaves)
    if call.sample.values == "computed" and call.topic != "casts" and not (leaves and only_floats):
        raise Unsuitable
    lacking = {
        "only-tensors": any(
            node["kind"] == "objects" or node.get("keys") == [] for node in td.values()
        ),
        "only-floats": any(leaf.get("dtype") != "float32" for leaf in leaves),
        "free-inner-keys": any(node["kind"] == "tensorclass" for node in nodes[1:]),
    }
    of_kind = {trait for trait in spec.traits if not spec.has_trait(td[""]["kind"], trait)}
    return of_kind | {trait for trait, lacks in lacking.items() if lacks}


def _other(draw: Draw, kind: str) -> str:
    """The statement that binds `other` to a tensordict with the same entries."""
    size = list(draw.size)
    if size and draw.invalid():
        size[-1] += 2
    code = f"like(td, {size})"
    if kind == "tensorclass":
        code = f"record({code})"
    elif kind == "lazy" and size and 0 not in size and draw.flag():
        code = f"lazy({code}, {draw.axis()})"
    return f"other = {code}"


def _add_referee(step: Step, call: Call, statement: str, ndim: int) -> None:
    """Where plain torch can run the statement, on the rows' positions or on each leaf."""
    if _TAKES_ALL.match(statement):
        step["referee"], step["twin"] = "rows", "td = other.reshape(td.shape)"
    elif call.sample.values == "moved" and call.topic in _MOVES_ROWS:
        step["referee"], step["twin"] = "rows", statement
    elif call.topic == "reductions":
        # A leaf has more dimensions than the batch: count from the front, and fail where it must.
        def from_front(found: re.Match[str]) -> str:
            dim = int(found[0])
            return str(dim % ndim if -ndim <= dim < ndim else 99)

        step["referee"], step["twin"] = (
            "leaves",
            re.sub(r"(?<=[( ])-?\d(?=[,)])", from_front, statement),
        )
    elif call.topic in ("pointwise", "casts", "apply", "indexing") or call.sample.leaf:
        step["referee"], step["twin"] = "leaves", statement
