"""The encoding of a text file that a game opens without naming one."""

import builtins
import functools
import io
from collections.abc import Callable
from typing import Any

from ..patching import replace
from .paths import BuiltIn

DEFAULT = "locale"


def install(encoding: str, on_read: Callable[[Any], object] | None = None) -> None:
    """Have `open` use this encoding. `on_read` hears of each file that is read in it."""
    real_open: Any = io.open

    def open_text(
        file: Any, mode: str = "r", buffering: int = -1, encoding: str | None = None, *rest: Any, **named: Any
    ) -> Any:
        if "b" not in mode and encoding in (None, DEFAULT):
            encoding = default
            if on_read and "r" in mode and not (any(rest[:1]) or named.get("errors")):
                on_read(file)
        return real_open(file, mode, buffering, encoding, *rest, **named)

    default, wrapper = encoding, functools.update_wrapper(BuiltIn(open_text), real_open)
    # pathlib asks this before it calls `open`, and would otherwise name UTF-8 there.
    replace(io, open=wrapper, text_encoding=lambda given, _level=2: given or DEFAULT)
    replace(builtins, open=wrapper)
