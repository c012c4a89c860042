"""The optional parts of pygame. Our wheel links each apart, so that only a game that uses it fetches it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Extra:
    """A WebAssembly module that pygame calls into."""

    name: str
    """A game with the feature of this name fetches it at the start. Any other does at its first call."""
    prefix: str
    """The names of the C functions that it supplies start with this."""

    @property
    def role(self) -> str:
        return f"{self.name}-wasm"

    @property
    def path(self) -> str:
        """Where it is in the wheel."""
        return f"pygame/extras/{self.name}.wasm"


EXTRAS = (
    Extra("images", "IMG_"),
    Extra("shaping", "hb_"),
    Extra("mp3", "mpg123_"),
    Extra("trackers", "ModPlug_"),
    Extra("sdl2", "PyInit_"),
)
