"""Keeps a record right while the run that set it goes on, and may still lose points.

A page can be killed without warning, so a run's points enter the records whenever play stops. A record
that is set in this way is open. The table `open-records` lists the scores that it has displaced, and the
best of those takes its place if the run falls below them:

    What happens                 Record    Contenders
    an earlier run ended on 300    300     none
    this run pauses on 320         320     this run 320, ended 300
    it pauses on 310               310     this run 310, ended 300
    it ends on 270                 300     none
"""

from typing import NamedTuple

from .._store import Row, Store

OPEN_RECORDS = "open-records"
ENDED = "ended"
"""The run id of a score that can no longer fall."""
MAX_CONTENDERS = 3
"""A run in a killed tab never ends, and a contender may hold a replay, so the list needs a bound."""


class Score(NamedTuple):
    """A run's points, with its replay if the record keeps one."""

    points: int
    replay: str = ""
    run_id: str = ENDED


class OpenRecords:
    """Reads and writes the contenders for each open record of one game."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def standings(self, record: str, stored: Score, entry: Score, replaces: str) -> list[Score]:
        """Rank `entry` among the contenders for `record`, best first. The first of them is the record now.

        `stored` is the record so far, and `replaces` is the run id of the same run's last entry.
        """
        before = self._contenders(record, stored)
        others = [score for score in before if score.run_id != replaces]
        # Of equal scores the earlier wins, and a run that keeps its lead is the earlier one.
        keeps_lead = before[0].run_id == replaces and entry.points >= before[0].points
        scores = [entry, *others] if keeps_lead else [*others, entry]
        return _worth_keeping(sorted(scores, key=lambda score: score.points, reverse=True))

    def keep(self, record: str, standings: list[Score]) -> None:
        """Store the contenders for `record`. A record that can no longer fall has none."""
        leader, *others = standings
        # The leader's replay is in the record itself.
        contenders = [] if leader.run_id == ENDED else [leader._replace(replay=""), *others]
        rows = [_row_for(record, score) for score in contenders]
        if rows != self._rows(record):
            rest = [row for row in self._store.rows(OPEN_RECORDS) if row.get("record") != record]
            self._store.update(OPEN_RECORDS, rows=[*rest, *rows])

    def _rows(self, record: str) -> list[Row]:
        return [row for row in self._store.rows(OPEN_RECORDS) if row.get("record") == record]

    def _contenders(self, record: str, stored: Score) -> list[Score]:
        """List the scores that the record rests on. If the table does not account for it, it is final."""
        scores = [_score_in(row) for row in self._rows(record)]
        if not scores or scores[0].points != stored.points:
            return [stored]
        return [scores[0]._replace(replay=stored.replay), *scores[1:]]


def _worth_keeping(ranked: list[Score]) -> list[Score]:
    """Cut the list after the first score that cannot fall, since none below it can become the record."""
    for place, score in enumerate(ranked):
        if score.run_id == ENDED or place == MAX_CONTENDERS - 1:
            return [*ranked[:place], score._replace(run_id=ENDED)]
    return ranked


def _row_for(record: str, score: Score) -> Row:
    return {
        "id": f"{record} {score.run_id}",
        "rank": [score.points],
        "record": record,
        "replay": score.replay,
    }


def _score_in(row: Row) -> Score:
    replay = row.get("replay")
    return Score(row["rank"][0], replay if isinstance(replay, str) else "", row["id"].rpartition(" ")[2])
