"""The field of dirt, and the things that are in it."""

from functools import cache

from bgc_engine.grid import Cell, Glider
from bgc_engine.rules import Direction

SIZE = 15
START = 7, 14
CENTRE = 7, 7


@cache
def field() -> frozenset[Cell]:
    return frozenset((x, y) for x in range(SIZE) for y in range(SIZE))


class Actor(Glider):
    """The clown or a monster."""

    digging = False
    """Its last step was into dirt."""


class Monster(Actor):
    """A walker, which keeps to the tunnels, or a digger."""

    pace = 0
    """The ticks that its last step takes."""
    wait = 0
    thwarted = 0
    """The moves in a row for which it has had no good way to the player."""
    frozen = False
    visitor = False
    """It is not one of the level's own monsters, and goes when a life is lost."""
    eats_apples = False

    def __init__(self, home: Cell, digs: bool) -> None:
        super().__init__(home, Direction.DOWN)
        self.home = home
        self.digs = digs

    @property
    def kind(self) -> str:
        return "digger" if self.digs else "walker"

    def covers(self, cell: Cell) -> bool:
        """Say whether it is in a cell, or has not yet half left it, so that what looks like a hit is one."""
        return cell == self.cell or (cell == self.origin and 2 * self.ticks_left > self.pace)


class Apple(Glider):
    """An apple, at rest, wobbling or falling."""

    wobble = 0
    """The ticks for which it has had nothing below."""
    fallen = 0
    """The cells of its present fall."""
    crushed = 0


class Board:
    """One level's tunnels, cherries, apples and monsters. Cherries lie in dirt, as an apple does at first."""

    den = 0
    """The monsters that are still to come out."""
    kept_clear: tuple[Cell, ...] = (START,)
    """An apple that would rest on one of these breaks."""

    def __init__(
        self, tunnels: set[Cell], cherries: set[Cell], apples: list[Cell], monsters: list[Monster]
    ) -> None:
        # Frozen, so that they can be the keys of the monsters' distance maps.
        self.tunnels = frozenset(tunnels)
        self.cherries = frozenset(cherries)
        self.apples = {cell: Apple(cell) for cell in apples}
        self.monsters = monsters
        self.player = Actor(START, Direction.UP)

    def is_open(self, cell: Cell) -> bool:
        return cell in self.tunnels and cell not in self.apples

    def is_free(self, cell: Cell) -> bool:
        return self.is_open(cell) and cell not in [monster.cell for monster in self.monsters]

    def dig(self, cell: Cell) -> bool:
        """Dig out a cell, and return whether it was dirt."""
        dirt = cell not in self.tunnels
        if dirt:
            self.tunnels |= {cell}
        return dirt
