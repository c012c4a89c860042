"""What a game gives the engine, and what the engine lends it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from .language import tr_later

if TYPE_CHECKING:
    import pygame

    from .menus import Button, Item, Menu, Stat
    from .records import Records
    from .rules import Event, Input, Run, Setup
    from .sound import Sound

__all__ = ["Game", "Medal", "Mode", "Shell", "Stage", "Target", "View"]

_R = TypeVar("_R", bound="Run")


class Mode(NamedTuple):
    """A way to play, with a record of its own.

    `id` is what `?mode=`, replay links and storage keys use, so it must never change.
    """

    id: str
    label: str
    blurb: str = ""


class Medal(NamedTuple):
    """A feat that is won once and kept: by an `event` of that class, if `when(event, run)` holds.

    `id` is what storage uses, so it must never change. `how` tells the player what to do.
    """

    id: str
    name: str
    how: str
    event: type[Event]
    when: Callable[[Any, Any], object] = lambda event, run: True


class Target(NamedTuple):
    """A real button over the canvas. Pressing it, or one of its `KeyboardEvent.code`s, is a `pick`."""

    label: str
    rect: tuple[int, int, int, int]
    keys: Sequence[str] = ()


class Stage(Protocol):
    """A view's way out to the player."""

    record: int
    """The high score of the mode being played."""
    calm: bool
    """The player asks for reduced motion: no shaking, no decorative movement."""
    upright: bool
    """The canvas is transposed for an upright phone. Only with `transpose = true` in game.toml."""
    small_screen: bool
    """The game is on a phone, or in a frame of that size."""
    rival: Run | None
    """In a challenge, the rival's run at the same moment."""

    def play(self, sound: Sound, semitones: int = 0, pan: float = 0) -> None:
        """Play a sound, raised by `semitones`. `pan` runs from -1, the left ear alone, to 1, the right."""

    def say(self, text: str) -> None:
        """Announce `text` to a screen reader."""


class Shell(Protocol):
    """What a game's own menus can do."""

    @property
    def records(self) -> Records: ...

    @property
    def mode(self) -> Mode: ...

    def show(self, build: Callable[[], Menu]) -> None:
        """Open a menu over the present one. It is built again after each press."""

    def back(self) -> None:
        """Close the menu that was opened last."""

    def choose(self, pick: int) -> None:
        """Answer an interlude, or act from the pause menu: the run's next input is this pick."""


class View:
    """Turns one run into pictures, sound and words. It never changes the run."""

    def tick(self, events: Sequence[Event]) -> None:
        """Follow one step of the rules. Ticks go on for a moment, without events, under a result screen."""

    def reset(self) -> None:
        """Drop any animations, because the run has jumped in time. A rewind calls this every frame."""

    def draw(self, surface: pygame.Surface) -> None:
        raise NotImplementedError

    def canvas_size(self) -> tuple[int, int] | None:
        """Return the size of the surface to draw on, or None for game.toml's.

        A smaller one is shown larger.
        """
        return None

    def stats(self) -> Sequence[Stat]:
        return ()

    def labels(self) -> Sequence[str]:
        """Return what a screen reader should call each of `Game.targets` just now."""
        return ()

    def music(self) -> Sound | None:
        return None


class Game(Generic[_R]):
    """Tells the engine how to make a game's runs and views, and which of its services the game wants."""

    modes: Sequence[Mode] = (Mode("standard", "Standard"),)
    default_mode: str = ""
    """The first mode, if empty."""
    mode_label: str = tr_later("Mode")
    rules_version: int = 1
    """Raise it with any change to the rules, and keep the old ones for `Setup.version`."""
    medals: Sequence[Medal] = ()
    cast: Sequence[tuple[str, str]] = ()
    """Names and sprite art, for the title screen."""
    targets: Sequence[Target] = ()
    """A game with targets is played by pressing them; any other by moving."""
    fire_label: str = ""
    """The name on the fire button, if the game has one."""
    pausable: bool = True
    """If not, the clock follows real time, even in a hidden tab."""
    has_levels: bool = False
    """Practice then offers any level reached, and rewinding."""
    saves: bool = False
    """The run is saved whenever play stops, and can be continued from the title screen."""
    restart_on_move: bool = False
    """A movement key on the result screen plays again."""

    def new_run(self, setup: Setup) -> _R:
        raise NotImplementedError

    def new_view(self, run: _R, stage: Stage) -> View:
        raise NotImplementedError

    def new_bot(self, seed: int) -> Callable[[_R], Input] | None:
        """Make a bot for the title screen's demo and the poster.

        It is asked once a tick, and in interludes.
        """
        return None

    def draw_poster(self, surface: pygame.Surface, stage: Stage) -> bool:
        """Draw the game's picture and return True. Otherwise it is a moment of the bot's play."""
        return False

    def interlude(self, run: _R, shell: Shell) -> Menu:
        """Return the menu to show while `run.waiting`."""
        raise NotImplementedError

    def pause_buttons(self, run: _R, shell: Shell) -> Sequence[Button]:
        """Return more buttons for the pause menu."""
        return ()

    def summary(self, run: _R) -> Sequence[Item]:
        """Return more lines for the result screen."""
        return ()

    def result_items(self, run: _R, shell: Shell, ranked: bool) -> Sequence[Item]:
        """Return more items for the foot of the result screen.

        `ranked` says whether the run counted for records.
        """
        return ()

    def finished(self, run: _R, shell: Shell) -> None:
        """Handle the end of a run that counts for records. A menu shown now lies over the result screen."""

    def settings(self, shell: Shell) -> Sequence[Button]:
        """Return more buttons for the Settings menu."""
        return ()
