"""How walkers and diggers find their way."""

from functools import lru_cache

from bgc_engine.grid import Cell, flood, heading, neighbours
from bgc_engine.rng import Rng

from .board import Board, Monster, field
from .levels import Tuning


def send_home(board: Board, interval: int) -> None:
    """Put the monsters back where they started.

    Walkers move in one half of the interval and diggers in the other, so that no tick makes both maps.
    """
    half = interval // 2
    board.monsters = [
        Monster(monster.home, monster.digs) for monster in board.monsters if not monster.visitor
    ]
    for index, monster in enumerate(board.monsters):
        monster.wait = 1 + index % half + half * monster.digs


class _Map:
    """Steps from the player, counted only as far out as a monster has asked."""

    def __init__(self, player: Cell, passable: frozenset[Cell]) -> None:
        self._steps: dict[Cell, int] = {}
        self._flood = flood([player], passable, self._steps)

    def as_far_as(self, cell: Cell) -> dict[Cell, int]:
        """Extend the map until it holds `cell`, if there is a way, and return it."""
        while cell not in self._steps and next(self._flood, None):
            pass
        return self._steps


# The maps are kept out of the run, so that a rewind has nothing to copy and nothing to invalidate.
@lru_cache(4)
def _walkers_map(player: Cell, tunnels: frozenset[Cell], apples: tuple[Cell, ...]) -> _Map:
    return _Map(player, tunnels.difference(apples))


@lru_cache(4)
def _diggers_map(player: Cell, cherries: frozenset[Cell], obstacles: tuple[Cell, ...]) -> _Map:
    return _Map(player, field().difference(cherries, obstacles))


def steps_by_tunnel(board: Board, cell: Cell) -> int | None:
    """Count the steps from `cell` to the player through the tunnels, or return None if there is no way."""
    return _walkers_map(board.player.cell, board.tunnels, tuple(board.apples)).as_far_as(cell).get(cell)


def _choices(board: Board, monster: Monster, chasing: bool) -> list[Cell]:
    others = [other.cell for other in board.monsters]
    ways = [cell for cell in neighbours(monster.cell) if cell not in others]
    if chasing:
        player, apples = board.player.cell, () if monster.eats_apples else tuple(board.apples)
        if monster.digs:
            frozen = [other.cell for other in board.monsters if other.frozen]
            steps = _diggers_map(player, board.cherries, (*apples, *frozen)).as_far_as(monster.cell)
        else:
            steps = _walkers_map(player, board.tunnels, apples).as_far_as(monster.cell)
        if monster.cell in steps:
            nearer = [cell for cell in ways if steps.get(cell) == steps[monster.cell] - 1]
            return [cell for cell in nearer if cell in board.tunnels] or nearer
    return [cell for cell in ways if board.is_open(cell)]


def take_turn(board: Board, monster: Monster, tuning: Tuning, rng: Rng) -> None:
    """Chase, or else wander along a tunnel. A monster whose way is taken by another waits its turn."""
    monster.wait = tuning.interval
    if choices := _choices(board, monster, rng.chance(tuning.chase)):
        cell = rng.choice(choices)
        monster.digging = board.dig(cell)
        monster.wait = monster.pace = 2 * tuning.interval if monster.digging else tuning.interval
        monster.move(heading(monster.cell, cell), monster.pace)
