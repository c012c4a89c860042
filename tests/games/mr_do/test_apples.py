import pytest

from mr_do import events as ev
from tests.games.mr_do.boards import DOWN, LEFT, RIGHT, UP, board, only, run, ticks_until, walk


def test_an_apple_is_pushed_sideways_into_a_free_cell():
    game = board(">A..")
    walk(game, RIGHT, RIGHT)
    assert (game.board.player.cell, list(game.board.apples)) == ((2, 0), [(3, 0)])


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (">A#", RIGHT),
        (">Ac", RIGHT),
        (">AA.", RIGHT),
        (">Am", RIGHT),
        ("A<", LEFT),
        (". A ^", UP),
        ("v A .", DOWN),
    ],
)
def test_otherwise_it_is_solid(text, move):
    game = board(text)
    before = game.board.player.cell, list(game.board.apples)
    assert not game.can_move(move)
    walk(game, move)
    assert (game.board.player.cell, list(game.board.apples)) == before


@pytest.mark.parametrize("text", ["A #", "A c", "A A", "A ^"])
def test_it_rests_on_dirt_a_cherry_an_apple_or_the_player(text):
    assert run(board(text), 300) == []


def test_dug_under_it_wobbles_for_30_ticks_and_falls_a_cell_every_4():
    game = board("""
        #A#
        >##
        #.#
        #.#
    """)
    walk(game, RIGHT)
    assert ev.Wobbled((1, 0)) in run(game, move=RIGHT)
    assert ticks_until(game, ev.Dropped) == 30
    assert ticks_until(game, ev.Broke) == 3 * 4
    assert (1, 0) in game.board.tunnels


def test_stepping_back_under_it_stops_the_wobble():
    game = board("""
        A#
        .<
    """)
    run(game, 25)
    walk(game, LEFT)
    assert run(game, 100) == []
    run(game, move=RIGHT)
    assert ticks_until(game, ev.Dropped) == 30


def test_it_survives_a_fall_of_one_cell():
    game = board("A . #")
    assert run(game, 60)[-1] == ev.Landed((0, 1))
    assert list(game.board.apples) == [(0, 1)]


def test_it_breaks_after_a_fall_of_two():
    game = board("A . . #")
    assert run(game, 60)[-1] == ev.Broke((0, 2))
    assert not game.board.apples


def test_it_crushes_every_monster_in_its_way_for_300_points_doubling():
    game = board("A m . m m")
    assert [kill.points for kill in only(ev.Killed, run(game, 60))] == [300, 600, 1200]
    assert game.score == 2100


def test_each_apple_counts_its_own_monsters():
    assert [kill.points for kill in only(ev.Killed, run(board("A#A m#m"), 60))] == [300, 300]


def test_it_crushes_the_player():
    game = board("A . ^")
    assert ev.Caught(by_apple=True) in run(game, 60)
    assert game.lives == 2


def test_pushed_over_a_shaft_it_falls_down_it():
    game = board("""
        >A.
        ##.
        ##m
    """)
    assert only(ev.Killed, walk(game, RIGHT) + run(game, 60))


def test_a_falling_apple_cannot_be_pushed():
    game = board("""
        #A#
        >..
        #.#
    """)
    ticks_until(game, ev.Dropped)
    assert not game.can_move(RIGHT)


def test_stacked_apples_fall_one_after_the_other():
    game = board("A A . #")
    run(game, 100)
    assert sorted(game.board.apples) == [(0, 1), (0, 2)]


def test_an_apple_that_falls_on_the_start_cell_breaks():
    game = board(">#A ##.", at=(5, 13))
    assert run(game, 60)[-1] == ev.Broke((7, 14))


def test_an_apple_that_is_pushed_on_to_the_start_cell_breaks():
    assert ev.Broke((7, 14)) in walk(board(">A.", at=(5, 14)), RIGHT)


@pytest.mark.parametrize("inside", "c>")
def test_an_apple_that_would_wall_in_a_cherry_or_the_player_breaks(inside):
    game = board(f"""
        AA#
        {inside}.#
        A##
    """)
    assert run(game, 60)[-1] == ev.Broke((1, 1))
