"""A sequence of calls on one backend: its statements, how it runs, and how it shrinks."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from tensordict_spec import Spec

from .. import prelude, snapshots
from ..outcome import backend_frame
from .catalog import Call, Start, all_helpers


@dataclass(frozen=True)
class Statement:
    """One step. `name` is the sample or the situation that it comes from."""

    name: str
    code: str


@dataclass(frozen=True)
class Fault:
    """A sequence whose last statement breaks the law."""

    statements: list[Statement]
    message: str
    frame: str

    @property
    def sort(self) -> str:
        """What is wrong, without the place or the values."""
        heading = self.message.partition("\n")[0]
        return self.frame or re.sub(r"\[.*", "", heading)

    @property
    def code(self) -> str:
        return "\n".join(statement.code for statement in self.statements)


def opening(start: Start, variable: str) -> Statement:
    lines = ["td = filled(0)", start.code, f"{variable} = td"]
    return Statement(f"situations::{start.name}", "\n".join(filter(None, lines)))


def calling(call: Call, source: str, operands: dict[str, str], variable: str) -> Statement:
    """`operands` holds the expressions for `td` and `other`. `variable` takes the result."""
    names, sample = ", ".join(operands), call.sample
    if "\n" in source or not call.gives_result:
        head, _, last = source.rpartition("\n")
        body = f"{head}\nreturn {last}" if call.gives_result and last[0] != " " else source
        before, function = f"def call({names}):\n{textwrap.indent(body, '    ')}\n", "call"
    else:
        before, function = "", f"lambda {names}: {source}"
    arguments = [function, repr(sample.effect), *(f"{n}={v}" for n, v in operands.items())]
    arguments += ["exact=False"] * (sample.values == "computed")
    arguments += ["atomic=False"] * (not call.is_one_call or source.startswith("with "))
    return Statement(call.id, f"{before}{variable} = step({', '.join(arguments)})")


def namespace_for(spec: Spec) -> dict[str, Any]:
    """What statements can name."""
    names = prelude.names_for(None) | {name: getattr(snapshots, name) for name in snapshots.__all__}
    names["make_tensorclass"] = prelude.names_for("tensorclass")["make"]
    exec(all_helpers(spec, "filled", "like", "part", "step", "observed"), names)
    return names


class Sequence:
    """The statements that have run, and their variables."""

    def __init__(self, names: dict[str, Any]) -> None:
        names["handles"].clear()
        names["copies"].clear()
        self.names = dict(names)
        self.statements: list[Statement] = []
        self.fault: Fault | None = None

    def run(self, statement: Statement) -> str:
        """Whether the statement `ran`, was `refused` as on the twin, was `skipped` or `failed`."""
        try:
            exec(statement.code, self.names)
        except self.names["NoTwin"]:
            return "skipped"
        except self.names["Refused"]:
            guarded = f"try:\n{textwrap.indent(statement.code, '    ')}\nexcept Refused:\n    pass"
            self.statements.append(Statement(statement.name, guarded))
            return "refused"
        except Exception as error:
            if not _is_in_step(error):  # Operands that cannot be made are no fault of the call.
                return "skipped"
            is_check = isinstance(error, AssertionError) and not backend_frame(error)
            message = str(error) if is_check else f"{type(error).__name__}: {error}"
            self.fault = Fault([*self.statements, statement], message, backend_frame(error))
            return "failed"
        self.statements.append(statement)
        return "ran"


def _is_in_step(error: Exception) -> bool:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_name != "step":
        trace = trace.tb_next
    return trace is not None


def shrunk(fault: Fault, names: dict[str, Any]) -> Fault:
    """Drop statements for as long as the same call fails in the same way."""
    position = len(fault.statements) - 2
    while position >= 0:
        sequence = Sequence(names)
        for statement in fault.statements[:position] + fault.statements[position + 1 :]:
            if sequence.run(statement) == "failed":
                break
        found = sequence.fault
        if found and (found.sort, found.statements[-1]) == (fault.sort, fault.statements[-1]):
            fault = found
        position = min(position, len(fault.statements) - 1) - 1
    return fault
