"""The top ten of each difficulty on this device, and the menus that show and sign it.

A row's `rank` is its level, its score and, if it cleared a room, its fastest clear in ticks, negated.
"""

from bgc_engine.game import Shell
from bgc_engine.language import decimal, tr, tr_in
from bgc_engine.menus import Button, Choice, Field, Item, Menu, Table, Text
from bgc_engine.records import Records, Row
from bgc_engine.rules import TICKS_PER_SECOND

from .levels import DIFFICULTIES
from .names import MAX_CHARACTERS, fault
from .rules import GhostRun

TABLE = "leaderboard"
PLACES = 10
UNNAMED = tr("Ghost")
_MODES = list(DIFFICULTIES)


def stopwatch(ticks: int) -> str:
    return tr("{seconds}s", seconds=decimal(ticks / TICKS_PER_SECOND, 2))


def _is_valid(row: Row) -> bool:
    name, rank = row.get("name"), row["rank"]
    return (
        isinstance(name, str)
        and not fault(name)
        and len(rank) in (2, 3)
        and all(0 < number * sign < 10**9 for number, sign in zip(rank, (1, 1, -1), strict=False))
    )


def _ranking(records: Records, mode: str) -> list[Row]:
    """List a mode's valid rows, best first. An import can leave more than ten."""
    return [row for row in records.rows(TABLE) if row.get("mode") == mode and _is_valid(row)]


def row_id(run: GhostRun) -> str:
    return f"{run.mode}-{run.seed}"


def standing(records: Records, run: GhostRun) -> str:
    """Say where a run that has ended stands, for its result screen."""
    ranking = _ranking(records, run.mode)[:PLACES]
    ids = [row["id"] for row in ranking]
    if row_id(run) in ids:
        return tr("Number {place} on the leaderboard.", place=ids.index(row_id(run)) + 1)
    if len(ranking) < PLACES:
        return tr("Not on the leaderboard: a run needs some points for that.")
    level, score, *_ = ranking[-1]["rank"]
    return tr(
        "Not in the top 10. The last place has level {level} and {score} points.", level=level, score=score
    )


def enter(records: Records, run: GhostRun) -> Row | None:
    """Record the run without a name, and return its row, if it has earned a place."""
    fastest = [-min(run.best_ticks.values())] if run.best_ticks else []
    rank = [run.top_level, run.score, *fastest]
    row: Row = {"id": row_id(run), "rank": rank, "mode": run.mode, "name": UNNAMED}
    ranking = _ranking(records, run.mode)
    # Two tabs can both continue one saved run, which then keeps its better ending.
    to_beat = [other for other in ranking if other["id"] == row["id"]] + ranking[PLACES - 1 : PLACES]
    if not run.score or any(other["rank"] >= rank for other in to_beat):
        return None
    records.put(TABLE, row)
    for dropped in _ranking(records, run.mode)[PLACES:]:
        records.remove(TABLE, dropped["id"])
    return row


class LeaderboardMenu:
    """The leaderboard as a menu. The row with `own_id` is marked."""

    def __init__(self, shell: Shell, mode: str, own_id: str = "") -> None:
        self._shell, self._own_id = shell, own_id
        self._chosen = _MODES.index(mode)

    def _choose(self, index: int) -> None:
        self._chosen = index

    def __call__(self) -> Menu:
        rows = []
        for place, row in enumerate(_ranking(self._shell.records, _MODES[self._chosen])[:PLACES], 1):
            level, score, *fastest = row["rank"]
            mark = ">" if row["id"] == self._own_id else ""
            rows.append(
                (f"{mark}{place}", row["name"], level, score, stopwatch(-fastest[0]) if fastest else "-")
            )
        return Menu(
            tr("Leaderboard"),
            [
                Choice(tr("Difficulty"), [tr(mode.title()) for mode in _MODES], self._chosen, self._choose),
                Table(rows, ("#", tr("Name"), tr("Level"), tr("Score"), tr("Fastest")))
                if rows
                else Text(tr("No runs yet.")),
                Text(tr("The top 10 on this device."), "note"),
                Button(tr("Back"), self._shell.back),
            ],
        )


class NameEntry:
    """The menu that signs a row. The row is stored before it opens, so leaving it loses only the name."""

    def __init__(self, shell: Shell, row: Row) -> None:
        self._shell, self._row = shell, row
        last_name = shell.records.preference("name")
        self._typed = "" if fault(last_name) else last_name
        self._fault = ""
        self._place = 1 + sum(
            other["rank"] >= row["rank"] and other["id"] != row["id"]
            for other in _ranking(shell.records, row["mode"])
        )

    def _sign(self, typed: str) -> None:
        shell, name = self._shell, typed.strip()
        self._typed, self._fault = typed, fault(name)
        if not self._fault:
            shell.records.put(TABLE, {**self._row, "name": name})
            shell.records.set_preference("name", name)
            shell.back()
            shell.show(LeaderboardMenu(shell, self._row["mode"], self._row["id"]))

    def __call__(self) -> Menu:
        level, score, *_ = self._row["rank"]
        items: list[Item] = [
            Text(tr("Number {place} on this device", place=self._place), "cheer"),
            Text(tr("Level {level}, {score} points", level=level, score=score)),
            # As the label, a fault is what a screen reader says when the field takes the focus again.
            Field(self._fault or tr("Name"), self._typed, tr_in("verb", "Save"), self._sign),
            Text(tr("1 to {most} characters, in any script.", most=MAX_CHARACTERS), "note"),
            Button(tr("Skip"), self._shell.back, minor=True),
        ]
        return Menu(tr("Top 10!"), items)
