"""Paths as Windows reads them: capitals do not matter, and a backslash separates folders."""

import builtins
import functools
import io
import os
import unicodedata
from collections.abc import Callable
from typing import Any, Literal

import pygame.sysfont

from ..patching import replace

FONT_SUFFIXES = ("ttf", "ttc", "otf")
PATH_KEYWORDS = ("path", "file", "filename", "src", "dst")
ONE_PATH = (
    "stat",
    "lstat",
    "access",
    "listdir",
    "scandir",
    "chdir",
    "mkdir",
    "rmdir",
    "remove",
    "unlink",
)

Use = Literal["file", "media", "music"]
"""How a function reads: a file's very bytes, a picture or a sound, or music as it plays."""

system_files: dict[str, str] = {}
"""The stand-in for each of the system's font files, by its stem in small letters and digits."""
_access, _listdir = os.access, os.listdir


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _entry_like(name: str, folder: str) -> str:
    """The folder's own spelling of `name`, or `name` itself if it is to be a new file."""
    try:
        entries = _listdir(folder or ".")
    except OSError:
        return name
    if name in entries:
        return name
    wanted = _folded(name)
    return min((entry for entry in entries if _folded(entry) == wanted), default=name)


def real_path(path: Any) -> Any:
    """The path of the file that Windows would find. A path that is right, or is no text, stays as it is."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or "\0" in text or _access(text, os.F_OK):
        return path
    found: list[str] = []
    for name in text.replace("\\", "/").split("/"):
        found.append(_entry_like(name, "/".join([*found, ""])))
    real = "/".join(found)
    stem, _, suffix = found[-1].lower().rpartition(".")
    if suffix in FONT_SUFFIXES and not _access(real, os.F_OK):
        real = system_files.get("".join(filter(str.isalnum, stem)), real)
    return path if real == text else real


def to_read(path: Any, use: Use) -> Any:
    """Give what to read for a path. For a large game, streamed.py replaces this."""
    return path


def _forgiving(function: Callable[..., Any], *positions: int, use: Use | None = None) -> Callable[..., Any]:
    """`positions` are those of its arguments that are paths."""

    def found(path: Any) -> Any:
        return to_read(real_path(path), use) if use else real_path(path)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        # A path beside a folder's descriptor is not relative to the working folder.
        if kwargs.get("dir_fd") is None:
            args = tuple(found(arg) if at in positions else arg for at, arg in enumerate(args))
            kwargs |= {name: found(kwargs[name]) for name in PATH_KEYWORDS if name in kwargs}
        return function(*args, **kwargs)

    return call


class BuiltIn(functools.partial[Any]):
    """Like the C function that it replaces, this does not become a method when a class keeps it."""

    def __get__(self, instance: object, owner: object = None) -> "BuiltIn":
        return self


def _forgive_functions(
    module: object, names: tuple[str, ...], *positions: int, use: Use | None = None
) -> None:
    for name in names:
        function = getattr(module, name)
        forgiving = BuiltIn(_forgiving(function, *positions, use=use))
        setattr(module, name, functools.update_wrapper(forgiving, function))


def _forgiving_class(base: Any, use: Use) -> type:
    members = {"__init__": _forgiving(base.__init__, 1, use=use), "__module__": base.__module__}
    return type(base.__name__, (base,), members)


def install() -> None:
    """pygame's loaders open their files in C, so each needs this as well as Python's own functions do."""
    _forgive_functions(io, ("open",), 0, use="file")
    replace(builtins, open=io.open)
    _forgive_functions(os, ("open",), 0, use="file")
    _forgive_functions(os, ONE_PATH, 0)
    _forgive_functions(os, ("rename", "replace"), 0, 1)
    _forgive_functions(pygame.image, ("load", "load_extended"), 0, use="media")
    _forgive_functions(pygame.image, ("load_basic", "load_sized_svg"), 0, use="file")
    _forgive_functions(pygame.image, ("save", "save_extended"), 1)
    _forgive_functions(pygame.mixer.music, ("load", "queue"), 0, use="music")
    replace(pygame.mixer, Sound=_forgiving_class(pygame.mixer.Sound, "media"))
    replace(pygame.font, Font=_forgiving_class(pygame.font.Font, "file"))
    replace(pygame.sysfont, Font=pygame.font.Font)
    replace(pygame, Sound=pygame.mixer.Sound, Font=pygame.font.Font)
