"""The medals, each of which teaches one of the game's finer points."""

from bgc_engine.game import Medal
from bgc_engine.language import tr

from . import events as ev
from .arcade.parade import EXTRA
from .arcade.scoring import DIAMOND
from .rules import LIVES
from .state import ALL_CHERRIES, ALL_MONSTERS

MEDALS = (
    Medal(
        "bank",
        tr("Bank Shot"),
        tr("Hit a monster with a ball that has bounced three times."),
        ev.Killed,
        lambda kill, run: not kill.by_apple and run.bounces >= 3,
    ),
    Medal(
        "windfall",
        tr("Windfall"),
        tr("Crush three monsters under one apple."),
        ev.Killed,
        lambda kill, _: kill.crushed == 3,
    ),
    Medal(
        "pests",
        tr("Pest Control"),
        tr("Clear a level of its monsters."),
        ev.Cleared,
        lambda _, run: run.win == ALL_MONSTERS,
    ),
    Medal(
        "gentle",
        tr("Gentle Soul"),
        tr("Pick all of a level's cherries, and harm no monster."),
        ev.Cleared,
        lambda _, run: run.win == ALL_CHERRIES and run.kills == run.kills_before_level,
    ),
    Medal(
        "unscathed",
        tr("Not a Scratch"),
        tr("Clear level 4 with three lives left."),
        ev.Cleared,
        lambda _, run: run.level == 4 and run.lives >= LIVES,
    ),
    Medal(
        "row", tr("Eight in a Row"), tr("In Arcade, pick a whole group of cherries in a row."), ev.RowPicked
    ),
    Medal(
        "diamond",
        tr("Rough Diamond"),
        tr("In Arcade, take a diamond from a broken apple."),
        ev.Cleared,
        lambda _, run: run.win == DIAMOND,
    ),
    Medal(
        "extra",
        tr("Spelling Bee"),
        tr("In Arcade, spell EXTRA."),
        ev.Cleared,
        lambda _, run: run.win == EXTRA,
    ),
)
