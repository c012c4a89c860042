"""Where a game runs. A host gives the engine frames and storage, and presents what comes back."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

if TYPE_CHECKING:
    import pygame

    from .._core.signals import Cue, Layout, Signal, State
    from ..menus import Menu, Stat
    from ..sound import Sound


class Config(NamedTuple):
    """What game.toml and the address say. `seed` and `mode` are as typed."""

    id: str
    size: Sequence[int]
    transpose: bool = False
    url: str = ""
    seed: str = ""
    mode: str = ""


class Frame(NamedTuple):
    """The time in milliseconds, and all that has happened since the last frame."""

    now: float
    signals: Sequence[Signal]


class Screen(NamedTuple):
    """All that a host should show and play after a frame, apart from the picture on its canvas."""

    state: State
    layout: Layout
    menu: Menu | None
    locked: bool
    """The menu ignores presses just now."""
    caption: str
    stats: Sequence[Stat]
    labels: Sequence[str]
    music: Sound | None
    cues: Sequence[tuple[Cue, Any]]
    drawn: bool
    sleep: float | None
    """Milliseconds until the next frame is wanted. None: not before the next signal."""

    @property
    def arrangement(self) -> tuple[State, Layout, Menu | None, bool, str]:
        """The parts of the screen that make a host lay out its page or window again when they change."""
        return self.state, self.layout, self.menu, self.locked, self.caption


def import_main(folder: str, package: str = "bgc_game") -> ModuleType:
    """Import a game's main.py, with its folder as a package, whatever the folder is called."""
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = [folder]
    return __import__(f"{package}.main", fromlist=["main"])


class Host:
    """What the engine needs of the place where it runs: a browser, a desktop window or a test."""

    active: ClassVar[Host | None] = None
    config: Config

    @staticmethod
    def current() -> Host:
        if Host.active is None:
            raise RuntimeError("Start this game with `bgc play` or `bgc dev`.")
        return Host.active

    async def next_frame(self) -> Frame | None:
        """Wait for the next frame. Return None once the player has closed the window."""
        raise NotImplementedError

    def canvas(self, size: tuple[int, int]) -> pygame.Surface:
        raise NotImplementedError

    def present(self, screen: Screen) -> None:
        raise NotImplementedError

    def read(self, key: str) -> str | None:
        raise NotImplementedError

    def write(self, key: str, value: str) -> None:
        raise NotImplementedError
