"""Cells, path-finding and gliding, for games played on a grid.

The order of a set differs between 32-bit WebAssembly and a desktop. Rules may ask what is in a set of
cells, but must sort it before they loop over it or pick from it.
"""

from collections.abc import Container, Iterable, Iterator, Mapping

from .rules import DIRECTIONS, Direction

__all__ = [
    "Cell",
    "Glider",
    "ahead",
    "distances",
    "downhill",
    "flood",
    "heading",
    "manhattan",
    "neighbours",
    "runs_straight_on",
    "shortest_path",
]

Cell = tuple[int, int]


def ahead(cell: Cell, direction: Direction, count: int = 1) -> Cell:
    """Return the cell that is `count` steps from `cell` in a direction."""
    return cell[0] + direction.dx * count, cell[1] + direction.dy * count


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """Return the four cells beside `cell`, in the order of `DIRECTIONS`."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def heading(cell: Cell, neighbour: Cell) -> Direction:
    """Return the direction from a cell to its neighbour."""
    return DIRECTIONS[neighbours(cell).index(neighbour)]


def manhattan(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def runs_straight_on(cell: Cell, direction: Direction, passable: Container[Cell]) -> bool:
    """Say whether someone who has just walked into `cell` has a way ahead and no new opening beside it."""
    behind = ahead(cell, direction, -1)
    sides = direction.transposed, direction.transposed.opposite
    opens = any(ahead(cell, side) in passable and ahead(behind, side) not in passable for side in sides)
    return ahead(cell, direction) in passable and not opens


def flood(starts: Iterable[Cell], passable: Container[Cell], steps: dict[Cell, int]) -> Iterator[Cell]:
    """Yield the cells that can be reached, nearest first, and note each one's distance in `steps`."""
    queue = list(starts)
    steps.update(dict.fromkeys(queue, 0))
    for cell in queue:
        yield cell
        further = steps[cell] + 1
        for beside in neighbours(cell):
            if beside not in steps and beside in passable:
                steps[beside] = further
                queue.append(beside)


def distances(starts: Iterable[Cell], passable: Container[Cell]) -> dict[Cell, int]:
    """Count the steps from the nearest start to every cell that can be reached, nearest first."""
    steps: dict[Cell, int] = {}
    for _ in flood(starts, passable, steps):
        pass
    return steps


def downhill(cell: Cell, steps: Mapping[Cell, int]) -> Cell:
    """Return the neighbour that is one step nearer to the start of `steps`."""
    return next(beside for beside in neighbours(cell) if steps.get(beside) == steps[cell] - 1)


def shortest_path(start: Cell, goals: Container[Cell], passable: Container[Cell]) -> list[Cell] | None:
    """Find the cells from `start` to the nearest goal, both included, or None if there is no way."""
    steps: dict[Cell, int] = {}
    for cell in flood([start], passable, steps):
        if cell in goals:
            path = [cell]
            while path[-1] != start:
                path.append(downhill(path[-1], steps))
            return path[::-1]
    return None


class Glider:
    """Something that is in one cell for the rules, and is drawn on its way there from the last."""

    def __init__(self, cell: Cell, facing: Direction = Direction.RIGHT) -> None:
        self.cell = self.origin = cell
        self.facing = facing
        self.ticks_left = 0
        self._duration = 1

    def move(self, direction: Direction, ticks: int) -> None:
        self.origin, self.cell = self.cell, ahead(self.cell, direction)
        self.facing = direction
        self.ticks_left = self._duration = ticks

    def tick(self) -> None:
        if self.ticks_left:
            self.ticks_left -= 1

    @property
    def position(self) -> tuple[float, float]:
        """Where it appears to be, in cells."""
        (x, y), (from_x, from_y) = self.cell, self.origin
        behind = self.ticks_left / self._duration
        return x + (from_x - x) * behind, y + (from_y - y) * behind
