"""The pygame-ce wheel for WebAssembly: downloaded, named by the user, or compiled here."""

import os
from pathlib import Path

from ...support.console import console
from ...support.errors import UserError
from .. import compiler, download
from . import source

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
    if source.is_cached():
        return source.wheel()
    if compiler.what_is_missing():
        return download.wheel(download.official_address())
    try:
        return download.wheel(download.official_address(), TIMEOUT_BEFORE_COMPILING_SECONDS)
    except download.DownloadError as error:
        console.print(f"{error.cause} Compiling it instead.")
        return source.wheel()
