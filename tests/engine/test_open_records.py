"""A record is the score that a run ended or was left on, and never a peak that it went on to lose."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgc_engine._core.replay import decode
from bgc_engine._core.session import Session
from bgc_engine._core.signals import SignalKind
from bgc_engine._shell.play import COUNT_IN_TICKS
from bgc_engine.rules import Direction
from tests.engine.toy import Toy, ToyPlayer, UnsavedToy, Walk


@pytest.fixture(autouse=True, scope="module")
def a_step_down_costs_a_point():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Walk, "penalty", 1)
        yield


def move_to(player, score):
    """Play on from a pause or a start until the run has `score`, and pause there."""
    if player.state == "paused":
        player.resume()
    player.wait(COUNT_IN_TICKS)
    change = score - player.stats["Score"]
    direction = Direction.RIGHT if change > 0 else Direction.DOWN
    for _ in range(abs(change)):
        player.hold(direction)
        player.wait()
        player.release(direction)
    assert player.stats["Score"] == score
    player.pause()


def paused_on(*scores, storage, game=UnsavedToy):
    player = ToyPlayer(game(), storage=storage)
    player.press("Start Game")
    for score in scores:
        move_to(player, score)
    return player


def end(player):
    player.go(*["End Run"] * (2 if player.game.saves else 1))
    return player.events[-1]


def rows(storage, table):
    return json.loads(storage.get(f"bgc_toy_{table}", '{"rows":[]}'))["rows"]


def record(storage):
    """Return the high score, after checking that the best run's replay plays out to it."""
    high_score = int(storage.get("bgc_toy_highscore", 0))
    replayed = []
    for row in rows(storage, "best"):
        replay = decode(row["replay"])
        session = Session(Toy(), replay.setup, replay.codes)
        session.seek(len(replay.codes))
        replayed.append((session.run.score, row["rank"]))
    assert replayed == ([(high_score, [high_score])] if high_score else [])
    return high_score


@pytest.mark.parametrize("game", [Toy, UnsavedToy])
@pytest.mark.parametrize(("last", "best", "is_new"), [(6, 6, True), (4, 4, False), (2, 4, False)])
def test_a_run_that_pauses_on_a_record_and_then_loses_points(game, last, best, is_new):
    storage = {}
    end(paused_on(4, storage=storage, game=game))
    player = paused_on(8, storage=storage, game=game)
    assert record(storage) == 8
    move_to(player, last)
    over = end(player)
    assert (record(storage), over["highScore"], over["newRecord"]) == (best, best, is_new)
    assert rows(storage, "open-records") == []


@pytest.mark.parametrize("last", [0, -2])
def test_a_first_run_that_loses_everything_leaves_no_record(last):
    storage = {}
    paused_on(5, last, storage=storage)
    assert record(storage) == 0


def test_a_saved_run_can_still_lose_its_record_on_another_day():
    storage = {}
    end(paused_on(4, storage=storage, game=Toy))
    paused_on(8, storage=storage, game=Toy).close()
    player = ToyPlayer(storage=storage)
    player.press("Continue")
    assert record(storage) == 8
    move_to(player, 3)
    assert (end(player)["newRecord"], record(storage)) == (False, 4)


def test_one_tab_of_a_saved_run_cannot_lower_what_another_was_left_on():
    storage = {}
    paused_on(5, storage=storage, game=Toy).close()
    ahead, behind = ToyPlayer(storage=storage), ToyPlayer(storage=storage)
    for player in ahead, behind:
        player.press("Continue")
    move_to(ahead, 9)
    move_to(behind, 2)
    assert record(storage) == 9


@pytest.mark.parametrize("last", [5, 0])
def test_the_days_best_follows_the_same_rule_and_a_day_with_no_points_is_still_played(last):
    player = ToyPlayer(UnsavedToy())
    player.go("More", "Daily Run")
    move_to(player, 8)
    move_to(player, last)
    end(player)
    assert [row["rank"] for row in rows(player.storage, "daily")] == [[last]]


def test_a_daily_run_that_never_scores_is_played_too():
    player = ToyPlayer(UnsavedToy())
    player.go("More", "Daily Run")
    player.finish()
    assert [row["rank"] for row in rows(player.storage, "daily")] == [[0]]


def test_a_record_that_came_from_elsewhere_meanwhile_stands():
    storage = {}
    player = paused_on(5, storage=storage)
    storage["bgc_toy_highscore"] = "7"
    move_to(player, 1)
    assert storage["bgc_toy_highscore"] == "7"


def test_runs_in_killed_tabs_do_not_pile_up():
    storage = {}
    for score in range(1, 9):
        paused_on(score, storage=storage).host.send(SignalKind.AWAY, True)
    assert record(storage) == 8
    assert [row["rank"] for row in rows(storage, "open-records")] == [[8], [7], [6]] * 2


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 9), st.booleans()), max_size=10))
def test_with_two_tabs_the_record_is_always_the_best_score_that_any_run_stands_on(steps):
    storage, tabs, ended = {}, {}, [0]
    for tab, score, ends in steps:
        player = tabs[tab] = tabs.get(tab) or paused_on(storage=storage)
        move_to(player, score)
        if ends:
            ended.append(end(tabs.pop(tab))["score"])
        assert record(storage) == max(ended + [player.stats["Score"] for player in tabs.values()])
