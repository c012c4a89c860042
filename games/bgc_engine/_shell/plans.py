"""The kinds of run, and deciding the seed and the mode of the next one."""

import os
import time
import zlib
from enum import Enum
from typing import Any, NamedTuple

from .._core.replay import MAX_SEED, Replay
from .._hosts import Config
from ..game import Game, Mode
from ..language import tr, tr_in, tr_later
from ..rules import Setup


class RunKind(Enum):
    """Why a run was started. The value is what the player is told of it."""

    RANKED = ""
    """Its seed is one that nobody chose. No other kind sets records."""
    CHOSEN_SEED = tr_later("Chosen seed")
    DAILY = tr_later("Daily")
    CHALLENGE = tr_later("Challenge")
    PRACTICE = tr_later("Practice")


class RunPlan(NamedTuple):
    """All that is decided about a run before it starts."""

    kind: RunKind
    setup: Setup
    day: str = ""
    """The UTC date of a daily run."""
    speed: float = 1
    rival: Replay | None = None

    @property
    def practice(self) -> bool:
        """Whether the run is practice.

        A challenge to a practice run is too, as it may start at a late level.
        """
        return self.kind is RunKind.PRACTICE or bool(self.rival and self.rival.practice)

    @property
    def kind_name(self) -> str:
        return tr((RunKind.PRACTICE if self.practice else self.kind).value)


def utc_day(days_ago: int = 0) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(time.time() - days_ago * 86_400))


def default_mode_of(game: Game[Any]) -> Mode:
    return next((mode for mode in game.modes if mode.id == game.default_mode), game.modes[0])


class Planner:
    """Makes plans from what the address asks for and the mode that the player has chosen."""

    def __init__(self, game: Game[Any], config: Config, preferred_mode: str) -> None:
        self._game, self._game_id = game, config.id
        self.modes = {mode.id: mode for mode in game.modes}
        self.default_mode = default_mode_of(game)
        self.mode = self.modes.get(config.mode.lower() or preferred_mode, self.default_mode)
        seed = config.seed
        valid = seed.isascii() and seed.isdigit() and len(seed) < 11 and int(seed) <= MAX_SEED
        self.seed = int(seed) if valid else None
        self.warning = ""
        """What is wrong with the address, for the title screen."""
        if seed and not valid:
            self.warning = tr(
                "A seed is a whole number from 0 to {most}, so this one is ignored.", most=MAX_SEED
            )
        if config.mode and config.mode.lower() not in self.modes:
            self.warning = tr("There is no mode called {mode}. Choose one below.", mode=config.mode[:20])

    def setup(self, seed: int | None, mode: Mode | None = None, level: int = 1) -> Setup:
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        return Setup(seed, (mode or self.mode).id, level, self._game.rules_version)

    def ordinary(self) -> RunPlan:
        return RunPlan(RunKind.RANKED if self.seed is None else RunKind.CHOSEN_SEED, self.setup(self.seed))

    def daily(self) -> RunPlan:
        day = utc_day()
        seed = zlib.crc32(f"{self._game_id} {day}".encode())
        return RunPlan(RunKind.DAILY, self.setup(seed, self.default_mode), day)

    def again(self, plan: RunPlan) -> RunPlan:
        """Plan another run of the same kind and mode. After midnight, a daily run is the new day's."""
        if plan.kind is RunKind.DAILY:
            return self.daily()
        if plan.kind is RunKind.CHALLENGE:
            return plan
        # A saved run is ranked even under an address with a seed, so the next one takes a new seed too.
        seed = None if plan.kind is RunKind.RANKED else self.seed
        return plan._replace(setup=self.setup(seed, self.modes[plan.setup.mode], plan.setup.level))

    def describe(self, mode_id: str, kind: str = "") -> str:
        """Name a mode and a kind of run, as in "Classic, Practice". A game's only mode is left out."""
        mode = self.modes[mode_id].label if len(self.modes) > 1 else ""
        return tr_in("between the items of a list", ", ").join(filter(None, (mode, kind)))
