"""The worker's side: record the calls that one case makes to an entry, with or without a fault."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Callable
from typing import Any

from tensordict_spec import signatures

from ..plan import Mutant
from .faults import FAULTS, Aim
from .observe import Call
from .planting import intercepted
from .variations import varied


def watch(run: Callable[[], dict[str, Any]], request: dict[str, Any]) -> dict[str, Any]:
    """Run a case in one of three modes.

    `survey` tells which of the mutants apply. `plant` puts the one mutant into each call. `vary`
    tells whether the one mutant applies once the arguments are richer.
    """
    slots, mode = signatures.parse(request["signature"]), request["mode"]
    aims = [Aim(Mutant(**mutant), slots) for mutant in request["mutants"]]
    planted = aims[0] if mode == "plant" else None
    is_torch_function = request["paths"][0].startswith("torch.")
    traces, applying, possible = [], set(), set()

    def handle(function: Any, args: Any, kwargs: dict[str, Any], bound: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):
            if mode == "vary":
                args, kwargs = varied((args, kwargs), aims[0].mutant.fault)
            call = Call(function, list(args), kwargs, bound)
            # Checks also call `torch.cos` on plain tensors, to learn what to expect.
            is_ours = call.before.containers or not is_torch_function
            _plant(planted if is_ours else None, call, early=True)
        if not is_ours:
            return function(*args, **kwargs)
        call.run()
        with warnings.catch_warnings(action="ignore"):
            call.look()
            if _plant(planted, call, early=False):
                call.look()
            traces.append(call.trace())
            for number, aim in enumerate(() if planted else aims):
                if number not in applying and _applies(aim, call):
                    applying.add(number)
                if number not in possible and FAULTS[aim.mutant.fault].could_apply(call):
                    possible.add(number)
        if call.error is not None:
            raise call.error
        return call.result

    with intercepted(request["paths"], request["is_class"], handle):
        reply = run()
    return reply | {"seen": {"traces": traces, "applying": [*applying], "possible": [*possible]}}


def _applies(aim: Aim, call: Call) -> bool:
    fault = FAULTS[aim.mutant.fault]
    try:
        return bool(fault.applies(call, aim) if fault.early else fault.applies(call))
    except Exception:
        return False


def _plant(aim: Aim | None, call: Call, early: bool) -> bool:
    if aim is None or FAULTS[aim.mutant.fault].early != early or not _applies(aim, call):
        return False
    # If the backend refuses the alteration, that must not pass for a check that noticed it.
    with contextlib.suppress(Exception):
        FAULTS[aim.mutant.fault].alter(*((call, aim) if early else (call,)))
    return True
