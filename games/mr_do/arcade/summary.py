"""The menu that follows every third level."""

from bgc_engine.game import Shell
from bgc_engine.language import tr
from bgc_engine.menus import Button, Menu, Table, Text

from ..rules import END_RUN, NEXT_LEVEL, MrDoRun
from .layouts import layout_name
from .parade import WORD, Letters
from .scoring import Summaries


def summary_menu(game: MrDoRun, shell: Shell) -> Menu:
    recent, held = game.part(Summaries).recent, game.part(Letters).held
    rows = [
        (level, tr(how), tr("{seconds}s", seconds=seconds), points) for level, how, seconds, points in recent
    ]
    missing = [letter for letter in WORD if letter not in held or len(held) == len(WORD)]
    return Menu(
        tr("Interval"),
        [
            Text(str(game.score), "big"),
            Table(rows, (tr("Level"), tr("Won by"), tr("Time"), tr("Points"))),
            Text(
                tr(
                    "Letters to find: {letters}. Next: {layout}.",
                    letters=" ".join(missing),
                    layout=tr(layout_name(game.level + 1)),
                ),
                "note",
            ),
            Button(tr("Next Level"), lambda: shell.choose(NEXT_LEVEL)),
            Button(tr("End Run"), lambda: shell.choose(END_RUN), minor=True),
        ],
    )
