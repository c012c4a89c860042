"""The scorebook's table of saved runs. A saved run is its replay so far.

A row's id is made from its content, and a tab replaces only the row that it loaded or wrote last. So a
stale tab or an import can add a run beside another, but can never write over one.
"""

from functools import lru_cache
from typing import NamedTuple

from ..._core.replay import OWN_HOURS, Replay, ReplayError, decode, fits
from ..._core.session import Session
from ...language import tr, tr_in, tr_plural
from ..context import Context
from ..scorebook import points_of, run_id_of

TABLE = "saved"


class SavedRun(NamedTuple):
    """A row of the table that can be played."""

    id: str
    replay: Replay
    link: str
    level: int
    score: int | None
    """Release 0.1.0 did not store it. The title screen works it out, and then writes the row again."""

    def is_part_of(self, other: "SavedRun") -> bool:
        codes = self.replay.codes
        return self.replay.setup == other.replay.setup and other.replay.codes[: len(codes)] == codes


@lru_cache(8)
def _decoded(link: str) -> Replay:
    return decode(link, OWN_HOURS)


class SavedRuns:
    """Lists, writes and removes one game's saved runs."""

    def __init__(self, context: Context) -> None:
        self._context, self._store = context, context.scorebook.store

    def _playable(self) -> list[SavedRun]:
        """List the saved runs.

        A row that is damaged, or from a newer version of the game, is passed over and left as it is.
        """
        runs = []
        for row in self._store.rows(TABLE):
            link, (level, *score) = str(row.get("replay")), row["rank"]
            try:
                replay = _decoded(link).check(self._context.config.id, self._context.game)
            except ReplayError:
                continue
            if not replay.practice:
                runs.append(SavedRun(row["id"], replay, link, level, score[0] if score else None))
        return runs

    def newest_first(self) -> list[SavedRun]:
        """List the saved runs, newest first.

        An earlier stage of a run, which an import can bring back, is deleted, since the later one holds it.
        """
        runs = self._playable()
        for run in runs[:]:
            if any(other is not run and run.is_part_of(other) for other in runs):
                runs.remove(run)
                self.remove(run.id)
        return runs[::-1]

    def write(self, session: Session, link: str, in_place_of: str) -> str:
        """Save a run, and return its row's id, or "" if it has grown too long to be read back."""
        if not fits(link, session.tick, OWN_HOURS):
            return ""
        row_id = run_id_of(session.setup.mode, link)
        row = {"id": row_id, "rank": [session.top_level, points_of(session.run)], "replay": link}
        self._store.replace_row(TABLE, in_place_of, row)
        return row_id

    def remove(self, row_id: str) -> None:
        self._store.replace_row(TABLE, row_id)

    def describe(self, mode: str, level: int, score: int | None) -> str:
        """Describe a run, as in "Level 4, 5200 points, Normal"."""
        points = "" if score is None else tr_plural("{count} point", "{count} points", score)
        parts = tr("Level {level}", level=level), points, self._context.planner.describe(mode)
        return tr_in("between the items of a list", ", ").join(filter(None, parts))
