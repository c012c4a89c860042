"""The screens between rooms."""

from functools import partial

from bgc_engine.game import Shell
from bgc_engine.language import tr, tr_plural
from bgc_engine.menus import Button, Item, Menu, Table, Text

from .leaderboard import stopwatch
from .rules import END_RUN, ESCAPED, NEXT, RETRY, SECOND_POINTS, GhostRun, seconds

_PAGE = 6


def _items_collected(run: GhostRun) -> list[tuple[str, str | int]]:
    room = run.room
    rows: list[tuple[str, str | int]] = [
        (tr("Flames"), tr("{found} of {total}", found=run.flames, total=room.flames.bit_count())),
        (tr("Secret rooms"), tr("{found} of {total}", found=run.secrets, total=len(room.secrets))),
    ]
    for name, flames in (
        (tr("Time flames"), room.time_flames),
        (tr("Invisibility flames"), room.invisibility_flames),
    ):
        if run.taken & flames:
            rows.append((name, (run.taken & flames).bit_count()))
    return rows


def _verdict(run: GhostRun) -> list[Item]:
    if run.ending != ESCAPED:
        short = run.room.quota - run.flames
        if short <= 0:
            return [Text(tr("The exit was open."))]
        return [
            Text(
                tr_plural(
                    "The exit needed {count} more flame.", "The exit needed {count} more flames.", short
                )
            )
        ]
    is_best_score, is_best_time = 0 < run.points_to_beat < run.points, run.elapsed < run.ticks_to_beat
    if is_best_score and is_best_time:
        return [Text(tr("Your best score and time here!"), "cheer")]
    if is_best_score:
        return [Text(tr("Your best score here!"), "cheer")]
    return [Text(tr("Your best time here!"), "cheer")] if is_best_time else []


def end_of_level(run: GhostRun, shell: Shell) -> Menu:
    won, left = run.ending == ESCAPED, seconds(run.ticks_left)
    rows: list[tuple[str, str | int]] = [
        (tr("Level score"), run.points),
        (tr("Time left"), tr("{seconds}s", seconds=left if won else 0) + f" (+{left * SECOND_POINTS})" * won),
    ]
    if won:
        rows.append((tr("Cleared in"), stopwatch(run.elapsed)))
    rows += *_items_collected(run), (tr("Total score"), run.score)
    onward = run.next_level != run.level
    buttons = [Button(tr("Retry"), partial(shell.choose, RETRY), minor=onward)]
    if onward:
        label = (
            tr("Next Level")
            if run.next_level == run.level + 1
            else tr("On to Level {level}", level=run.next_level)
        )
        buttons.insert(0, Button(label, partial(shell.choose, NEXT)))
    if any(level != run.level for level in run.best_ticks):
        buttons.append(Button(tr("Replay a Level"), lambda: shell.show(_LevelList(run, shell)), minor=True))
    buttons.append(Button(tr("End Run"), partial(shell.choose, END_RUN), minor=True))
    return Menu(
        tr("Level {level} Cleared", level=run.level) if won else tr("Time's Up"),
        [*_verdict(run), Table(rows), *buttons],
    )


class _LevelList:
    """The cleared levels, a page at a time."""

    def __init__(self, run: GhostRun, shell: Shell) -> None:
        self._run, self._shell = run, shell
        self._first = 0

    def _turn(self, pages: int) -> None:
        self._first += pages * _PAGE

    def __call__(self) -> Menu:
        run, shell = self._run, self._shell
        cleared = sorted(run.best_ticks)
        page = cleared[self._first : self._first + _PAGE]
        rows = [(level, run.best_points[level], stopwatch(run.best_ticks[level])) for level in page]
        items: list[Item] = [
            Table(rows, (tr("Level"), tr("Best score"), tr("Best time"))),
            Text(tr("Each level's best score counts towards your total."), "note"),
            *(
                Button(tr("Level {level}", level=level), partial(shell.choose, END_RUN + level), minor=True)
                for level in page
            ),
        ]
        if self._first:
            items.append(Button(tr("Earlier"), partial(self._turn, -1), minor=True))
        if page[-1] != cleared[-1]:
            items.append(Button(tr("Later"), partial(self._turn, 1), minor=True))
        return Menu(tr("Replay a Level"), [*items, Button(tr("Back"), shell.back, minor=True)])
