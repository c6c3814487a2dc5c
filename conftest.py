"""What all tests share: one thread for torch, and a real browser for the site and the reports."""

import os
import shutil

import pytest

# Tests fork, and a child hangs in OpenMP if its parent has used it.
os.environ["OMP_NUM_THREADS"] = "1"

# Chromium must not call home: the tests need no network.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, since Playwright keeps an event loop running while it is open."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A new tab. An error in one of its scripts fails the test."""
    errors = []
    with browser.new_context() as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert not errors
