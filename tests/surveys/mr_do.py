"""Check 1,000 boards a level, and print how far the bot gets, as Markdown."""

import statistics
import sys
from typing import NamedTuple

from bgc_engine.rules import TICKS_PER_SECOND, Setup
from mr_do.arcade.layouts import layout_name
from mr_do.arcade.parade import EXTRA
from mr_do.arcade.scoring import DIAMOND
from mr_do.bot import Bot
from mr_do.events import Cleared
from mr_do.game import MrDo
from mr_do.levels import TUNINGS
from mr_do.rules import MrDoRun
from mr_do.state import ALL_CHERRIES, ALL_MONSTERS
from tests.games.mr_do.fairness import faults

MODES = "standard", "classic", "arcade"
WINS = ALL_CHERRIES, ALL_MONSTERS, EXTRA, DIAMOND
BOARDS = 1000
LEVELS = range(1, 11)
RUNS = 100
TRIES = 200
MAX_RUN_TICKS = 30 * 60 * TICKS_PER_SECOND


class Outcome(NamedTuple):
    bonuses: list[int]
    score: int
    ticks: int


def play(seed, mode, hunts):
    game, bot = MrDoRun(Setup(seed, mode, 1, MrDo.rules_version)), Bot(seed, hunts)
    bonuses = []
    for tick in range(MAX_RUN_TICKS):
        bonuses += [event.bonus for event in game.step(bot(game)) if isinstance(event, Cleared)]
        if game.over:
            return Outcome(bonuses, game.score, tick)
    raise AssertionError(f"Seed {seed} in {mode} never ended")


def check_boards():
    """Standard has the same dirt as Classic, and some of its monsters."""
    found = [
        f"{mode}, level {level}, seed {seed}: {fault}"
        for mode in ("classic", "arcade")
        for level in LEVELS
        for seed in range(BOARDS)
        for fault in faults(seed, mode, level)
    ]
    print(f"{BOARDS} seeds on each of levels 1-{LEVELS[-1]}, in Classic and Arcade: {len(found)} faults.\n")
    return found


def check_bot(hunts):
    name = "Hunter" if hunts else "Gatherer"
    found, means = [], {}
    for mode in MODES:
        runs = [play(seed, mode, hunts) for seed in range(RUNS)]
        cleared = [len(run.bonuses) for run in runs]
        wins = [sum(run.bonuses.count(win.bonus) for run in runs) for win in WINS]
        means[mode] = statistics.mean(cleared)
        error = 1.96 * statistics.stdev(cleared) / RUNS**0.5
        score = statistics.median(run.score for run in runs)
        seconds = statistics.median(run.ticks for run in runs) / TICKS_PER_SECOND
        cells = (
            name,
            mode.title(),
            f"{means[mode]:.1f} ± {error:.1f}",
            *wins,
            f"{score:.0f}",
            f"{seconds:.0f}",
        )
        print("|", " | ".join(map(str, cells)), "|")
        if not all(wins if mode == "arcade" else wins[:2]):
            found.append(f"{name} does not win every way in {mode}")
    if means["standard"] <= means["classic"]:
        found.append(f"{name} gets no further in Standard")
    return found


def first_life(seed, level):
    """Whether the bot clears a level of Arcade without losing a life, and the ticks that it lasts."""
    game, bot = MrDoRun(Setup(seed, "arcade", level, MrDo.rules_version)), Bot(seed, hunts=seed % 2 == 0)
    ticks = 0
    while game.playing:
        game.step(bot(game))
        ticks += 1
    return bool(game.win), ticks


def check_curve():
    print("\n| Level | Layout | Monsters | Ticks a move | Chase | Cleared on one life | Median clear, s |")
    print("|---|---|---|---|---|---|---|")
    shares = []
    for level in LEVELS:
        clears = [ticks for won, ticks in (first_life(seed, level) for seed in range(TRIES)) if won]
        shares.append(len(clears) / TRIES)
        tuning = TUNINGS["arcade"](level)
        numbers = f"{tuning.monsters} | {tuning.interval} | {tuning.chase}%"
        seconds = statistics.median(clears) / TICKS_PER_SECOND
        print(f"| {level} | {layout_name(level)} | {numbers} | {shares[-1]:.0%} | {seconds:.0f} |")
    return [] if min(shares[:3]) > max(shares[-3:]) else ["Arcade does not get harder"]


def main():
    found = check_boards()
    print("| Bot | Mode | Levels cleared | Cherries | Monsters | EXTRA | Diamond | Median score | Run, s |")
    print("|---|---|---|---|---|---|---|---|---|")
    found += check_bot(hunts=False) + check_bot(hunts=True) + check_curve()
    return "\n".join(found) or 0


if __name__ == "__main__":
    sys.exit(main())
