"""Running uv, which resolves and installs packages."""

import os
import sys
from pathlib import Path

from uv import find_uv_bin

from .cache import cache_root
from .tools import run_tool

# With no compiler, a package whose C code is optional builds as pure Python, and any other fails at once.
NO_COMPILER = {"CC": "false", "CXX": "false"}
OPTIONS = ("--no-python-downloads", "--color=never", "--quiet")


def uv_pip(*arguments: str | Path, failure: str) -> None:
    """Run `uv pip`. Its own variables and the user's uv.toml apply, so UV_DEFAULT_INDEX names a mirror."""
    env = {"UV_CACHE_DIR": str(cache_root() / "uv"), "UV_SYSTEM_CERTS": "1"} | os.environ | NO_COMPILER
    command: list[str | Path] = [find_uv_bin(), "pip", *arguments, "--python", sys.executable, *OPTIONS]
    # In the working folder, uv would take up the settings of whatever project is there.
    run_tool(command, cwd=cache_root(), env=env, failure=failure)
