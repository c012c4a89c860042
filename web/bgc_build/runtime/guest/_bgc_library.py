"""Runs in the browser: fetches a part of the standard library when an import that nobody foresaw needs it."""

from __future__ import annotations

import sys
import zlib
from importlib.machinery import FileFinder, ModuleSpec, PathFinder
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Unpack = Callable[[str, Callable[[Any], bytes]], None]
    """Fetches the part with this role, decompresses it with this function, and writes its files.

    If the part cannot be had, it stops the interpreter. No exception reaches the game.
    """

# One line for each further part, in order: its role, then its modules.
INDEX = "/lib/library-parts.txt"
GZIP_WINDOW = 31
FONT = "font"
"""The one part that needs none of the others."""


def wait_for(role: str) -> None:
    """Let the page run until this part has come. A runner that can suspend its game replaces this."""


class AbsentPartFinder:
    """Fetches the part that holds a module, and those before it.

    It is last on sys.meta_path, so it hears only of absent modules.
    """

    def __init__(self, absent: dict[str, str], unpack: Unpack) -> None:
        self._absent = absent
        self._unpack = unpack

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        role = next((role for role, modules in self._absent.items() if f" {name} " in modules), None)
        if role is None:
            return None
        # A later part may hold some modules of a package whose `__init__` is in an earlier one.
        order = [each for each in self._absent if each != FONT]
        for needed in [role] if role == FONT else order[: order.index(role) + 1]:
            wait_for(needed)
            self._unpack(needed, _decompressed)
            del self._absent[needed]
        for finder in sys.path_importer_cache.values():
            if isinstance(finder, FileFinder):
                finder.invalidate_caches()
        return PathFinder.find_spec(name, path)


def _decompressed(download: Any) -> bytes:
    """Decompress a download, unless the server has had the browser do so already."""
    data: bytes = download.to_bytes()
    return zlib.decompress(data, GZIP_WINDOW) if data.startswith(b"\x1f\x8b") else data


def install(present: str, unpack: Unpack) -> None:
    with open(INDEX, "rb") as index:  # noqa: PTH123 (pathlib is slow to import)
        parts = [line.partition(" ") for line in index.read().decode().splitlines()]
    absent = {role: f" {modules} " for role, _, modules in parts if role not in present.split()}
    sys.meta_path.append(AbsentPartFinder(absent, unpack))
