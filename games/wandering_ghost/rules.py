"""One run through the mansion: room after room, until the player ends it."""

from bgc_engine.grid import Cell, Glider, ahead, manhattan, neighbours, runs_straight_on
from bgc_engine.rules import TICKS_PER_SECOND, Direction, Event, Input, Run, Setup

from .generator import room_for
from .levels import DIFFICULTIES, STEP_TICKS, UNIT, Difficulty
from .room import BUNNY, CAT, Room
from .tiles import Tiles, tile

FLAME_POINTS = 100
EXTRA_FLAME_POINTS = 50
SECRET_POINTS = 200
SECOND_POINTS = 10
CONTACT = UNIT * 6 // 10
FREEZE_TICKS = {CAT: 5 * TICKS_PER_SECOND, BUNNY: 3 * TICKS_PER_SECOND}
IMMUNE_TICKS = 2 * TICKS_PER_SECOND
INVISIBLE_TICKS = 5 * TICKS_PER_SECOND
TIME_FLAME_TICKS = 5 * TICKS_PER_SECOND
WARNING_TICKS = 10 * TICKS_PER_SECOND
ENDING_TICKS = 90

ESCAPED, TIMED_OUT, BANISHED = "escaped", "timed out", "banished"
NEXT, RETRY, END_RUN = range(3)
"""The picks between rooms. `END_RUN + level` replays that level."""
RETRY_NOW = 1000
"""The pick that starts a room again from the pause menu. No replay from before it holds this pick."""
_FLICK_CLEARANCE = 2
"""A flick stops this many tiles short of a mob."""


class Entered(Event):
    """A room has begun, or begun again."""


class FlameTaken(Event):
    """A spirit flame has been taken."""

    points: int


class ExitOpened(Event):
    """The quota of flames has been met."""


class ExitTried(Event):
    """The ghost has pushed at the locked exit."""


class SecretFound(Event):
    """The ghost has entered a secret room."""


class TimeGained(Event):
    """A time flame has been taken."""


class Vanished(Event):
    """An invisibility flame has been taken."""


class Reappeared(Event):
    """Invisibility has worn off."""


class Caught(Event):
    """A mob has frozen the ghost."""

    kind: str
    points_lost: int


class Thawed(Event):
    """A freeze has worn off."""


class SecondPassed(Event):
    """The clock has counted off a whole second."""

    left: int


class Ended(Event):
    """The room is over, won or lost."""

    how: str


def seconds(ticks: int) -> int:
    """Convert ticks to seconds, rounded up, as a countdown shows them."""
    return -(-ticks // TICKS_PER_SECOND)


class GhostRun(Run):
    """The room in play, and the best score and time of every level so far."""

    def __init__(self, setup: Setup) -> None:
        self.seed, self.mode = setup.seed, setup.mode
        self.top_level = self.next_level = setup.level
        """The highest level in which the ghost has moved, and the lowest not yet cleared."""
        self.best_points: dict[int, int] = {}
        self.best_ticks: dict[int, int] = {}
        """The fastest clear of each level that has one."""
        self._enter(setup.level)

    def _enter(self, level: int) -> None:
        self.level = level
        self.points_to_beat = self.best_points.get(level, 0)
        self.ticks_to_beat = self.best_ticks.get(level, 0)
        self._other_levels = self.score - self.points_to_beat
        self.ghost = Glider(self.room.start)
        self.ticks_left = self.limit
        self.taken: Tiles = 0
        self.found: Tiles = 0
        """The tiles of the secret rooms that have been entered."""
        self.points = self.elapsed = self.catches = 0
        self.frozen = self.immune = self.invisible = 0
        self.ending = ""
        self.ending_age = 0
        self.started = self.waiting = self._at_locked_exit = False

    @property
    def room(self) -> Room:
        return room_for(self.seed, self.level)

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.mode]

    @property
    def limit(self) -> int:
        return self.difficulty.limit(self.room.seconds)

    @property
    def flames(self) -> int:
        return (self.taken & self.room.flames).bit_count()

    @property
    def secrets(self) -> int:
        return (self.found & self.room.secret_doors).bit_count()

    @property
    def exit_open(self) -> bool:
        return self.flames >= self.room.quota

    @property
    def warning(self) -> bool:
        return self.ticks_left <= WARNING_TICKS

    def walked(self, ticks_ago: int = 0) -> int:
        """Return how far every mob had come, in thousandths of a tile, `ticks_ago`."""
        return max(0, self.elapsed - ticks_ago) * self.difficulty.mob_speed(self.level) // TICKS_PER_SECOND

    def takes_move(self) -> bool:
        return not (self.ghost.ticks_left or self.frozen or self.ending)

    def can_move(self, direction: Direction) -> bool:
        room, cell = self.room, ahead(self.ghost.cell, direction)
        return self.exit_open if cell == room.exit else bool(tile(cell) & (room.floor | room.secret_tiles))

    def carries_on(self, direction: Direction) -> bool:
        """Carry a flick on, but never out of the exit, through a shimmering wall or into a mob."""
        room, here = self.room, self.ghost.cell
        onward = ahead(here, direction)
        nearby = (*neighbours(here), *neighbours(self.ghost.origin))
        floor = [cell for cell in nearby if min(cell) >= 0 and tile(cell) & (room.floor | self.found)]
        mob_ahead = any(
            tile(onward) & patrol.tiles and manhattan(onward, patrol.cell(self.walked())) <= _FLICK_CLEARANCE
            for patrol in room.patrols
        )
        return runs_straight_on(here, direction, floor) and not mob_ahead

    def step(self, given: Input) -> list[Event]:
        events: list[Event] = []
        if self.waiting:
            self._choose(given.pick, events)
        elif self.ending:
            self._linger(events)
        elif given.pick == RETRY_NOW:
            self._keep_best_points()
            self._enter(self.level)
            events.append(Entered())
        else:
            if self.takes_move():
                self._steer(given.move, events)
            if self.started:
                self._play(events)
        return events

    def _choose(self, pick: int | None, events: list[Event]) -> None:
        if pick == END_RUN:
            self.over, self.waiting = True, False
        elif pick == RETRY or (pick is not None and pick - END_RUN in self.best_ticks):
            self._enter(self.level if pick == RETRY else pick - END_RUN)
        elif pick == NEXT and self.next_level != self.level:
            self._enter(self.next_level)
        if not self.ending:
            events.append(Entered())

    def _linger(self, events: list[Event]) -> None:
        if self.ending_age < ENDING_TICKS:
            self.ending_age += 1
        elif self.ending == BANISHED:
            self._enter(self.level)
            events.append(Entered())
        elif not self.over:
            self.waiting = True

    def _steer(self, move: Direction | None, events: list[Event]) -> None:
        ghost = self.ghost
        was_there, self._at_locked_exit = self._at_locked_exit, False
        if not move:
            return
        ghost.facing = move
        if self.can_move(move):
            ghost.move(move, STEP_TICKS)
            self.started = True
            self.top_level = max(self.top_level, self.level)
        elif ahead(ghost.cell, move) == self.room.exit:
            self._at_locked_exit = True
            if not was_there:
                events.append(ExitTried())

    def _play(self, events: list[Event]) -> None:
        ghost, room = self.ghost, self.room
        self.elapsed += 1
        self.ticks_left -= 1
        self._wear_off(events)
        if ghost.ticks_left and not self.frozen:
            ghost.tick()
            if not ghost.ticks_left:
                self._arrive(ghost.cell, events)
        on_a_patrol = (tile(ghost.cell) | tile(ghost.origin)) & room.patrolled
        if on_a_patrol and not (self.frozen or self.immune or self.invisible):
            self._meet_mobs(events)
        if self.ending:
            return
        if not self.ticks_left:
            self._end(TIMED_OUT, events)
        elif self.ticks_left % TICKS_PER_SECOND == 0:
            events.append(SecondPassed(seconds(self.ticks_left)))

    def _wear_off(self, events: list[Event]) -> None:
        if self.immune:
            self.immune -= 1
        if self.frozen:
            self.frozen -= 1
            if not self.frozen:
                self.immune = IMMUNE_TICKS
                events.append(Thawed())
        if self.invisible:
            self.invisible -= 1
            if not self.invisible:
                events.append(Reappeared())

    def _arrive(self, cell: Cell, events: list[Event]) -> None:
        room, here = self.room, tile(cell)
        if cell == room.exit:
            self._escape(events)
        elif here & room.secret_doors & ~self.found:
            self.found |= next(secret for secret in room.secrets if secret & here)
            self._award(SECRET_POINTS)
            events.append(SecretFound())
        elif here & (room.flames | room.time_flames | room.invisibility_flames) & ~self.taken:
            self._take(here, events)

    def _take(self, here: Tiles, events: list[Event]) -> None:
        room = self.room
        self.taken |= here
        if here & room.time_flames:
            self.ticks_left += TIME_FLAME_TICKS
            events.append(TimeGained())
        elif here & room.invisibility_flames:
            self.invisible = INVISIBLE_TICKS
            events.append(Vanished())
        else:
            points = FLAME_POINTS + (EXTRA_FLAME_POINTS if self.flames > room.quota else 0)
            self._award(points)
            events.append(FlameTaken(points))
            if self.flames == room.quota:
                events.append(ExitOpened())

    def _meet_mobs(self, events: list[Event]) -> None:
        ghost, walked = self.ghost, self.walked()
        behind = ghost.ticks_left * UNIT // STEP_TICKS
        x = ghost.cell[0] * UNIT - ghost.facing.dx * behind
        y = ghost.cell[1] * UNIT - ghost.facing.dy * behind
        for patrol in self.room.patrols:
            mob_x, mob_y = patrol.position(walked)
            if (mob_x - x) * (mob_x - x) + (mob_y - y) * (mob_y - y) <= CONTACT * CONTACT:
                self._catch(patrol.kind, events)
                return

    def _catch(self, kind: str, events: list[Event]) -> None:
        lost = min(self.points, self.difficulty.penalty)
        self._award(-lost)
        self.frozen = FREEZE_TICKS[kind]
        self.catches += 1
        events.append(Caught(kind, lost))
        if self.catches == self.difficulty.catch_limit:
            self._end(BANISHED, events)

    def _award(self, points: int) -> None:
        self.points += points
        self.score = self._other_levels + max(self.points, self.points_to_beat)

    def _escape(self, events: list[Event]) -> None:
        self._award(SECOND_POINTS * seconds(self.ticks_left))
        self.best_ticks[self.level] = min(self.elapsed, self.ticks_to_beat or self.elapsed)
        self.next_level = max(self.next_level, self.level + 1)
        self.cleared += 1
        self._end(ESCAPED, events)

    def _keep_best_points(self) -> None:
        self.best_points[self.level] = max(self.points, self.points_to_beat)

    def _end(self, how: str, events: list[Event]) -> None:
        self._keep_best_points()
        self.ending = how
        events.append(Ended(how))
