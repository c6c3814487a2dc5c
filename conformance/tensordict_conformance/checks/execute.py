"""Runs one case."""

from __future__ import annotations

import contextlib
import itertools
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tensordict_spec import Case

from ..backends import Backend
from ..model.devices import device_for
from . import crossed, isolation, partial, prelude
from .doctests import execute, run_doctest
from .outcome import Stop, backend_frame, describe
from .redis_servers import refuse_default_port
from .signature import signature_fault


class Executor:
    """The state that a worker keeps between cases."""

    def __init__(self, backend: Backend, folder: Path) -> None:
        partial.adapt(backend)
        prelude.backend = backend
        self._device = isolation.usable_device(os.environ.get("TDSPEC_DEVICE"))
        self._folders = (folder / f"case-{number}" for number in itertools.count())
        self._folder = next(self._folders)
        self._globals = isolation.Globals()
        self._missing: dict[str, str | None] = {}

    def run(self, case: Case, rank: int, store: str) -> dict[str, Any]:
        reply: dict[str, Any] = {"status": "pass"}
        try:
            self._require(case)
            self._check(case, rank, store)
        except Stop as stop:
            reply = stop.reply
        except BaseException as error:
            reply = Stop("fail", describe(error), frame=backend_frame(error)).reply
        return reply | {"spent": not self._globals.restore()}

    def _require(self, case: Case) -> None:
        if "redis" in case.requirements:
            refuse_default_port()  # Also on a rank that starts no server.
        for name, probe in case.requirements.items():
            if name not in self._missing:
                try:
                    execute(probe, {})
                    self._missing[name] = None
                except Exception as error:
                    self._missing[name] = f"needs {name}: {error}"
            if reason := self._missing[name]:
                raise Stop("skipped", reason)

    @contextlib.contextmanager
    def _session(self, case: Case, rank: int, store: str) -> Iterator[dict[str, Any]]:
        """The namespace after the case's set-up."""
        if not self._folder.is_dir() or any(self._folder.iterdir()):
            self._folder = next(self._folders)
        with contextlib.ExitStack() as stack:
            namespace = stack.enter_context(isolation.fresh_session(self._folder))
            try:
                if device := device_for(case, self._device):
                    stack.enter_context(isolation.default_device(device))
                if case.ranks > 1:
                    stack.enter_context(isolation.process_group(store, rank, case.ranks))
                if case.type not in ("example", "doctest"):
                    namespace |= prelude.names_for(case.kind) | {"rank": rank}
                if case.type == "law":
                    from .laws import law_names

                    namespace |= law_names()
                if case.type == "crossed":
                    crossed.set_up(case, namespace)
                else:
                    execute(case.given, namespace)
            except Exception as error:
                if case.type == "crossed" and isinstance(error, ImportError):
                    # A name that the backend lacks fails its own entry's signature case.
                    raise Stop("unsupported", f"The situation cannot be built: {error}") from None
                raise Stop("error", f"In the set-up: {describe(error)}") from None
            yield namespace

    def _check(self, case: Case, rank: int, store: str) -> None:
        marked_rank = rank if case.ranks > 1 else None
        if case.control:
            with self._session(case, rank, f"{store}-control") as namespace:
                _check_control(case, namespace)
            self._globals.restore()
        with self._session(case, rank, store) as namespace:
            if case.type == "signature":
                if fault := signature_fault(case.paths, case.classes, case.signature):
                    raise Stop("fail", fault)
            elif case.type == "law":
                from .laws import run_laws  # hypothesis is slow to import.

                execute(case.code, namespace)
                run_laws()
            elif case.type == "crossed":
                crossed.run(case, namespace)
            elif case.type in ("raises", "warns"):
                _check_signal(case, namespace)
                run_doctest(case.after, namespace, marked_rank)
            else:
                run_doctest(case.code, namespace, marked_rank)


def _signals(case: Case, source: str, namespace: dict[str, Any]) -> list[BaseException]:
    """What `source` raises, in a `raises` case, or the warnings that it gives."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            execute(source, namespace)
        except Exception as error:
            if case.type == "raises":
                return [error]
            raise Stop("fail", source=source, actual=describe(error)) from None
    given = [warning.message for warning in caught] if case.type == "warns" else []
    return [message for message in given if isinstance(message, Warning)]


def _is_promised(case: Case, signal: BaseException, namespace: dict[str, Any]) -> bool:
    return all(isinstance(signal, eval(name, namespace)) for name in case.classes) and all(
        text in str(signal) for text in case.mentions
    )


def _check_control(case: Case, namespace: dict[str, Any]) -> None:
    for signal in _signals(case, case.control, namespace):
        if case.type == "raises" or _is_promised(case, signal, namespace):
            cause = "The control must go through."
            raise Stop("fail", cause, source=case.control, actual=describe(signal))


def _check_signal(case: Case, namespace: dict[str, Any]) -> None:
    signals = _signals(case, case.code, namespace)
    if not any(_is_promised(case, signal, namespace) for signal in signals):
        expected = " and ".join(case.classes)
        expected += "".join(f", mentioning {text!r}" for text in case.mentions)
        nothing = "(no error)" if case.type == "raises" else "(no warning)"
        actual = "\n".join(map(describe, signals)) or nothing
        raise Stop("fail", source=case.code, expected=expected, actual=actual)
