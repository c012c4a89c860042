"""The medals, each of which teaches one of the mansion's finer points."""

from collections.abc import Callable

from bgc_engine.game import Medal
from bgc_engine.language import tr

from .rules import (
    ESCAPED,
    TIME_FLAME_TICKS,
    WARNING_TICKS,
    Ended,
    FlameTaken,
    GhostRun,
    SecretFound,
    TimeGained,
)


def _escape(feat: Callable[[GhostRun], object]) -> Callable[[Ended, GhostRun], object]:
    return lambda ended, run: ended.how == ESCAPED and feat(run)


MEDALS = (
    Medal("secret", tr("Through the Wall"), tr("Find a secret room."), SecretFound),
    Medal(
        "secrets",
        tr("Nosy Neighbour"),
        tr("Find every secret in a room that has two or more."),
        SecretFound,
        lambda _, run: run.secrets == len(run.room.secrets) > 1,
    ),
    Medal(
        "flames",
        tr("Lights Out"),
        tr("Take every flame in a room, the secret ones too."),
        FlameTaken,
        lambda _, run: run.flames == run.room.flames.bit_count(),
    ),
    Medal(
        "time",
        tr("Borrowed Time"),
        tr("Take a time flame in the last ten seconds."),
        TimeGained,
        lambda _, run: run.ticks_left - TIME_FLAME_TICKS <= WARNING_TICKS,
    ),
    Medal(
        "unseen",
        tr("Vanishing Act"),
        tr("Leave a room while you are invisible."),
        Ended,
        _escape(lambda run: run.invisible),
    ),
    Medal(
        "again",
        tr("Second Haunting"),
        tr("Play a cleared level again, and beat its score."),
        Ended,
        _escape(lambda run: run.ticks_to_beat and run.points > run.points_to_beat),
    ),
    Medal(
        "untouched",
        tr("Light on Your Feet"),
        tr("Clear level 5 or higher without being caught."),
        Ended,
        _escape(lambda run: run.level >= 5 and not run.catches),
    ),
    Medal(
        "manor",
        tr("Lord of the Manor"),
        tr("Clear level 8 on Hard."),
        Ended,
        _escape(lambda run: (run.level, run.mode) == (8, "hard")),
    ),
)
