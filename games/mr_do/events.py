"""What can happen in a tick."""

from bgc_engine.grid import Cell
from bgc_engine.rules import Event


class Dug(Event):
    cell: Cell


class Picked(Event):
    cell: Cell


class Thrown(Event):
    pass


class Fumbled(Event):
    """A throw was asked for, and the ball is not in hand."""


class Bounced(Event):
    cell: Cell


class Missed(Event):
    cell: Cell


class Recharged(Event):
    pass


class Killed(Event):
    position: tuple[float, float]
    digs: bool
    points: int
    by_apple: bool


class Pushed(Event):
    cell: Cell


class Wobbled(Event):
    cell: Cell


class Dropped(Event):
    cell: Cell


class Landed(Event):
    cell: Cell


class Broke(Event):
    cell: Cell


class TreatShown(Event):
    pass


class TreatTaken(Event):
    pass


class TreatGone(Event):
    pass


class Caught(Event):
    by_apple: bool


class Respawned(Event):
    pass


class Cleared(Event):
    bonus: int


class LevelBegan(Event):
    pass
