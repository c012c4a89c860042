from functools import cache

from bgc_engine.rules import Input
from mr_do.bot import REACTION_TICKS, Bot
from tests.games.mr_do.boards import board
from tests.surveys.mr_do import play


@cache
def runs(mode):
    return [play(seed, mode, hunts=seed % 2 == 0) for seed in range(4)]


def test_the_bot_wins_levels_both_ways():
    for mode in "standard", "classic":
        assert {bonus for run in runs(mode) for bonus in run.bonuses} == {500, 1000}


def test_the_bot_gets_further_in_standard():
    standard, classic = (sum(len(run.bonuses) for run in runs(mode)) for mode in ("standard", "classic"))
    assert standard > 1.3 * classic


def test_the_bot_takes_250_ms_to_notice_a_monster():
    game = board(">.....#m")
    bot = Bot(1)
    game.board.player.ticks_left = 5
    for _ in range(30):
        bot(game)
    game.board.monsters[0].cell = 4, 0
    seen = [bot(game) for _ in range(20)]
    assert seen.index(Input(fire=True)) == REACTION_TICKS == 15
