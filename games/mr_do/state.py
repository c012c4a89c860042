"""What a run holds, and the hooks by which a mode's parts add to the rules that all modes share."""

from typing import NamedTuple

from bgc_engine.language import tr_later
from bgc_engine.rng import Rng
from bgc_engine.rules import Event, Run

from .ball import Ball
from .board import Board
from .levels import Tuning

STEP_TICKS = 7


class Win(NamedTuple):
    """A way to clear a level."""

    name: str
    bonus: int


ALL_CHERRIES = Win(tr_later("All cherries"), 500)
ALL_MONSTERS = Win(tr_later("All monsters"), 1000)


class RunState(Run):
    """The side of a run that a part may read and change."""

    rng: Rng
    board: Board
    tuning: Tuning
    lives: int
    ball: Ball | None
    cooldown: int
    full_cooldown: int
    treat = 0
    """The ticks for which the bonus item will stay in the centre."""
    next_treat = 0
    win: Win | None
    """How the level has been cleared. A part that sets it clears the level in that tick."""

    def put_ball_away(self, ticks: int) -> None:
        self.ball = None
        self.cooldown = self.full_cooldown = ticks


class Part:
    """A rule that a mode can switch on. It is pickled with the run, so it keeps no reference to that."""

    def begin_run(self, game: RunState) -> None:
        """Called as a run starts, before there is a board."""

    def begin_level(self, game: RunState) -> None:
        """Called when a new board has been laid out."""

    def take_places(self, game: RunState) -> None:
        """Called before a level begins, or goes on after a lost life."""

    def tick(self, game: RunState, events: list[Event]) -> None:
        """Called once everything has moved. `events` holds this tick's events so far, and takes more."""

    def end_level(self, game: RunState) -> None:
        """Called when the cheering is over. Set `game.waiting` to hold the next level back for an answer."""
