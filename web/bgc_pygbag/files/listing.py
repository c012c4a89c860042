"""Folders as Windows lists them: in the order of their names, with no regard to capitals or to the
slashes.
"""

import glob
import os
from collections.abc import Iterator
from typing import Any, Self

from ..patching import replace


class _SortedEntries:
    """What `os.scandir` gives: an iterator that is also a context manager."""

    def __init__(self, entries: Any) -> None:
        with entries:
            self._entries = iter(sorted(entries, key=lambda entry: entry.name.upper()))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        return next(self._entries)

    def close(self, *_: object) -> None:
        """Do nothing, as the folder has been read whole."""

    __enter__, __exit__ = __iter__, close


def install() -> None:
    listdir, scandir, iglob = os.listdir, os.scandir, glob.iglob

    def forgiving_iglob(pattern: Any, *args: Any, **kwargs: Any) -> Iterator[Any]:
        if not (isinstance(pattern, str) and "\\" in pattern):
            return iglob(pattern, *args, **kwargs)
        # A game that writes backslashes may split the names at them.
        return (path.replace("/", "\\") for path in iglob(pattern.replace("\\", "/"), *args, **kwargs))

    replace(
        os, listdir=lambda *args, **kwargs: sorted(listdir(*args, **kwargs), key=lambda name: name.upper())
    )
    replace(os, scandir=lambda *args, **kwargs: _SortedEntries(scandir(*args, **kwargs)))
    replace(glob, iglob=forgiving_iglob)
    # pathlib keeps a reference of its own.
    if globber := getattr(glob, "_StringGlobber", None):
        replace(globber, scandir=staticmethod(os.scandir))
