"""A run together with its inputs, which can be moved to any tick."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ..rules import DIRECTIONS, Event, Input, Run, Setup

if TYPE_CHECKING:
    from ..game import Game

MOVES = 5
"""An input's code modulo this is its move."""
SEEK_SECONDS = 0.012
"""The share of a frame that a long seek may take."""


def pack(given: Input) -> int:
    """Encode an input as one small integer."""
    fire = MOVES if given.fire else 0
    pick = 0 if given.pick is None else 2 * MOVES * (given.pick + 1)
    return (given.move or 0) + fire + pick


@cache
def unpack(code: int) -> Input:
    pick, rest = divmod(code, 2 * MOVES)
    return Input((None, *DIRECTIONS)[rest % MOVES], rest >= MOVES, pick - 1 if pick else None)


class Session:
    """Steps a run, and records each input, so that the run can be shared, saved and rewound."""

    def __init__(self, game: Game[Any], setup: Setup, codes: Sequence[int] = (), stride: int = 0) -> None:
        """Start a run.

        With a `stride`, a snapshot is kept every so many ticks, so that `seek` can go backwards.
        """
        self.setup = setup
        self.run: Run = game.new_run(setup)
        self.codes = list(codes)
        self.tick = 0
        self.top_level = self.run.level
        self._stride = stride
        self._snapshots: dict[int, bytes] = {}

    @property
    def ranked_level(self) -> int:
        """The level that the run would end with."""
        return self.run.top_level or self.top_level

    @property
    def ended(self) -> bool:
        """Whether there is nothing more to play back."""
        return self.run.over or self.tick == len(self.codes)

    def step(self, given: Input) -> Sequence[Event]:
        """Play a new input. Whatever was recorded after this tick is dropped."""
        if self.tick < len(self.codes):
            del self.codes[self.tick :]
            self._snapshots = {tick: state for tick, state in self._snapshots.items() if tick <= self.tick}
        self.codes.append(pack(given))
        return self.play_back()

    def play_back(self) -> Sequence[Event]:
        """Play the next recorded input, and return its events."""
        if self._stride and self.tick % self._stride == 0 and self.tick not in self._snapshots:
            import pickle  # Only practice and replays need it, so a start does not pay for it.

            self._snapshots[self.tick] = pickle.dumps((vars(self.run), self.top_level))
        events = self.run.step(unpack(self.codes[self.tick]))
        self.tick += 1
        self.top_level = max(self.top_level, self.run.level)
        return events

    def seek(self, tick: int, seconds: float = float("inf")) -> bool:
        """Move towards `tick` for at most `seconds`, and return whether it got there."""
        nearest = max((known for known in self._snapshots if known <= tick), default=0)
        if tick < self.tick or nearest > self.tick:
            import pickle

            # The run keeps its identity, as views hold on to it.
            self.run.__dict__, self.top_level = pickle.loads(self._snapshots[nearest])
            self.tick = nearest
        deadline = time.monotonic() + seconds
        while self.tick < tick and not self.ended:
            self.play_back()
            if time.monotonic() > deadline:
                break
        return self.tick >= tick or self.ended

    def would_end(self, given: Input) -> bool:
        """Say whether an input would end the run, by trying it on a copy."""
        import pickle

        trial = object.__new__(type(self.run))
        trial.__dict__ = pickle.loads(pickle.dumps(vars(self.run)))
        trial.step(given)
        return trial.over

    def forget_before(self, tick: int) -> None:
        """Drop the snapshot that a rewind as far as `tick` no longer needs."""
        self._snapshots.pop(tick - tick % self._stride - self._stride, None)
