"""Finding the browsers and tools that the tests drive, and doing without those that are missing."""

import functools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import pytest

from bgc_build.support.cache import cache_root

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Even without a screen, each new window would spend a second of CPU on its address bar's pop-ups.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
]

BROWSERS = {"chromium": "Chromium", "firefox": "Firefox", "webkit": "WebKit"}
"""Each engine's name in Playwright, and in a message."""
SYSTEM_PROGRAMS = {
    "chromium": ("chromium",),
    "firefox": ("firefox", "geckodriver"),
    "webkit": ("WebKitWebDriver", "Xvfb"),
}
"""What it takes to drive each engine without Playwright's own build of it."""
DEBIAN_PACKAGES = {
    "chromium": "chromium",
    "firefox": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
CONDA_PACKAGES = ("geckodriver", "actionlint")

_USUAL_NAMES = {
    "chromium": (
        "chromium",
        "google-chrome",
        "chromium-browser",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ),
    "firefox": (
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ),
}
_LIST_PLAYWRIGHT_BUILDS = """
import json, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(json.dumps({engine: playwright[engine].executable_path for engine in sys.argv[1:]}))
"""


def conda_prefix(name: str) -> Path:
    return cache_root() / f"conda-{name}"


def find(name: str) -> str | None:
    """Find a program on the PATH, or where BGC_CHROMIUM and its like say that it is."""
    chosen = os.environ.get(f"BGC_{name.upper()}")
    conda = [str(conda_prefix(name) / folder) for folder in ("bin", "Library/bin")]
    path = os.pathsep.join([os.environ.get("PATH", ""), *conda])
    candidates = [chosen] if chosen else _USUAL_NAMES.get(name, (name,))
    return next(filter(None, (shutil.which(candidate, path=path) for candidate in candidates)), None)


@functools.cache
def _playwright_paths() -> dict[str, str]:
    # A process can run only one Playwright, and a test may have started it already.
    command = [sys.executable, "-c", _LIST_PLAYWRIGHT_BUILDS, *BROWSERS]
    paths: dict[str, str] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return paths


def playwright_build(engine: str) -> str | None:
    path = _playwright_paths()[engine]
    return path if Path(path).is_file() else None


def has_system_browser(engine: str) -> bool:
    return all(map(find, SYSTEM_PROGRAMS[engine]))


def can_install(name: str) -> bool:
    """Say whether a package manager here can install a program without asking for a password."""
    if name in CONDA_PACKAGES:
        return bool(shutil.which("micromamba"))
    return sys.platform == "linux" and os.geteuid() == 0 and bool(shutil.which("apt-get"))


def missing_program(name: str) -> str:
    package = DEBIAN_PACKAGES.get(name)
    source = f"Debian's package is {package}" if package else "With micromamba, `test` installs it"
    return f"{name} is not installed. {source}. If it is elsewhere, set BGC_{name.upper()} to its path."


def missing_browser(engine: str) -> str:
    causes = [missing_program(name) for name in SYSTEM_PROGRAMS[engine] if not find(name)]
    return f"{BROWSERS[engine]} could not run: Playwright's own build is not here, and {' '.join(causes)}"


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def do_without_browser(reason: str) -> NoReturn:
    """Skip the test. In CI, where nobody reads why, fail it."""
    if in_ci():
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(name: str) -> str:
    """Return the path of a program that a test needs. Without it the test is skipped, except in CI."""
    if found := find(name) or (name == "chromium" and playwright_build(name)):
        return found
    if name in BROWSERS:
        do_without_browser(missing_browser(name))
    # Xvfb, for one, cannot be had on Windows, in CI or out of it.
    if in_ci() and can_install(name):
        pytest.fail(missing_program(name), pytrace=False)
    pytest.skip(missing_program(name))
