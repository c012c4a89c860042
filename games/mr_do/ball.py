"""The power ball in flight."""

from bgc_engine.grid import Cell, Glider, ahead
from bgc_engine.rng import Rng
from bgc_engine.rules import DIRECTIONS, TICKS_PER_SECOND, Direction

from .board import Board

CELL_TICKS = 3
MAX_BOUNCES = 8
FLIGHT_TICKS = 3 * TICKS_PER_SECOND


def ways_on(board: Board, cell: Cell, facing: Direction, just_thrown: bool) -> list[Direction]:
    """List where the ball can go: straight on, or else round a bend, or else back.

    A ball that is thrown at dirt comes straight back first.
    """
    back, sides = [facing.opposite], [DIRECTIONS[facing % 4], DIRECTIONS[facing - 2]]
    for ways in ([facing], back, sides) if just_thrown else ([facing], sides, back):
        if found := [way for way in ways if board.is_open(ahead(cell, way))]:
            return found
    return []


class Ball(Glider):
    """The power ball, while it is out of the clown's hand."""

    age = 0
    bounces = 0

    def fly(self, board: Board, rng: Rng) -> bool:
        """Advance one tick, and say whether it bounced."""
        self.tick()
        self.age += 1
        if self.ticks_left:
            return False
        ways = ways_on(board, self.cell, self.facing, self.age == 1)
        bounced = ways != [self.facing]
        self.bounces += bounced
        if ways and not self.spent:
            self.move(rng.choice(ways), CELL_TICKS)
        return bounced

    @property
    def spent(self) -> bool:
        return self.bounces >= MAX_BOUNCES or self.age > FLIGHT_TICKS
