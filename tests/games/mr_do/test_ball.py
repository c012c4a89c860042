import pytest

from mr_do import events as ev
from tests.games.mr_do.boards import DOWN, LEFT, RIGHT, board, only, run, ticks_until, trail, walk


def flight(game, ticks):
    run(game, fire=True)
    return trail(game, game.ball, ticks - 1)


def test_the_ball_leaves_in_the_last_moved_direction_at_three_ticks_a_cell():
    game = board(".....>.....")
    walk(game, LEFT)
    assert flight(game, 9) == [(3, 0), (2, 0), (1, 0)]
    run(game)
    assert game.ball.cell == (0, 0)


def test_a_throw_in_mid_step_leaves_at_once():
    game = board(">.......")
    run(game, 3, RIGHT)
    assert not game.takes_move()
    assert run(game, move=RIGHT, fire=True) == [ev.Thrown()]
    assert game.ball.cell == (2, 0)


def test_a_turn_and_a_throw_on_one_tick_go_the_new_way():
    game = board("...>...")
    run(game, move=LEFT, fire=True)
    assert game.ball.cell == (1, 0)


def test_it_bounces_round_a_bend_and_back_from_a_dead_end():
    game = board("""
        >..#
        ##.#
        ####
    """)
    assert flight(game, 15) == [(1, 0), (2, 0), (2, 1), (2, 0), (1, 0)]
    assert game.ball.bounces == 3


def test_it_runs_past_a_side_tunnel():
    game = board("""
        >...
        #.##
    """)
    assert flight(game, 9) == [(1, 0), (2, 0), (3, 0)]


def test_at_a_fork_it_takes_either_way():
    game = board("""
        #v#
        ...
    """)
    ways = set()
    for _ in range(12):
        ways.add(flight(game, 6)[-1])
        ticks_until(game, ev.Recharged)
    assert ways == {(0, 1), (2, 1)}


def test_thrown_at_dirt_it_comes_straight_back():
    game = board("""
        ..>#
        ##.#
    """)
    assert flight(game, 6) == [(1, 0), (0, 0)]


def test_it_bounces_off_an_apple():
    assert flight(board(">.a."), 6) == [(1, 0), (0, 0)]


def test_it_kills_one_monster_for_200_points():
    game = board(">..mm")
    assert only(ev.Killed, run(game, 60, fire=True)) == [ev.Killed((3, 0), "walker", 200, crushed=0)]
    assert game.score == 200
    assert game.board.monsters[0].cell == (4, 0)


@pytest.mark.parametrize("gap", range(2, 9))
@pytest.mark.parametrize("delay", range(6))
def test_it_never_passes_through_an_oncoming_monster(gap, delay):
    game = board(">" + "." * gap + "w.", mode="classic", level=9)
    run(game, delay)
    assert only(ev.Killed, run(game, 3 * gap + 1, fire=True))
    assert game.lives == 3


def test_it_hits_a_monster_that_has_not_half_left_its_way():
    game = board("""
        >..
        #m#
    """)
    monster = game.board.monsters[0]
    monster.cell, monster.pace = (1, 0), 11
    monster.move(DOWN, 11)
    assert only(ev.Killed, run(game, fire=True))


@pytest.mark.parametrize(
    ("mode", "level", "ticks"), [("standard", 2, 80), ("standard", 3, 120), ("classic", 1, 120)]
)
def test_recharge_after_a_hit(mode, level, ticks):
    game = board(">m", mode=mode, level=level)
    run(game, fire=True)
    assert not game.has_ball
    assert ticks_until(game, ev.Recharged) == ticks
    assert game.has_ball


@pytest.mark.parametrize("room", [">..", ">"])
def test_the_eighth_bounce_is_a_miss_and_it_returns_120_ticks_later(room):
    game = board(room)
    events = run(game, fire=True)
    while game.ball:
        events += run(game)
    assert len(only(ev.Bounced, events)) == 8
    assert isinstance(events[-1], ev.Missed)
    assert ticks_until(game, ev.Recharged) == 120


def test_three_seconds_in_flight_is_a_miss():
    game = board(">" + "." * 14)
    run(game, fire=True)
    ball = game.ball
    assert ticks_until(game, ev.Missed) == 180
    assert ball.bounces < 8
    assert ticks_until(game, ev.Recharged) == 120


def test_there_is_one_ball():
    game = board(">....m")
    run(game, fire=True)
    assert run(game, fire=True) == [ev.Fumbled()]
    ticks_until(game, ev.Killed)
    assert run(game, fire=True) == [ev.Fumbled()]


def test_a_ball_that_an_apple_lands_on_is_a_miss():
    game = board("""
        #A#
        >.#
    """)
    run(game, 30)
    assert ev.Missed((1, 1)) in run(game, fire=True)
    assert game.cooldown == 120
