"""Installing the browsers and tools that this machine can have. What fails to install stops nothing."""

import shutil
import sys
from collections.abc import Sequence

from bgc_build.support.console import console, step
from bgc_build.support.errors import ToolError
from bgc_build.support.tools import run_tool
from tests.runner import programs
from tests.runner.programs import BROWSERS, CONDA_PACKAGES, DEBIAN_PACKAGES, SYSTEM_PROGRAMS


def install_browsers(engines: Sequence[str]) -> None:
    """Install the system's browsers where that needs no password, and otherwise Playwright's own."""
    install_programs([name for engine in engines for name in SYSTEM_PROGRAMS[engine]])
    for engine in engines:
        if not programs.has_system_browser(engine) and not programs.playwright_build(engine):
            command = [sys.executable, "-m", "playwright", "install", "--no-shell", engine]
            _try_to_install(f"Playwright's {BROWSERS[engine]}", command)


def install_programs(names: Sequence[str]) -> None:
    missing = [name for name in names if not programs.find(name) and programs.can_install(name)]
    if packages := " ".join(DEBIAN_PACKAGES[name] for name in missing if name in DEBIAN_PACKAGES):
        # One unreachable third-party source fails the update, but need not stop the install.
        script = f"apt-get update -q; DEBIAN_FRONTEND=noninteractive apt-get install -qy {packages}"
        _try_to_install(packages, ["sh", "-c", script])
    for name in missing:
        if name in CONDA_PACKAGES:
            prefix = programs.conda_prefix(name)
            shutil.rmtree(prefix, ignore_errors=True)
            _try_to_install(
                name, ["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", name]
            )


def _try_to_install(what: str, command: Sequence[str]) -> None:
    try:
        with step(f"Installing {what}"):
            run_tool(command, failure=f"{what} could not be installed, so this goes on without:")
    except (ToolError, OSError) as error:
        console.print(_summary(str(error)))


def _summary(report: str) -> str:
    """Shorten a report to its heading and the installer's last error, without the stack trace."""
    heading, *output = report.splitlines()
    errors = [line for line in output if line.lower().startswith(("e:", "error", "critical"))]
    return " ".join([heading, *(errors or output)[-1:]])
