"""The project's pytest plugin: which tests are left out, and a plain account of those that did not run."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import pytest

from tests.runner import bundled_games

SLOW_FIXTURES = {"chromium", "playwright", "display", "installation", "runtime", "site"}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--fast", action="store_true", help="only the tests that need no browser and no runtime")
    parser.addoption("--extended", action="store_true", help="only the slow tests that `test` leaves out")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: needs a browser or the runtime, or installs something")
    config.addinivalue_line(
        "markers",
        "extended(except_first=False): left out unless --extended is given or its file is named. "
        "With except_first, the test's first case is not left out.",
    )


class _NeedsRemovedGame(pytest.Module):
    """A test file that is skipped without being imported, which might fail."""

    def collect(self) -> NoReturn:
        pytest.skip("These files need all three of the games that come with BGC.", allow_module_level=True)


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    if not bundled_games.can_run(module_path):
        return _NeedsRemovedGame.from_parent(parent, path=module_path)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    for item in items:
        if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker("slow")
    extended = _extended_among(items)
    named = {(config.invocation_params.dir / argument.split("::")[0]).resolve() for argument in config.args}

    def is_selected(item: pytest.Item) -> bool:
        if config.getoption("extended"):
            return item in extended
        if config.getoption("fast"):
            return item not in extended and not item.get_closest_marker("slow")
        return item not in extended or item.path in named

    config.hook.pytest_deselected(items=[item for item in items if not is_selected(item)])
    items[:] = filter(is_selected, items)


def _extended_among(items: list[pytest.Item]) -> set[pytest.Item]:
    """Find the tests that belong to `test --extended`. All the others belong to `test`."""
    extended, seen = set(), set()
    for item in items:
        function = item.nodeid.partition("[")[0]
        marker = item.get_closest_marker("extended")
        if marker and (function in seen or not marker.kwargs.get("except_first")):
            extended.add(item)
        seen.add(function)
    return extended


@pytest.fixture(scope="session", autouse=True)
def no_downloads_when_fast(pytestconfig: pytest.Config) -> Iterator[None]:
    """Under `--fast`, skip a test at its first download. No fixture shows that a test calls the builder."""

    def skip(*_arguments: object, **_options: object) -> NoReturn:
        pytest.skip("--fast leaves out what needs the runtime.")

    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("fast"):
            patch.setattr("bgc_build.runtime.pygame_wheel", skip)
            patch.setattr("bgc_build.support.tools.cached_folder", skip)
        yield


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    reasons = Counter(report.longrepr[-1] for report in terminalreporter.stats.get("skipped", []))
    if reasons:
        terminalreporter.section("not run", yellow=True)
    for reason, count in reasons.items():
        terminalreporter.line(f"{count} skipped. {reason.removeprefix('Skipped: ')}")
