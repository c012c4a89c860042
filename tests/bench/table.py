"""The benchmark's rows, as docs/performance.md has them. A row is known there by its first cell."""

import re
import statistics

from bgc_build.commands.checkout import CHECKOUT
from tests.browser.harness import GAMES

PAGE = CHECKOUT / "docs/performance.md"


def judged(text, met):
    return text if met else f"**{text}: missed**"


def for_each_game(what, target, by_game, baseline=""):
    """`by_game` gives a game's figure as text, and whether it meets the target."""
    return what, target, *(judged(*by_game(game)) for game in GAMES), baseline


def spread(times):
    middle, least, most = (
        f"{time / 1000:.2f}" for time in (statistics.median(times), min(times), max(times))
    )
    return f"{middle} s ({least}-{most})" if len(times) > 1 else f"{middle} s"


def markdown(cells):
    return f"| {' | '.join(cells)} |".replace("|  |", "| |").replace("|  |", "| |")


def write_to_docs(cells):
    pattern = re.compile(rf"^\| {re.escape(cells[0])} \|.*$", re.MULTILINE)
    text, count = pattern.subn(lambda _: markdown(cells), PAGE.read_text(encoding="utf-8"), count=1)
    if not count:
        raise SystemExit(f"{PAGE} has no row for {cells[0]!r}. Add one, and run this again.")
    PAGE.write_text(text, encoding="utf-8", newline="\n")
