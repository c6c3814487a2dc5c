"""The conformance cases as pytest items, whose ids are the case ids."""

from __future__ import annotations

import contextlib
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from tensordict_spec import EDITIONS, Case, Spec, SpecError, load

from ..backends import editions
from ..model.errors import CannotRun
from ..reports.scripts import SCRIPTS, save_scripts
from ..reports.terminal import failure_text, printable
from ..running.runner import DEFAULT_TIMEOUT, Runner
from .options import selected


class Suite:
    """The hooks of a conformance session. Workers start when they are first needed."""

    def __init__(self, config: pytest.Config) -> None:
        self._options = config.option
        self._stack = contextlib.ExitStack()

    @cached_property
    def spec(self) -> Spec:
        return load(self._options.tdspec_spec or ())

    @cached_property
    def runner(self) -> Runner:
        options = self._options
        runner = Runner(
            options.tdspec_backend or "reference",
            device=options.tdspec_device,
            timeout=options.tdspec_timeout or DEFAULT_TIMEOUT,
            edition=options.tdspec_edition,
        )
        self._stack.enter_context(runner)
        runner.edition  # noqa: B018  A backend that fails to load, or fits none, stops the session.
        runner.expect_deviations(self.spec, options.tdspec_deviations)
        return runner

    def _edition(self) -> str:
        """The edition whose profiles select the cases. Only a running backend tells its own."""
        if self._options.tdspec_edition is not None:
            return editions.known(self._options.tdspec_edition)
        return self.runner.edition if self._options.tdspec_profile else EDITIONS[-1]

    def pytest_collection(self, session: pytest.Session) -> bool:
        options, config = self._options, session.config
        patterns = [*(options.tdspec_select or ()), *(options.file_or_dir or ())]
        try:
            profiles, thorough = options.tdspec_profile, options.tdspec_thorough
            cases = selected(self.spec, patterns, profiles, thorough, self._edition())
        except (CannotRun, SpecError) as error:
            pytest.exit(printable(str(error)), 2)
        session.items = [
            CaseItem.from_parent(session, name=case.id, nodeid=case.id, case=case, suite=self)
            for case in cases
        ]
        for item in session.items:
            config.hook.pytest_itemcollected(item=item)
        result = pytest.CollectReport("", "passed", None, list(session.items))
        config.hook.pytest_collectreport(report=result)
        config.hook.pytest_collection_modifyitems(
            session=session, config=config, items=session.items
        )
        config.hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        return True

    def pytest_unconfigure(self) -> None:
        self._stack.close()


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, suite: Suite, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._case = case
        self._suite = suite

    def runtest(self) -> None:
        case = self._case
        try:
            runner = self._suite.runner
            result = runner.run_case(case)
        except (CannotRun, SpecError) as error:
            pytest.exit(printable(str(error)), 2)
        if result.status in ("skipped", "unsupported"):
            pytest.skip(printable(f"{result.status}: {result.message}"))
        if result.status == "xfail":
            pytest.xfail(printable(result.message.partition("\n")[0]))
        if result.status != "pass":
            ((_, result),) = save_scripts([(case, result)], runner.targets, SCRIPTS)
            pytest.fail(f"{result.status}\n{failure_text(case, result)}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        source = self._suite.spec.origins[self._case.entry].source
        return source.path, source.line - 1, self._case.id
