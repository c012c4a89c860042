import pytest

from bgc_engine.rules import Setup
from mr_do.levels import TUNINGS
from mr_do.rules import MrDoRun
from tests.games.mr_do.fairness import faults

TABLES = {
    "standard": {
        "monsters": [3, 4, 5, 6, 7, 8, 8, 8, 8, 8],
        "diggers": [0, 0, 1, 1, 3, 4, 4, 4, 4, 4],
        "interval": [11, 10, 9, 8, 8, 8, 8, 8, 8, 8],
        "chase": [55, 55] + [70] * 8,
        "recharge": [80, 80] + [120] * 8,
        "opening_stun": [30] * 10,
    },
    "classic": {
        "monsters": [5, 7, 9] + [11] * 7,
        "diggers": [2, 3, 4] + [5] * 7,
        "interval": [11, 10, 9, 8, 7, 6, 6, 6, 6, 6],
        "chase": [70] * 10,
        "recharge": [120] * 10,
        "opening_stun": [0] * 10,
    },
}


@pytest.mark.parametrize("mode", TABLES)
def test_the_numbers_of_levels_1_to_10(mode):
    games = [MrDoRun(Setup(0, mode, level)) for level in range(1, 11)]
    table = TABLES[mode]
    assert {name: [getattr(game.tuning, name) for game in games] for name in table} == table
    assert [len(game.board.monsters) for game in games] == table["monsters"]
    assert [sum(monster.digs for monster in game.board.monsters) for game in games] == table["diggers"]
    assert [len(game.board.cherries) for game in games] == [20, 24] + [28] * 8
    assert [len(game.board.apples) for game in games] == [4, 5] + [6] * 8


@pytest.mark.parametrize("mode", TUNINGS)
def test_level_999_is_level_11_on_another_board(mode):
    assert TUNINGS[mode](999) == TUNINGS[mode](11)


@pytest.mark.parametrize("mode", TUNINGS)
@pytest.mark.parametrize("level", [*range(1, 11), 999])
def test_every_cherry_can_be_collected_and_nothing_overlaps(mode, level):
    assert {seed: found for seed in range(15) if (found := faults(seed, mode, level))} == {}


def test_a_board_depends_on_its_seed_and_level_alone():
    def dirt(seed, mode, level):
        board = MrDoRun(Setup(seed, mode, level)).board
        return board.tunnels, board.cherries, list(board.apples)

    assert dirt(1, "standard", 3) == dirt(1, "classic", 3)
    assert dirt(1, "standard", 3) != dirt(2, "standard", 3)
    assert dirt(1, "standard", 3) != dirt(1, "standard", 4)


def test_the_player_starts_at_the_bottom_centre_with_three_lives_and_the_ball():
    game = MrDoRun(Setup(0, "standard"))
    assert (game.board.player.cell, game.lives, game.level, game.has_ball) == ((7, 14), 3, 1, True)


def test_the_snail_comes_without_a_step_in_speed_and_old_runs_keep_their_numbers():
    def numbers(level, version):
        return MrDoRun(Setup(0, "arcade", level, version)).tuning[:3:2]

    assert numbers(7, 2) == numbers(6, 2) == (8, 10)
    assert numbers(7, 1) == (8, 9)
