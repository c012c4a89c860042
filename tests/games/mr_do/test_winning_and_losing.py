from mr_do import events as ev
from mr_do.board import START
from tests.games.mr_do.boards import DOWN, LEFT, RIGHT, board, only, run, ticks_until, walk


def test_the_last_cherry_clears_the_level_for_500():
    game = board(">c", spare="m")
    assert ev.Cleared(500) in run(game, move=RIGHT)
    assert (game.score, game.cleared) == (50 + 500, 1)


def test_the_last_monster_clears_the_level_for_1000():
    game = board(">m", spare="c")
    assert ev.Cleared(1000) in run(game, fire=True)
    assert (game.score, game.cleared) == (200 + 1000, 1)


def test_both_at_once_pay_1000():
    game = board(">cm", spare="")
    assert only(ev.Cleared, run(game, move=RIGHT, fire=True)) == [ev.Cleared(1000)]
    assert game.score == 50 + 200 + 1000


def test_a_win_beats_a_death_on_the_same_tick():
    def events_with(spare):
        return run(board(">cw", spare=spare), move=RIGHT)

    assert only(ev.Caught, events_with("c"))
    assert events_with("") == [ev.Picked((1, 0)), ev.Cleared(500)]


def test_the_next_level_comes_after_two_seconds_costs_no_life_and_waits_for_a_move():
    game = board(">cw", spare="")
    run(game, move=RIGHT)
    assert not game.takes_move()
    assert run(game, 119, LEFT, fire=True) == []
    assert run(game) == [ev.LevelBegan()]
    assert (game.level, game.lives, game.started, game.waiting) == (2, 3, False, False)
    assert (len(game.board.monsters), len(game.board.cherries)) == (4, 24)


def test_after_a_death_tunnels_cherries_and_kills_stay_survivors_go_home_and_the_ball_is_back():
    game = board("""
        >c#m
        ####
        ####
        ###d
    """)
    walk(game, RIGHT, RIGHT)
    run(game, fire=True)
    assert ticks_until(game, ev.Caught) < 80
    assert game.cooldown
    tunnels, cherries = game.board.tunnels, game.board.cherries
    ticks_until(game, ev.Respawned)
    assert (game.board.tunnels, game.board.cherries, game.score) == (tunnels, cherries, 250)
    assert [monster.cell for monster in game.board.monsters] == [(3, 3), (14, 14)]
    assert (game.board.player.cell, game.lives, game.has_ball) == (START, 2, True)


def test_the_apple_that_took_a_life_does_not_take_the_next():
    game = board("A . ^ . .", at=(7, 10))
    ticks_until(game, ev.Respawned)
    assert not game.board.apples


def test_two_monsters_at_once_cost_one_life():
    game = board("w>w")
    run(game, 20)
    assert game.lives == 2


def test_the_third_death_ends_the_run_once_it_has_been_shown():
    game = board("w>")
    game.lives = 1
    ticks_until(game, ev.Caught)
    run(game, 109)
    assert not game.over
    run(game)
    assert (game.over, game.lives) == (True, 0)
    assert run(game, 500, DOWN, fire=True) == []
    assert game.lives == 0
