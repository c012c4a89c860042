"""What every test shares: no real window or sound, seeded property tests, and the browsers."""

import os

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.browser.other_browsers import new_tab
from tests.runner.programs import CHROMIUM_FLAGS, program

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
# A build in a workflow will not write a game's id down, and the tests must be the same there.
os.environ.pop("GITHUB_ACTIONS", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def playwright():
    """The one Playwright of a test process: a second could not start beside it."""
    with sync_playwright() as playwright:
        yield playwright


class Relaunching:
    """A browser that many tests share. It starts again if it has died, so that only one of them fails."""

    def __init__(self, launch):
        self._launch = launch
        self._browser = launch()

    def __getattr__(self, name):
        if not self._browser.is_connected():
            self._browser = self._launch()
        return getattr(self._browser, name)


@pytest.fixture(scope="session")
def chromium(playwright):
    # Most pages here close before optimising their WebAssembly could pay, so only the hottest code is.
    flags = [*CHROMIUM_FLAGS, "--js-flags=--wasm-tiering-budget=2000000000"]
    return Relaunching(lambda: playwright.chromium.launch(executable_path=program("chromium"), args=flags))


@pytest.fixture(params=["firefox", "webkit"])
def other_browser(request, playwright):
    """A tab in a browser that no other test uses, so that a crash fails only this one."""
    with new_tab(request.param, playwright) as tab:
        yield tab


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def shared_other_browser(request, playwright):
    """One tab for a whole module, which saves a browser's start. Its storage lasts from test to test."""
    with new_tab(request.param, playwright) as tab:
        yield tab
