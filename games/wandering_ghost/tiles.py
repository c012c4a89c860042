"""Sets of tiles as the bits of one integer.

A room is searched hundreds of times while it is made. This way a search grows by a whole ring in four
shifts, which keeps a browser from stalling, and a set has the same order on every platform.
"""

from collections.abc import Iterator

from bgc_engine.grid import Cell

Tiles = int

ROW = 26
"""Wider than any room by the reach of the light, so that nothing wraps round."""
SIGHT_SQUARED = 10
_REACH = 3
_DISC = sum(
    1 << (y + _REACH) * ROW + x + _REACH
    for y in range(-_REACH, _REACH + 1)
    for x in range(-_REACH, _REACH + 1)
    if x * x + y * y <= SIGHT_SQUARED
)


def tile(cell: Cell) -> Tiles:
    return 1 << cell[1] * ROW + cell[0]


def cell_of(one: Tiles) -> Cell:
    y, x = divmod(one.bit_length() - 1, ROW)
    return x, y


def each(tiles: Tiles) -> Iterator[Tiles]:
    while tiles:
        one = tiles & -tiles
        yield one
        tiles ^= one


def around(tiles: Tiles, stride: int = 1) -> Tiles:
    """Return whatever lies `stride` tiles up, down, left or right of any of `tiles`."""
    return tiles << stride | tiles >> stride | tiles << stride * ROW | tiles >> stride * ROW


def square(centre: Tiles) -> Tiles:
    """Return the tile and the eight around it."""
    row = centre | centre << 1 | centre >> 1
    return row | row << ROW | row >> ROW


def lit_from(one: Tiles) -> Tiles:
    """Return the tiles that the ghost's light shows from one tile."""
    return _DISC << one.bit_length() - 1 >> _REACH * ROW + _REACH


def reachable(start: Tiles, passable: Tiles, stride: int = 1) -> Tiles:
    while (grown := start | around(start, stride) & passable) != start:
        start = grown
    return start


def step_towards(here: Tiles, goals: Tiles, passable: Tiles) -> Tiles:
    """Return the first tile of a shortest way to the nearest goal, or 0 if there is no way."""
    beside = around(here)
    reached = goals & passable
    while not (steps := reached & beside):
        grown = reached | around(reached) & passable
        if grown == reached:
            return 0
        reached = grown
    return steps & -steps
