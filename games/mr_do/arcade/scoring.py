"""Arcade's smaller parts: cherries in a row, diamonds, a ball that tires, and the summaries."""

from typing import NamedTuple

from bgc_engine.grid import Cell
from bgc_engine.language import tr_later
from bgc_engine.rules import TICKS_PER_SECOND, Event

from .. import events as ev
from ..state import STEP_TICKS, Part, RunState, Win
from .layouts import GROUP_SIZE

ROW_POINTS = 500
DIAMOND = Win(tr_later("Diamond"), 8000)
DIAMOND_PERCENT = 3
DIAMOND_TICKS = 8 * TICKS_PER_SECOND
TIRING_TICKS = 45
MAX_RETURN_TICKS = 5 * TICKS_PER_SECOND
LEVELS_PER_SUMMARY = 3


class CherryRows(Part):
    """A bonus for picking a whole group with no step onto anything else. Groups never touch."""

    row = 0

    def take_places(self, game: RunState) -> None:
        self.row = 0

    def tick(self, game: RunState, events: list[Event]) -> None:
        player = game.board.player
        if player.ticks_left == STEP_TICKS:
            self.row = self.row + 1 if ev.Picked(player.cell) in events else 0
            if self.row == GROUP_SIZE:
                game.score += ROW_POINTS
                events.append(ev.RowPicked(player.cell))


class Diamonds(Part):
    """Now and then a broken apple leaves a diamond for a while. Taking it clears the level."""

    cell: Cell | None = None
    ticks_left = 0

    def take_places(self, game: RunState) -> None:
        self.cell = None

    def tick(self, game: RunState, events: list[Event]) -> None:
        if self.cell == game.board.player.cell:
            self.cell, game.win = None, DIAMOND
        elif self.cell:
            self.ticks_left -= 1
            if not self.ticks_left:
                events.append(ev.DiamondGone(self.cell))
                self.cell = None
        else:
            broken = next((event.cell for event in events if isinstance(event, ev.Broke)), None)
            if broken and game.rng.chance(DIAMOND_PERCENT):
                self.cell, self.ticks_left = broken, DIAMOND_TICKS
                events.append(ev.DiamondShown(broken))


class TiringBall(Part):
    """Each throw, hit or miss, takes longer to come back than the last. The treat freshens the ball."""

    uses = 0

    def take_places(self, game: RunState) -> None:
        self.uses = 0

    def tick(self, game: RunState, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, ev.Missed) or (isinstance(event, ev.Killed) and not event.by_apple):
                game.put_ball_away(min(game.tuning.recharge + TIRING_TICKS * self.uses, MAX_RETURN_TICKS))
                self.uses += 1
            elif isinstance(event, ev.TreatTaken):
                self.uses, game.cooldown = 0, min(game.cooldown, 1)


class LevelResult(NamedTuple):
    """A line of a summary."""

    level: int
    how: str
    seconds: int
    points: int


class Summaries(Part):
    """Notes how each level went, and stops after every third to show it."""

    recent: tuple[LevelResult, ...] = ()

    def begin_level(self, game: RunState) -> None:
        self._ticks, self._score_before = 0, game.score

    def tick(self, game: RunState, events: list[Event]) -> None:
        self._ticks += 1

    def end_level(self, game: RunState) -> None:
        assert game.win
        seconds, points = self._ticks // TICKS_PER_SECOND, game.score - self._score_before
        result = LevelResult(game.level, game.win.name, seconds, points)
        self.recent = (*self.recent, result)[-LEVELS_PER_SUMMARY:]
        game.waiting = game.level % LEVELS_PER_SUMMARY == 0
