"""The pygame-ce wheel for WebAssembly: downloaded, named by the user, or compiled here."""

import os
from pathlib import Path

from ...support.console import console
from ...support.errors import UserError
from .. import compiler, download
from . import release, source

TIMEOUT_BEFORE_COMPILING_SECONDS = 5


def pygame_wheel() -> Path:
    """Give the untrimmed wheel, from where BGC_PYGAME says."""
    choice = os.environ.get("BGC_PYGAME") or "auto"
    if choice == "auto":
        return _cached_downloaded_or_compiled()
    if choice == "official":
        return download.wheel(download.official_address())
    if choice == "source":
        return source.wheel()
    if choice.startswith(("https://", "http://")):
        return download.wheel(choice)
    if not choice.endswith(".whl"):
        raise UserError(
            f"BGC_PYGAME is {choice!r}. Set it to auto, official or source, or to the path or address of a "
            ".whl file, or leave it unset."
        )
    path = Path(choice).expanduser().resolve()
    if not path.is_file():
        raise UserError(f"BGC_PYGAME names {path}, and there is no such file. Correct it, or leave it unset.")
    return path


def _cached_downloaded_or_compiled() -> Path:
    """Give our own wheel, however it can be had.

    Pyodide's is many times slower, so it is never the default.
    """
    if source.is_cached():
        return source.wheel()
    missing, address = compiler.what_is_missing(), release.address()
    cause = (
        "This copy of BGC did not come from GitHub, so it cannot know where pygame-ce's wheel is published."
    )
    if address:
        try:
            return download.wheel(
                address, download.TIMEOUT_SECONDS if missing else TIMEOUT_BEFORE_COMPILING_SECONDS
            )
        except download.DownloadError as error:
            cause = error.cause
    if missing:
        raise UserError(
            f"{cause} Compiling it needs {missing}. Otherwise fetch the wheel some other way and set "
            f"BGC_PYGAME "
            "to its path, or set BGC_PYGAME=official to take Pyodide's, which draws more slowly."
        )
    console.print(f"{cause} Compiling it instead.")
    return source.wheel()
