"""What a game's rules are made of. Nothing here knows of pygame, the clock or storage."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple, dataclass_transform

__all__ = ["DIRECTIONS", "TICKS_PER_SECOND", "Direction", "Event", "Input", "Run", "Setup"]

TICKS_PER_SECOND = 60


class Direction(IntEnum):
    """One of the four ways to move."""

    UP = 1
    RIGHT = 2
    DOWN = 3
    LEFT = 4

    def __init__(self, value: int) -> None:
        self.dx = (0, 1, 0, -1)[value - 1]
        self.dy = (-1, 0, 1, 0)[value - 1]

    @property
    def opposite(self) -> Direction:
        return DIRECTIONS[(self + 1) % 4]

    @property
    def transposed(self) -> Direction:
        """The same direction once x and y are swapped."""
        return DIRECTIONS[4 - self]


DIRECTIONS = tuple(Direction)


class Input(NamedTuple):
    """What the player does in one tick. `pick` is a target's index, or a choice made between levels."""

    move: Direction | None = None
    fire: bool = False
    pick: int | None = None


class Setup(NamedTuple):
    """Everything that decides a run, apart from its inputs."""

    seed: int
    mode: str
    level: int = 1
    version: int = 1


@cache
def _fields_of(kind: type) -> list[str]:
    """List an event class's fields. As in a dataclass, inherited fields come first."""
    annotations = (getattr(base, "__annotations__", ()) for base in reversed(kind.__mro__))
    return list(dict.fromkeys(name for names in annotations for name in names))


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened in a tick. A subclass lists its fields as a dataclass would.

    Real dataclasses compile code for each class, which a browser pays for at every start.
    """

    def __init__(self, *values: object, **named: object) -> None:
        kind: type = type(self)
        fields = _fields_of(kind)
        if len(values) > len(fields):
            raise TypeError(f"{kind.__name__} was given {len(values)} values, but its fields are {fields}.")
        for name in named:
            if name not in fields:
                raise TypeError(f"{kind.__name__} has no field {name!r}, only {fields}.")
            if fields.index(name) < len(values):
                raise TypeError(
                    f"{kind.__name__} was given two values for {name!r}. Its fields are {fields}."
                )
        vars(self).update(zip(fields, values, strict=False), **named)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Run:
    """The whole state of one run. The same `Setup` and inputs must always give the same run.

    Rewinding pickles the attributes, so they must be picklable and must not refer back to the run.
    """

    score: int = 0
    level: int = 1
    top_level: int = 0
    """The highest level that counts as reached, if that is not simply the highest `level` so far."""
    cleared: int = 0
    """How many times a level has been cleared."""
    started: bool = True
    """False while the clock waits for the first move."""
    waiting: bool = False
    """True while `Game.interlude` is shown. The next input is the player's `pick`."""
    over: bool = False

    def step(self, given: Input) -> Sequence[Event]:
        """Advance one tick. Replay links are untrusted, so any input must be survivable in any state."""
        raise NotImplementedError

    def takes_move(self) -> bool:
        """Say whether the next step reads `Input.move`. Until it does, the engine keeps a press waiting."""
        return True

    def can_move(self, direction: Direction) -> bool:
        """Say whether a way is open. Of the keys held, the newest one that leads somewhere wins."""
        return True

    def carries_on(self, direction: Direction) -> bool:
        """Say whether a flick should take another step that way by itself. It should stop at any choice."""
        return False
