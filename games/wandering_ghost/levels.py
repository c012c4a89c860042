"""How rooms grow with the level, and what each difficulty changes."""

from typing import NamedTuple

from bgc_engine.rules import TICKS_PER_SECOND

STEP_TICKS = 10
"""The ghost crosses a tile in this long."""
UNIT = 1000
"""Positions between tiles are whole thousandths of a tile, so that every platform agrees on them."""
MAX_MOB_SPEED = UNIT * TICKS_PER_SECOND // STEP_TICKS * 3 // 4


class RoomDesign(NamedTuple):
    """The size of a level's room, and how much of everything it holds."""

    size: tuple[int, int]
    flames: int
    quota: int
    seconds: tuple[int, int]
    """The shortest and the longest time limit, on Normal."""
    mobs: int
    secrets: int
    halls: int


_DESIGNS = (
    RoomDesign((15, 11), flames=8, quota=6, seconds=(50, 60), mobs=2, secrets=1, halls=1),
    RoomDesign((17, 13), flames=9, quota=7, seconds=(48, 58), mobs=3, secrets=1, halls=2),
    RoomDesign((19, 13), flames=11, quota=8, seconds=(46, 55), mobs=3, secrets=2, halls=2),
    RoomDesign((21, 15), flames=12, quota=9, seconds=(44, 53), mobs=4, secrets=2, halls=2),
    RoomDesign((21, 15), flames=13, quota=10, seconds=(42, 51), mobs=5, secrets=2, halls=2),
    RoomDesign((23, 15), flames=14, quota=11, seconds=(41, 49), mobs=5, secrets=2, halls=2),
    RoomDesign((23, 15), flames=15, quota=11, seconds=(39, 47), mobs=6, secrets=3, halls=1),
    RoomDesign((23, 15), flames=16, quota=12, seconds=(38, 45), mobs=6, secrets=3, halls=1),
    RoomDesign((23, 15), flames=17, quota=13, seconds=(37, 43), mobs=7, secrets=3, halls=1),
    RoomDesign((23, 15), flames=18, quota=14, seconds=(36, 42), mobs=7, secrets=3, halls=1),
)


def plan(level: int) -> RoomDesign:
    return _DESIGNS[min(level, len(_DESIGNS)) - 1]


class Difficulty(NamedTuple):
    """What a difficulty does to the time, the mobs and a catch."""

    time_percent: int
    speed_percent: int
    penalty: int
    catch_limit: int = 0
    """The catch that reaches this number restarts the room. With 0, none does."""

    def limit(self, rolled_seconds: int) -> int:
        """Scale a room's time limit, and return it in ticks. It is always a whole number of seconds."""
        return (rolled_seconds * self.time_percent + 50) // 100 * TICKS_PER_SECOND

    def mob_speed(self, level: int) -> int:
        """Return the mobs' speed in units a second: 2 tiles at level 1, and 6% of that more each level."""
        return min(2 * UNIT * (94 + 6 * level) * self.speed_percent // 10_000, MAX_MOB_SPEED)


DIFFICULTIES = {
    "easy": Difficulty(time_percent=125, speed_percent=80, penalty=0),
    "normal": Difficulty(time_percent=100, speed_percent=100, penalty=50),
    "hard": Difficulty(time_percent=90, speed_percent=120, penalty=50, catch_limit=3),
}
