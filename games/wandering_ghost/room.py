"""A room as it is made. Play never changes it."""

from collections.abc import Sequence

from bgc_engine.grid import Cell

from .levels import UNIT
from .tiles import Tiles, tile

CAT, BUNNY = "cat", "dust bunny"


class Patrol:
    """A mob's route. Where the mob is follows from how far it has walked, so it needs no state."""

    def __init__(self, kind: str, route: Sequence[Cell], head_start: int = 0) -> None:
        self.kind, self.route = kind, route
        self.tiles = sum(map(tile, route))
        self._lap = [*route, *route[-2:0:-1]]
        self._head_start = head_start

    def cell(self, walked: int, ahead: int = 0) -> Cell:
        """Return the tile that the mob last stood on, or the one `ahead` steps after that."""
        return self._lap[(self._head_start + walked // UNIT + ahead) % len(self._lap)]

    def position(self, walked: int) -> tuple[int, int]:
        (x, y), (to_x, to_y) = self.cell(walked), self.cell(walked, 1)
        part = walked % UNIT
        return x * UNIT + (to_x - x) * part, y * UNIT + (to_y - y) * part


class Room:
    """The floor, flames, secret rooms and patrols of one level."""

    entrance: Cell
    start: Cell
    exit: Cell
    """Like the entrance, a tile of the outer wall."""
    floor: Tiles = 0
    """Without the doors and the secret rooms."""
    flames: Tiles = 0
    time_flames: Tiles = 0
    invisibility_flames: Tiles = 0
    halls: Tiles = 0
    """The middle tile of each open hall."""
    secret_doors: Tiles = 0
    secret_tiles: Tiles = 0
    """Every secret room, with its door."""
    patrolled: Tiles = 0

    def __init__(self, size: tuple[int, int], quota: int, seconds: int) -> None:
        """Start an empty room. `seconds` is the time limit on Normal."""
        self.size, self.quota, self.seconds = size, quota, seconds
        self.secrets: list[Tiles] = []
        self.patrols: list[Patrol] = []

    def add_secret(self, door: Tiles, inside: Tiles) -> None:
        self.secrets.append(door | inside)
        self.secret_doors |= door
        self.secret_tiles |= door | inside

    def add_patrol(self, patrol: Patrol) -> None:
        self.patrols.append(patrol)
        self.patrolled |= patrol.tiles
