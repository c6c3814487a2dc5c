"""The pytest plugin. Every pytest run loads this module, so it imports the rest only if asked."""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("tdspec", "TensorDict conformance").addoption
    add("--tdspec", action="store_true", help="Run the conformance cases in place of the tests.")
    add("--tdspec-backend", metavar="B", help="The backend to run them on. Implies --tdspec.")
    add("--tdspec-select", metavar="GLOB", action="append", help="As `tdspec run --select`.")
    add("--tdspec-profile", metavar="P", action="append", help="As `tdspec run --profile`.")
    add("--tdspec-edition", metavar="E", help="As `tdspec run --edition`.")
    add("--tdspec-thorough", action="store_true", help="As `tdspec run --thorough`.")
    add("--tdspec-spec", metavar="PATH", action="append", help="As `tdspec run --spec`.")
    add("--tdspec-deviations", metavar="FILE", type=Path, help="As `tdspec run --deviations`.")
    add("--tdspec-device", metavar="DEVICE", help="As `tdspec run --device`.")
    add("--tdspec-timeout", metavar="SECONDS", type=float, help="As `tdspec run --timeout`.")


def pytest_configure(config: pytest.Config) -> None:
    if any(value for name, value in vars(config.option).items() if name.startswith("tdspec")):
        from .commands.pytest_cases import Suite

        config.pluginmanager.register(Suite(config), "tdspec-suite")
