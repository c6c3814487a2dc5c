"""Operators between a tensordict and a tensor, under `torch.compile`.

The compiler does not call `td.__sub__(x)`. It calls `__torch_function__` with the method that
`x` would run for `1 - x`, and does so for `td -= x` too. Only the bytecode tells the two apart.
"""

from __future__ import annotations

import dis
from typing import Any

from torch import Tensor

from ..._core.node import Node

# For each method of the tensor, the operator of the tensordict that stands on its other side.
_OPERATORS = {
    **{name: name for name in ("add", "mul", "eq", "ne")},
    **{f"__{name}__": name for name in ("and", "or", "xor", "eq")},
    **{f"bitwise_{name}": name for name in ("and", "or", "xor")},
    **{"__rsub__": "sub", "__rdiv__": "truediv", "__rpow__": "pow", "__rmod__": "mod"},
    **{"sub": "rsub", "div": "rtruediv", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"},
    # `x += td` gives `x` a new value, since a tensor cannot hold a tensordict.
    **{"add_": "radd", "mul_": "rmul", "sub_": "rsub", "div_": "rtruediv"},
    **{f"__i{name}__": name for name in ("and", "or", "xor")},
}
_IN_PLACE = ("add", "sub", "mul", "truediv", "pow")


def _traced_form() -> str:
    """How the call that is being traced was written: "augmented", "infix", or else ""."""
    from torch._dynamo.symbolic_convert import InstructionTranslator

    frame: Any = InstructionTranslator.current_tx().output.current_tx
    while frame is not None and frame.f_code.co_name != "__torch_function__":
        frame = frame.parent
    while frame is not None and frame.f_code.co_name == "__torch_function__":
        frame = frame.parent
    step = frame and frame.current_instruction
    if step is None or step.opname not in ("BINARY_OP", "COMPARE_OP"):
        return ""
    is_augmented = step.opname == "BINARY_OP" and "INPLACE" in dis._nb_ops[step.arg][0]  # type: ignore[attr-defined]
    return "augmented" if is_augmented else "infix"


# As `assume_constant_result` does, without importing the compiler: run it, and do not trace it.
_traced_form._dynamo_marked_constant = True  # type: ignore[attr-defined]


def traced_operator(function: Any, args: tuple[Any, ...]) -> Any:
    """The result of the operator that the compiler reports as this call, or NotImplemented."""
    name = _OPERATORS.get(getattr(function, "__name__", ""))
    if name is None or len(args) != 2 or not (form := _traced_form()):
        return NotImplemented
    tensor, td = args
    if not (isinstance(tensor, Tensor) and isinstance(td, Node)):
        return NotImplemented
    prefix = "i" if form == "augmented" and name in _IN_PLACE else ""
    return getattr(td, f"__{prefix}{name}__")(tensor)
