"""Makes rooms from a seed.

Corridors meet at nodes: the tiles whose x and y are both odd. Secret rooms and patrols claim their nodes
first, and only where the rest stay in one piece. The maze is then carved through that rest, so every
patrol can be walked around, and opening the patrols into it gives it shortcuts that are a risk to take.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from bgc_engine.rng import Rng

from .explorer import explore
from .levels import DIFFICULTIES, STEP_TICKS, RoomDesign, plan
from .room import BUNNY, CAT, Patrol, Room
from .tiles import ROW, Tiles, around, cell_of, each, reachable, square, tile

EXPLORER_PERCENT = 80
"""The explorer never hesitates, so it gets only this much of the shortest limit: that of Hard."""
_MAX_TRIES = 40
_ROUTE_NODES = {CAT: (4, 5), BUNNY: (2, 2)}
_SHORTCUT_PERCENT = 50
_LOOP_PERCENT = 40


class _NoSpaceError(Exception):
    pass


def _between(node: Tiles, other: Tiles) -> Tiles:
    return 1 << (node.bit_length() + other.bit_length()) // 2 - 1


def _mirrored(node: Tiles, pivot: Tiles) -> Tiles:
    """Return the node that is as far beyond `pivot` as `node` is before it."""
    return pivot << pivot.bit_length() >> node.bit_length()


class _Builder:
    def __init__(self, design: RoomDesign, seconds: int, rng: Rng) -> None:
        self._design, self._rng = design, rng
        self._room = room = Room(design.size, design.quota, seconds)
        width, height = design.size
        row = sum(1 << x for x in range(1, width, 2))
        self._free = sum(row << y * ROW for y in range(1, height, 2))
        """The nodes that no secret room or patrol has claimed."""
        near, far = rng.shuffled((rng.choice((1, 3)), height - rng.choice((2, 4))))
        room.entrance, room.start, room.exit = (0, near), (1, near), (width - 1, far)
        self._start = tile(room.start)
        self._doorsteps = self._start | tile((width - 2, far))
        self._kept = self._doorsteps | around(self._doorsteps, 2) & self._free
        """The free nodes that must stay so."""
        self._patrol_nodes = 0

    def build(self, teaching: bool) -> Room:
        design = self._design
        for _ in range(design.secrets):
            self._place(self._secret)
        for _ in range(design.halls):
            self._place(self._hall)
        cats = design.mobs // 2
        for kind in [CAT] * cats + [BUNNY] * (design.mobs - cats):
            self._place(partial(self._patrol, kind))
        self._carve()
        self._open_loops()
        self._scatter_flames(teaching)
        return self._room

    def _place(self, attempt: Callable[[Tiles], bool]) -> None:
        nodes = list(each(self._free & ~self._kept))
        if not any(attempt(self._rng.choice(nodes)) for _ in range(_MAX_TRIES)):
            raise _NoSpaceError

    def _pick(self, tiles: Tiles) -> Tiles:
        return tiles and self._rng.choice(list(each(tiles)))

    def _claim(self, nodes: Tiles) -> bool:
        rest = self._free & ~nodes
        if reachable(self._start, rest, 2) != rest:
            return False
        self._free = rest
        return True

    def _block(self, corner: Tiles) -> tuple[Tiles, Tiles]:
        """Return the middle and the four nodes of a 3x3 square, or no nodes if any of them is taken."""
        middle = corner << ROW + 1
        nodes = square(middle) & self._free & ~self._kept
        return middle, nodes if nodes.bit_count() == 4 else 0

    def _secret(self, corner: Tiles) -> bool:
        room = self._room
        middle, nodes = self._block(corner)
        outside = self._pick(around(nodes, 2) & self._free & ~nodes)
        if not outside or around(nodes, 2) & room.secret_tiles or not self._claim(nodes):
            return False
        self._kept |= outside
        inside = around(outside, 2) & nodes
        room.add_secret(_between(outside, inside), square(middle))
        room.flames |= middle
        nook = self._pick(nodes & ~inside)
        gift = self._rng.below(10)
        if gift < 4:
            room.time_flames |= nook
        elif gift >= 7:
            room.invisibility_flames |= nook
        return True

    def _hall(self, corner: Tiles) -> bool:
        middle, nodes = self._block(corner)
        if nodes:
            self._kept |= nodes
            self._room.halls |= middle
            self._room.floor |= square(middle)
        return bool(nodes)

    def _patrol(self, kind: str, node: Tiles) -> bool:
        room, rng = self._room, self._rng
        fewest, most = _ROUTE_NODES[kind]
        route, nodes = [node], node
        for _ in range(rng.between(fewest, most) - 1):
            ways = around(node, 2) & self._free & ~self._kept & ~nodes
            if not ways:
                break
            straight = ways & _mirrored(route[-3], node) if len(route) > 1 else 0
            onward = straight if straight and rng.chance(60) else self._pick(ways)
            route += _between(node, onward), onward
            node = onward
            nodes |= node
        ends = [(end, self._pick(around(end, 2) & self._free & ~nodes)) for end in (route[0], node)]
        if nodes.bit_count() < fewest or not all(way for _, way in ends) or not self._claim(nodes):
            return False
        for end, way in ends:
            self._kept |= way
            room.floor |= _between(end, way)
        self._patrol_nodes |= nodes
        room.add_patrol(Patrol(kind, [cell_of(one) for one in route], rng.below(2 * len(route))))
        room.floor |= room.patrolled
        return True

    def _carve(self) -> None:
        """Carve a depth-first maze, which has long winding corridors."""
        room = self._room
        room.floor |= self._free
        left = self._free & ~self._start
        trail = [self._start]
        while left:
            if onward := self._pick(around(trail[-1], 2) & left):
                room.floor |= _between(trail[-1], onward)
                left ^= onward
                trail.append(onward)
            else:
                trail.pop()

    def _open_loops(self) -> None:
        room, rng = self._room, self._rng
        for node in each(self._free):
            if (around(node) & room.floor).bit_count() == 1 and rng.chance(_LOOP_PERCENT):
                beyond = self._pick(around(node, 2) & self._free & ~around(around(node) & room.floor))
                room.floor |= beyond and _between(node, beyond)
        for node in each(self._patrol_nodes):
            for beyond in each(around(node, 2) & self._free):
                if rng.chance(_SHORTCUT_PERCENT):
                    room.floor |= _between(node, beyond)

    def _scatter_flames(self, teaching: bool) -> None:
        """Place the flames, spaced out while there is room.

        When `teaching`, one is in sight from the start.
        """
        room = self._room
        if teaching:
            room.flames |= self._pick(around(around(self._start) & room.floor) & self._free & ~self._start)
        nodes = self._rng.shuffled(list(each(self._free & ~self._doorsteps)))
        for spaced in (True, False):
            for node in nodes:
                if room.flames.bit_count() == self._design.flames:
                    return
                if not (spaced and around(node, 2) & room.flames):
                    room.flames |= node


def make_room(seed: int, level: int) -> Room:
    """Generate a level's room, which is the same on every difficulty."""
    design, rng = plan(level), Rng(seed, level)
    seconds = rng.between(*design.seconds)
    max_steps = DIFFICULTIES["hard"].limit(seconds) * EXPLORER_PERCENT // 100 // STEP_TICKS
    while True:
        try:
            room = _Builder(design, seconds, rng).build(teaching=level == 1)
        except _NoSpaceError:
            continue
        if explore(room, max_steps):
            return room


@lru_cache(4)
def _rooms_made(seed: int) -> dict[int, Room]:
    return {}


def room_for(seed: int, level: int) -> Room:
    """Return a level's room.

    Each is made once, however often it is retried, and stays out of the run's snapshots.
    """
    rooms = _rooms_made(seed)
    if level not in rooms:
        rooms[level] = make_room(seed, level)
    return rooms[level]
