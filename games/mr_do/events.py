"""What can happen in a tick."""

from bgc_engine.grid import Cell
from bgc_engine.rules import Event


class Dug(Event):
    """The clown has dug out a cell."""

    cell: Cell


class Picked(Event):
    """The clown has picked a cherry."""

    cell: Cell


class Thrown(Event):
    """The ball has left the clown's hand."""


class Fumbled(Event):
    """A throw was asked for, and the ball is not in hand."""


class Bounced(Event):
    """The ball has turned at a bend or a dead end."""

    cell: Cell


class Missed(Event):
    """The ball is spent, and has hit nothing."""

    cell: Cell


class Recharged(Event):
    """The ball is back in hand."""


class Killed(Event):
    """The ball or an apple has killed a monster."""

    position: tuple[float, float]
    kind: str
    points: int
    crushed: int
    """How many monsters the apple has crushed in its fall, this one included. It is 0 for the ball."""

    @property
    def by_apple(self) -> bool:
        return self.crushed > 0


class Pushed(Event):
    """The clown has pushed an apple sideways."""

    cell: Cell


class Wobbled(Event):
    """An apple has lost what held it up."""

    cell: Cell


class Dropped(Event):
    """An apple has begun to fall."""

    cell: Cell


class Landed(Event):
    """An apple has come to rest whole."""

    cell: Cell


class Broke(Event):
    """An apple has broken."""

    cell: Cell


class TreatShown(Event):
    """The treat has appeared in the centre."""


class TreatTaken(Event):
    """The clown has taken the treat."""


class TreatGone(Event):
    """The treat's time has run out."""


class Caught(Event):
    """A monster or an apple has cost a life."""

    by_apple: bool


class Respawned(Event):
    """Play goes on after a lost life."""


class Cleared(Event):
    """The level is won."""

    bonus: int


class LevelBegan(Event):
    """The next level is laid out."""


class Emerged(Event):
    """A monster has come out of the den."""

    cell: Cell


class Changed(Event):
    """A thwarted walker has turned into a digger."""

    cell: Cell


class RowPicked(Event):
    """A whole group of cherries has been picked in a row."""

    cell: Cell


class ParadeBegan(Event):
    """The monsters have frozen, and a letter monster has come in with its apple-eaters."""


class ParadeEnded(Event):
    """The visitors in these cells have gone, as the letter is `won` or their time is up."""

    cells: tuple[Cell, ...]
    won: bool


class AppleEaten(Event):
    """An apple-eater has eaten an apple."""

    cell: Cell


class LetterWon(Event):
    """The letter monster has given up its letter."""

    letter: str


class DiamondShown(Event):
    """A broken apple has left a diamond."""

    cell: Cell


class DiamondGone(Event):
    """The diamond's time has run out."""

    cell: Cell
