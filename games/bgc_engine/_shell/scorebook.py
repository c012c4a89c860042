"""The engine's own records: high scores, best runs, daily runs, levels reached, plays, medals and history."""

import time
import zlib
from typing import Any

from .._store import Storage, Store
from ..game import Game, Medal
from ..records import Records
from ..rules import Run, Setup
from .open_records import ENDED, OpenRecords, Score
from .plans import RunKind, RunPlan, default_mode_of, utc_day

MEDALS = "earned-medals"
MAX_HISTORY_ROWS = 1000
"""For each mode. A chart shows the last 50, and the rest is room for the runs that an import brings."""


def points_of(run: Run) -> int:
    """Return the run's score as it is stored, without any fraction."""
    return int(run.score)


def run_id_of(mode: str, link: str) -> str:
    """Name a run as far as it has been played. Two tabs that play one run differently get two names."""
    return f"{mode}-{zlib.crc32(link.encode()):08x}"


def high_score_name(game: Game[Any], mode: str) -> str:
    """Return the end of the key under which a mode's high score is stored."""
    return "highscore" if mode == default_mode_of(game).id else f"highscore_{mode}"


class Scorebook:
    """Makes every write that the engine makes to storage. Only the run that set a record can lower it."""

    def __init__(self, storage: Storage, game_id: str, game: Game[Any]) -> None:
        self.records = Records(storage, game_id)
        self.store = Store(storage, game_id)
        self.medals = game.medals
        self._open = OpenRecords(self.store)
        self._game = game

    def high_score(self, mode: str) -> int:
        return self.store.number(high_score_name(self._game, mode))

    def best_replay(self, mode: str) -> str:
        return self._score_in("best", mode).replay

    def rank_of(self, table: str, row_id: str) -> int:
        """Return the day's best from "daily", or a mode's highest level from "reached", or else 0."""
        row = self.records.row(table, row_id)
        return int(row["rank"][0]) if row else 0

    def streak(self) -> int:
        """Count the days in a row that have a daily run. A streak lives until a whole day has been missed."""
        days = {row["id"] for row in self.store.rows("daily")}
        first = days_ago = int(utc_day() not in days)
        while utc_day(days_ago) in days:
            days_ago += 1
        return days_ago - first

    def prefer_mode(self, mode: str) -> None:
        self.records.set_preference("mode", mode)

    def count_play(self) -> None:
        self.store.write("plays", self.store.number("plays") + 1)

    def keep_level(self, mode: str, level: int) -> None:
        self._improve("reached", mode, level)

    def earned(self) -> dict[str, object]:
        """Map the id of each medal that has been won to the seed of the run that won it."""
        return {row["id"]: row.get("seed") for row in self.store.rows(MEDALS)}

    def keep_medal(self, medal: Medal, seed: int) -> None:
        # The rank is greatest for the earliest date, which is the one that a merge should keep.
        self._improve(MEDALS, medal.id, -int(time.time()), seed=seed)

    def keep_points(self, plan: RunPlan, entry: Score, replaces: str) -> bool:
        """Enter a run's points wherever they count, and return whether it now holds the high score.

        `replaces` is the run id of its last entry, or "" if this is the first.
        """
        mode, points_only = plan.setup.mode, entry._replace(replay="")
        if plan.kind is RunKind.DAILY:
            self._keep_in_table("daily", plan.day, points_only, replaces)
        if plan.kind is not RunKind.RANKED:
            return False
        # The number goes first, as it may still fit where the replay does not.
        holds_record = self._keep_high_score(mode, points_only, replaces)
        self._keep_in_table("best", mode, entry, replaces)
        self._keep_in_history(plan.setup, entry.points)
        return holds_record

    def _keep_high_score(self, mode: str, entry: Score, replaces: str) -> bool:
        name, stored = high_score_name(self._game, mode), Score(self.high_score(mode))
        standings = self._open.standings(name, stored, entry, replaces)
        if standings[0].points != stored.points:
            self.store.write(name, standings[0].points)
        self._open.keep(name, standings)
        return standings[0] == entry != stored

    def _keep_in_table(self, table: str, row_id: str, entry: Score, replaces: str) -> None:
        record, stored = f"{table} {row_id}", self._score_in(table, row_id)
        standings = self._open.standings(record, stored, entry, replaces)
        best = standings[0]
        # A run of 0 points is no best run, but its day counts towards the daily streak.
        if table == "best" and best.points <= 0:
            if stored.points:
                self.records.remove(table, row_id)
        elif best._replace(run_id=ENDED) != stored or not self.records.row(table, row_id):
            replay = {"replay": best.replay} if best.replay else {}
            self.records.put(table, {"id": row_id, "rank": [best.points], **replay})
        self._open.keep(record, standings)

    def _score_in(self, table: str, row_id: str) -> Score:
        row = self.records.row(table, row_id) or {"rank": [0]}
        replay = row.get("replay")
        return Score(max(0, row["rank"][0]), replay if isinstance(replay, str) else "")

    def _keep_in_history(self, setup: Setup, points: int) -> None:
        """Enter a run in its mode's history, in place of any earlier row of its own.

        The oldest rows make room.
        """
        table, row_id = f"recent-scores_{setup.mode}", str(setup.seed)
        rows = [row for row in self.store.rows(table) if row["id"] != row_id]
        rows.append({"id": row_id, "rank": [int(time.time()), points]})
        self.store.update(table, rows=rows[-MAX_HISTORY_ROWS:])

    def _improve(self, table: str, row_id: str, rank: int, **fields: object) -> None:
        known = self.records.row(table, row_id)
        if not known or [rank] > known["rank"]:
            self.records.put(table, {"id": row_id, "rank": [rank], **fields})
