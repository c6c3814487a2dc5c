"""The table of operations. Each row draws its arguments and gives one step."""

from __future__ import annotations

from collections.abc import Callable

from .draws import Draw, spread
from .model import CONTAINERS, NEW
from .steps import Fields, ask, copied, do, each, leaves, new, rows, view


def _assign(d: Draw, form: str) -> Fields:
    index, size = d.index(d.flag())
    # The methods index each leaf, where an ellipsis reaches past the batch dimensions.
    d.require("{key}" not in form or "..." not in index)
    code = form.format(index=index, key=f"np.s_[{index}]")
    return do(code, operand=d.like(size), referee="rows", twin=f"td[{index}] = other")


def _take_all(d: Draw, code: str) -> Fields:
    return do(code, operand=d.like(), referee="rows", twin="td = other.reshape(td.shape)")


def _at(d: Draw, form: str) -> Fields:
    return do(form.format(key=d.key("tensor"), index=f"np.s_[{d.index(d.flag())[0]}]"))


def _two_tensors(d: Draw) -> Fields:
    d.require(d.ndim > 1)
    first, second = sorted(d.order()[:2])
    parts = [":"] * (second + 1)
    for dim in (first, second):
        parts[dim] = f"torch.tensor({[d.pick(*range(d.size[dim])) for _ in range(2)]})"
    return copied(d, f"td[{spread(parts)}]")


def _assign_mask(d: Draw) -> Fields:
    mask = d.mask(*d.size[: d.axis() + 1])
    return _numeric(d, each(f"td[{mask}] = 7"))


def _assign_number(d: Draw) -> Fields:
    index, _ = d.index(d.flag())
    d.require(all(node["kind"] != "objects" for node in d.td.values()))
    return do(f"td[{index}] = 7") if "..." in index else each(f"td[{index}] = 7")


def _cut(d: Draw, method: str) -> Fields:
    dim = d.dim()
    first = d.pick(*range(d.length(dim) + 1))
    sections = [first, d.length(dim) - first + d.invalid()]
    amount = sections if method == "split" and d.flag() else d.pick(1, 2, 3)
    return view(d, f"td.{method}({amount}, {dim})[{d.pick(0, -1)}]")


def _gather(d: Draw) -> Fields:
    dim = d.axis()
    size = [*d.size[:dim], d.pick(1, 2), *d.size[dim + 1 :]]
    index = f"ramp({spread(size)}).long() % {d.size[dim] or 1}"
    return copied(d, f"td.gather({d.pick(dim, dim - d.ndim)}, {index})")


def _narrow(d: Draw) -> Fields:
    dim = d.dim()
    start = d.pick(*range(d.length(dim)))
    length = d.pick(*range(1, d.length(dim) - start + 1)) + 9 * d.invalid()
    return view(d, f"td.narrow({dim}, {start}, {length})")


def _unflatten(d: Draw) -> Fields:
    dim = d.dim()
    length = d.length(dim)
    first = d.pick(*(n for n in (1, 2, 3) if length % n == 0))
    return view(d, f"td.unflatten({dim}, ({first}, {length // first + d.invalid()}))")


def _expand(d: Draw) -> Fields:
    size = [d.pick(1, 2) if n == 1 else n + d.invalid() for n in d.size]
    # Cloned, because torch leaves writes to overlapping memory undefined.
    return rows(f"td.expand({spread([2] * d.pick(not size, 1) + size)}).clone()")


def _counts(d: Draw) -> list[int]:
    return [d.pick(1, 1, 2) for _ in d.order()]


def _binary(d: Draw, form: str, *names: str) -> Fields:
    d.require_numbers()
    operand = {"operand": d.like()} if d.flag() else {}
    code = form.format(name=d.pick(*names), value="other" if operand else d.pick(2, -0.5))
    return each(code, **operand) if "_(" in code or "+=" in names else leaves(code, **operand)


def _numeric(d: Draw, fields: Fields) -> Fields:
    d.require_numbers()
    return fields


def _reduce(d: Draw, *names: str) -> Fields:
    name, dim, keep = d.pick(*names), d.dim(), d.flag()
    code = f"td.{name}(dim={{}}, keepdim={keep})"
    # A leaf has more dimensions than the batch: count from the front, and fail where it must.
    plain = dim % d.ndim if -d.ndim <= dim < d.ndim else 99
    return _numeric(d, leaves(code.format(dim), code.format(plain)))


def _set(d: Draw, form: str, key: str) -> Fields:
    return do(form.format(key=key, value=d.entry(key)))


def _free(d: Draw, fields: Fields) -> Fields:
    """For operations that change the top-level keys, which a tensorclass declares."""
    d.require(d.kind != "tensorclass")
    return fields


_CASTS = ("float()", "double()", "to(torch.float64)", "to(torch.int64)", "int()", "bool()")
_UNARY = ("abs", "neg", "sign", "floor", "ceil", "round", "trunc")
_NESTED = "include_nested={}, leaves_only={}"

OPERATIONS: dict[str, Callable[[Draw], Fields]] = {
    # Mapping.
    "get": lambda d: ask(f"td.get({d.key()}, None)"),
    "contains": lambda d: ask(f"{d.key()} in td.keys(True)"),
    "keys": lambda d: ask(f"sorted(map(str, td.keys({_NESTED.format(d.flag(), d.flag())})))"),
    "items": lambda d: ask(f"dict(td.items({_NESTED.format(d.flag(), d.flag())}))"),
    "to_dict": lambda d: ask("td.to_dict()"),
    "set": lambda d: _set(d, "td.set({key}, {value})", d.target()),
    "set-inplace": lambda d: _set(d, "td.set({key}, {value}, inplace=True)", d.target()),
    "set_": lambda d: _set(d, "td.set_({key}, {value})", d.key("tensor")),
    "setdefault": lambda d: _set(d, "out = td.setdefault({key}, {value})", d.target()),
    "set_non_tensor": lambda d: _free(d, do("td.set_non_tensor('s', 'label')")),
    "del_": lambda d: _free(d, do(f"td.del_({d.key()})")),
    "pop": lambda d: _free(d, ask(f"td.pop({d.key()}{d.pick('', ', None')})")),
    "rename_key_": lambda d: _free(d, do(f"td.rename_key_({d.key()}, {d.pick('x', 'z')!r})")),
    "select": lambda d: _free(d, new(f"td.select({d.key()}, {d.key()}, strict={d.flag()})")),
    "exclude": lambda d: _free(d, new(f"td.exclude({d.key()})")),
    "select-inplace": lambda d: _free(d, do(f"td.select({d.key()}, {d.key()}, inplace=True)")),
    "exclude-inplace": lambda d: _free(d, do(f"td.exclude({d.key()}, inplace=True)")),
    "flatten_keys": lambda d: _free(d, new("td.flatten_keys()")),
    "unflatten_keys": lambda d: _free(d, new("td.unflatten_keys()")),
    "update": lambda d: _take_all(d, f"td.update(other, inplace={d.flag()})"),
    "update_": lambda d: _take_all(d, "td.update_(other)"),
    "update-dict": lambda d: _free(d, _set(d, "td.update({{{key}: {value}}})", d.target())),
    "replace": lambda d: _set(d, NEW + "td.replace({{{key}: {value}}})", d.key("tensor")),
    "create_nested": lambda d: _free(d, do(f"td.create_nested({d.pick('m', ('n', 'm'))!r})")),
    "filter_empty_": lambda d: _free(d, do("td.filter_empty_()")),
    "split_keys": lambda d: _free(d, ask(f"td.split_keys([{d.key()}])")),
    "copy_": lambda d: _take_all(d, "td.copy_(other)"),
    # Indexing.
    "getitem-tensors": _two_tensors,
    "setitem-mask": _assign_mask,
    "setitem-dict": lambda d: _numeric(d, _assign(d, "td[{index}] = other.to_dict()")),
    "get_at": lambda d: _at(d, "out = td.get_at({key}, {index})"),
    "set_at_": lambda d: _at(d, "td.set_at_({key}, 7, {index})"),
    "iter": lambda d: ask("list(td)"),
    "getitem": lambda d: view(d, f"td[{d.index(False)[0]}]"),
    "getitem-advanced": lambda d: copied(d, f"td[{d.index(True)[0]}]"),
    "getitem-mask": lambda d: copied(d, f"td[{d.mask(*d.size[: d.axis() + 1])}]"),
    "setitem": lambda d: _assign(d, "td[{index}] = other"),
    "setitem-number": _assign_number,
    "update_at_": lambda d: _assign(d, "td.update_at_(other, {key})"),
    "gather": _gather,
    "masked_select": lambda d: rows(f"td.masked_select({d.mask(*d.size)})"),
    "masked_fill_": lambda d: _numeric(d, do(f"td.masked_fill_({d.mask(*d.size)}, 9)")),
    "where": lambda d: _numeric(d, rows(f"td.where({d.mask(*d.size)}, other)", operand=d.like())),
    # Shape.
    "reshape": lambda d: rows(f"td.reshape({spread(d.new_size())})"),
    "flatten": lambda d: rows(f"td.flatten({d.dim()}, {d.dim()})"),
    "unflatten": _unflatten,
    "squeeze": lambda d: view(d, f"td.squeeze({d.dim() if d.flag() else ''})"),
    "unsqueeze": lambda d: view(d, f"td.unsqueeze({d.dim(1)})"),
    "permute": lambda d: view(d, f"td.permute({spread(d.order())})"),
    "transpose": lambda d: view(d, f"td.transpose({d.dim()}, {d.dim()})"),
    "movedim": lambda d: view(d, f"td.movedim({d.dim()}, {d.dim()})"),
    "expand": _expand,
    "narrow": _narrow,
    "unbind": lambda d: view(d, f"td.unbind({d.dim()})[{d.pick(0, -1)}]"),
    "split": lambda d: _cut(d, "split"),
    "chunk": lambda d: _cut(d, "chunk"),
    "tensor_split": lambda d: _cut(d, "tensor_split"),
    "pad": lambda d: _numeric(d, new(f"tensordict.pad(td, {[d.pick(0, 1), d.axis()]})")),
    "flip": lambda d: copied(d, f"td.flip([{d.dim()}])"),
    "roll": lambda d: copied(d, f"td.roll({d.pick(1, -1, 2)}, {d.dim()})"),
    "repeat": lambda d: copied(d, f"td.repeat({spread(_counts(d))})"),
    "tile": lambda d: copied(d, f"td.tile({_counts(d)})"),
    "repeat_interleave": lambda d: copied(d, f"td.repeat_interleave(2, dim={d.dim()})"),
    # Joining.
    "stack": lambda d: copied(d, f"torch.stack([td, other], {d.dim(1)})", operand=d.like()),
    "cat": lambda d: copied(d, f"torch.cat([td, other], {d.dim()})", operand=d.like()),
    # Applying functions, arithmetic and reductions.
    "apply": lambda d: _numeric(d, leaves("td.apply(lambda x: x + 1)", "td + 1")),
    "apply_": lambda d: _numeric(d, each("td.apply_(lambda x: x * 2)", "td = td * 2")),
    "named_apply": lambda d: _numeric(d, new("td.named_apply(lambda k, x: x + ord(k[0]))")),
    "unary": lambda d: _numeric(d, leaves(f"td.{d.pick(*_UNARY)}()")),
    "unary_": lambda d: _numeric(d, each(f"td.{d.pick(*_UNARY)}_()")),
    "operator": lambda d: _binary(d, "td {name} {value}", "+", "-", "*", "/"),
    "comparison": lambda d: _binary(d, "td {name} {value}", "==", "!=", "<", ">="),
    "binary": lambda d: _binary(d, "td.{name}({value})", "add", "mul", "clamp_min", "clamp_max"),
    "binary_": lambda d: _binary(d, "td.{name}_({value})", "add", "sub", "mul"),
    "broadcast": lambda d: _numeric(d, new(f"td * ramp({spread(d.size[d.axis() :])})")),
    "reduce": lambda d: _reduce(d, "sum", "mean", "nansum", "amax", "amin"),
    "reduce-features": lambda d: _numeric(d, new(f"td.{d.pick('sum', 'mean')}('feature')")),
    "any-all-dim": lambda d: _numeric(d, new(f"td.{d.pick('any', 'all')}({d.dim()})")),
    "operator_": lambda d: _binary(d, "td {name} {value}", "+=", "-=", "*="),
    "reduce-all": lambda d: _numeric(d, leaves(f"td.{d.pick('sum', 'mean')}()")),
    "any-all": lambda d: _numeric(d, ask(f"bool(td.{d.pick('any', 'all')}())")),
    "zero_": lambda d: _numeric(d, each("td.zero_()")),
    "fill_": lambda d: do(f"td.fill_({d.key('tensor')}, 1)"),
    "zeros_like": lambda d: _numeric(d, leaves("torch.zeros_like(td)")),
    # Casts and copies.
    "cast": lambda d: leaves(f"td.{d.pick(*_CASTS)}"),
    "to-device": lambda d: leaves("td.to('cpu')"),
    "clone": lambda d: rows("td.clone()", watch=True),
    "copy": lambda d: leaves("td.copy()", "td", watch=True),
    "deepcopy": lambda d: leaves("copy.deepcopy(td)", "td", watch=True),
    "to_tensordict": lambda d: leaves("td.to_tensordict()", "td", watch=True),
    "load_state_dict": lambda d: _numeric(
        d, _take_all(d, "td.load_state_dict(other.state_dict())")
    ),
    "new_zeros": lambda d: _numeric(d, new(f"td.new_zeros({d.new_size()[:1]})")),
    "contiguous": lambda d: rows("td.contiguous()"),
    "detach": lambda d: rows("td.detach()"),
    "empty": lambda d: ask(f"td.empty(recurse={d.flag()})"),
    # Batch size, names and lock.
    "sizes": lambda d: ask("[td.ndim, td.numel(), td.is_empty()]"),
    "batch_size": lambda d: do(f"td.batch_size = {d.pick(d.size[:-1], [*d.size, 2])}"),
    "names": lambda d: do(f"td.names = {d.pick(d.names(), d.names(), None)}"),
    "rename": lambda d: new(f"td.rename({spread(map(repr, d.names() or d.order()))})"),
    "refine_names": lambda d: new(f"td.refine_names({spread(map(repr, d.names()))})"),
    "auto_batch_size_": lambda d: do(f"td.auto_batch_size_({d.pick('', 1, 2)})"),
    "lock-nested": lambda d: do(f"td.get({d.key(*CONTAINERS)}).{d.pick('lock_', 'unlock_')}()"),
    "lock_": lambda d: do("td.lock_()"),
    "unlock_": lambda d: do("td.unlock_()"),
}
