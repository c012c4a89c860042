"""Each mode's numbers, and the boards of Standard and Classic."""

from typing import NamedTuple

from bgc_engine.grid import Cell, ahead
from bgc_engine.rng import Rng
from bgc_engine.rules import Direction, Setup

from .board import SIZE, START, Board, Monster

STUN_TICKS = 30
MIDDLE = START[0]
ARCADE_MONSTERS = (6, 6, 7, 7, 7, 8, 8, 9, 8, 9, 9)
ARCADE_INTERVALS = (12, 12, 11, 11, 10, 10, 10, 10, 9, 9, 8)
"""These two are for levels 1 to 11, and later levels are as the last. A step in speed is the hardest."""


class Tuning(NamedTuple):
    """The numbers that a mode sets for one level."""

    monsters: int
    diggers: int
    interval: int
    """Ticks between a monster's moves."""
    chase: int
    """The percentage of a monster's moves that make for the player."""
    recharge: int
    opening_stun: int


def _standard(level: int) -> Tuning:
    monsters = 2 + min(level, 6)
    diggers = 0 if level < 3 else max(1, monsters // 4) if level < 5 else monsters // 2
    chase, recharge = (55, 80) if level < 3 else (70, 120)
    return Tuning(monsters, diggers, max(8, 12 - level), chase, recharge, STUN_TICKS)


def _classic(level: int) -> Tuning:
    monsters = 3 + min(level * 2, 8)
    return Tuning(monsters, monsters // 2, max(6, 12 - level), 70, 120, 0)


def _arcade(level: int) -> Tuning:
    """Give a level's numbers. Level 7 has those of level 6, as its layout, the Snail, is harder."""
    row = min(level, len(ARCADE_MONSTERS)) - 1
    return Tuning(ARCADE_MONSTERS[row], 0, ARCADE_INTERVALS[row], min(65 + 2 * level, 85), 45, 0)


def _first_arcade(level: int) -> Tuning:
    return _arcade(level)._replace(monsters=6 + min(level // 3, 3), interval=max(8, 13 - (level + 1) // 2))


TUNINGS = {"standard": _standard, "classic": _classic, "arcade": _arcade}


def tuning_of(setup: Setup, level: int) -> Tuning:
    """Give a level's numbers under the run's version of the rules. Version 2 smoothed Arcade's curve."""
    return (_first_arcade if (setup.mode, setup.version) == ("arcade", 1) else TUNINGS[setup.mode])(level)


def generate(seed: int, level: int, tuning: Tuning) -> Board:
    """Lay out a board. The same seed and level give the same dirt in Standard and Classic."""
    rng = Rng(seed, level)
    groups, apple_count = 4 + min(level, 3), 3 + min(level, 3)
    while True:
        tunnels = _tunnels(rng)
        cherries = _cherries(rng, groups, tunnels)
        apples = scatter_apples(rng, apple_count, tunnels | cherries, beside_shaft=True)
        if len(cherries) == 4 * groups and len(apples) == apple_count:
            return Board(tunnels, cherries, apples, _monsters(tuning))


def _monsters(tuning: Tuning) -> list[Monster]:
    """Line the monsters up from the top of the shaft outwards, so that the diggers start on the wings."""
    walkers = tuning.monsters - tuning.diggers
    return [
        Monster((MIDDLE + (index + 1) // 2 * (-1 if index % 2 else 1), 0), index >= walkers)
        for index in range(tuning.monsters)
    ]


def _tunnels(rng: Rng) -> set[Cell]:
    """Dig the monsters' row, the shaft, and on each side of it a gallery that may end in a bend."""
    tunnels = {(x, 0) for x in range(2, SIZE - 2)} | {(MIDDLE, y) for y in range(SIZE)}
    for side in Direction.LEFT, Direction.RIGHT:
        cell = MIDDLE, rng.between(4, 11)
        bend = rng.choice((Direction.UP, Direction.DOWN))
        for direction in [side] * rng.between(2, 5) + [bend] * rng.choice((0, 2)):
            cell = ahead(cell, direction)
            tunnels.add(cell)
    return tunnels


def _square(left: int, top: int, size: int) -> set[Cell]:
    return {(left + x, top + y) for x in range(size) for y in range(size)}


def _cherries(rng: Rng, groups: int, tunnels: set[Cell]) -> set[Cell]:
    """Place groups of four cherries, so that no two groups touch."""
    cherries: set[Cell] = set()
    taken = set(tunnels)
    for _ in range(60):
        x, y = rng.choice((0, 9)) + rng.below(5), rng.between(2, SIZE - 2)
        group = _square(x, y, 2)
        if taken.isdisjoint(group):
            cherries |= group
            taken |= _square(x - 1, y - 1, 4)
            if len(cherries) == 4 * groups:
                break
    return cherries


def scatter_apples(rng: Rng, count: int, taken: set[Cell], beside_shaft: bool) -> list[Cell]:
    """Place apples so that none walls a cherry in, or falls as one is picked.

    Each rests on plain dirt and touches no other. With `beside_shaft`, the first lies there, ready to be
    pushed in.
    """
    apples: list[Cell] = []
    for _ in range(60):
        x = MIDDLE + rng.choice((-1, 1)) if beside_shaft and not apples else rng.between(1, SIZE - 2)
        y = rng.between(2, 10)
        if taken.isdisjoint(((x, y), (x, y + 1))):
            apples.append((x, y))
            taken = taken | _square(x - 1, y - 1, 3)
            if len(apples) == count:
                break
    return apples
