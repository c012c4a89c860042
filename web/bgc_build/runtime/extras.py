"""The optional parts of pygame. Our wheel links each apart, so that only a game that uses it fetches it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..support.files import sources


@dataclass(frozen=True)
class Extra:
    """A WebAssembly module that pygame calls into.

    `code` and `suffixes` only decide whether it is fetched at the start. If they miss a use, it is fetched
    at the first call.
    """

    name: str
    prefix: str
    """The names of the C functions that it supplies start with this."""
    code: bytes | None = None
    """A pattern that matches Python code that uses it."""
    suffixes: tuple[str, ...] = ()
    """The endings of the files that it reads."""

    @property
    def role(self) -> str:
        return f"{self.name}-wasm"

    @property
    def path(self) -> str:
        """Where it is in the wheel."""
        return f"pygame/extras/{self.name}.wasm"

    def is_used_by(self, files: Mapping[str, bytes]) -> bool:
        if any(path.lower().endswith(self.suffixes) for path in files):
            return True
        return self.code is not None and any(re.search(self.code, source) for source in sources(files))


EXTRAS = (
    Extra("images", "IMG_", rb"\bimage\.(load|save)|pygame\.image import"),
    Extra("shaping", "hb_", rb"\b(Sys)?Font\("),
    Extra("mp3", "mpg123_", suffixes=(".mp3",)),
    Extra("trackers", "ModPlug_", suffixes=(".mod", ".xm", ".s3m", ".it")),
    Extra("sdl2", "PyInit_", rb"\b_sdl2\b"),
)
