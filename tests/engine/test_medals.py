"""Medals and the history of scores, as the engine keeps them for any game."""

import json

import pygame
import pytest

from bgc_engine.game import Medal
from bgc_engine.palette import PALETTE
from bgc_engine.rules import Direction
from tests.engine.toy import Toy, ToyPlayer, UnsavedToy

MEDALS = (
    Medal("step", "First Step", "Take a step.", Direction),
    Medal("three", "Three", "Score 3.", Direction, lambda move, run: run.score == 3),
    Medal("up", "Up", "Go up.", Direction, lambda move, run: move is Direction.UP),
)


class Decorated(UnsavedToy):
    medals = MEDALS


def rows(player, table):
    return json.loads(player.storage.get(f"bgc_toy_{table}", '{"rows":[]}'))["rows"]


def won(player):
    return [row["id"] for row in rows(player, "earned-medals")]


def history(player, mode="one"):
    return [row["rank"][1] for row in rows(player, f"recent-scores_{mode}")]


def test_a_medal_is_stored_and_announced_at_once_and_play_goes_on():
    def has_ribbon():
        return player.surface.get_at((0, 0)) == pygame.Color(PALETTE["y"])

    player = ToyPlayer(Decorated())
    player.press("Start Game")
    player.walk(3)
    assert (won(player), player.spoken) == (["step", "three"], ["Medal: First Step", "Medal: Three"])
    player.wait(290)
    assert (player.state, player.menu, player.stats["Ticks"], has_ribbon()) == ("playing", None, 293, True)
    player.wait(10)
    assert not has_ribbon()


def test_the_result_names_the_runs_own_medals_and_lists_them_all():
    player = ToyPlayer(Decorated())
    player.play(1)
    assert "Medal: First Step" in player.words
    player.play(4)
    assert ("Medal: Three" in player.words, "First Step" in player.words) == (True, False)
    assert player.spoken.count("Medal: First Step") == 1
    player.press("Medals 2/3")
    assert player.words == "Won: First Step, Three Up: Go up."


@pytest.mark.parametrize(
    ("seed", "way_in"),
    [(7, ["Start Game"]), (None, ["More", "Daily Run"]), (None, ["More", "Practice", "Start Practice"])],
)
def test_a_run_that_does_not_count_wins_no_medal_and_leaves_no_history(seed, way_in):
    player = ToyPlayer(Decorated(), seed=seed)
    player.go(*way_in)
    assert player.finish(5)["score"] >= 2
    assert (won(player), history(player)) == ([], [])


def test_nor_does_watching_a_replay_or_beating_it():
    link = ToyPlayer(Decorated()).play(5)["replay"]
    player = ToyPlayer(Decorated())
    player.open_replay(link)
    player.wait(100)
    player.go("Beat this")
    assert player.finish(6)["score"] == 6
    assert (won(player), history(player)) == ([], [])


def test_a_saved_run_has_one_row_of_history_and_its_result_names_medals_from_before_the_break():
    class Saving(Toy):
        medals = MEDALS

    first = ToyPlayer(Saving())
    first.press("Start Game")
    first.walk(2)
    first.close()
    player = ToyPlayer(Saving(), storage=first.storage)
    player.press("Continue")
    player.wait(70)
    player.finish(2)
    assert ("Medals: First Step, Three" in player.words, history(player)) == (True, [4])


def test_a_game_without_medals_has_no_button():
    player = ToyPlayer(UnsavedToy())
    player.play(1)
    assert player.buttons == ["Play Again", "Share", "Title"]


def test_each_mode_keeps_its_last_thousand_scores():
    earlier = [{"id": str(4_000_000_000 + run), "rank": [1_900_000_000, run]} for run in range(997)]
    player = ToyPlayer(
        UnsavedToy(), storage={"bgc_toy_recent-scores_one": json.dumps({"v": 1, "rows": earlier})}
    )
    scores = [3, 0, 8, 1, 5]
    for score in scores:
        player.play(score)
    other = ToyPlayer(UnsavedToy(), mode="two", storage=player.storage)
    other.play(4)
    assert (history(player), history(player, "two")) == ([*range(2, 997), *scores], [4])
    assert len(player.storage["bgc_toy_recent-scores_one"]) < 50_000


def test_a_run_is_in_the_history_once_however_it_is_left():
    player = ToyPlayer(UnsavedToy())
    player.press("Start Game")
    player.walk(2)
    player.pause()
    assert history(player) == [2]
    player.resume()
    player.wait(60)
    player.walk(1)
    player.close()
    assert history(player) == [3]
