"""Runs in the browser: spares a returning player the compiling of a game's source."""

from __future__ import annotations

import _imp
import marshal
import sys
from importlib.machinery import SourceFileLoader
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable


def install(kept: Any = None) -> Callable[[], bytes | None]:
    """Use what an earlier visit kept. Gives the function that says what to keep now, if that differs.

    Code is looked up by its source and the interpreter's version, so none can be out of date.
    """
    try:
        known = dict(marshal.loads(kept.to_bytes())) if kept else {}
    except (EOFError, ValueError, TypeError):
        known = {}
    used = {}
    compile_source: Any = SourceFileLoader.source_to_code

    def source_to_code(loader: SourceFileLoader, data: bytes, path: str, **options: Any) -> Any:
        if options or not isinstance(data, bytes):
            return compile_source(loader, data, path, **options)
        key = _imp.source_hash(0, f"{sys.version} {path} ".encode() + data)
        used[key] = known.get(key) or compile_source(loader, data, path)
        return used[key]

    SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment,method-assign]
    return lambda: None if used.keys() <= known.keys() else marshal.dumps(used)
