"""The whole game through its menus, without a window."""

import json
import os

import pytest

from bgc_engine._core.signals import SignalKind
from bgc_engine.menus import Button, Field, Table
from bgc_engine.rules import Direction, Input, Setup
from tests.engine.toy import HostedPlayer
from tests.games.wandering_ghost.boards import SIZE, board
from wandering_ghost.bot import Bot
from wandering_ghost.interludes import end_of_level
from wandering_ghost.main import GAME
from wandering_ghost.rules import NEXT, GhostRun

SEED = 3


@pytest.fixture(autouse=True)
def lucky_seed(monkeypatch):
    monkeypatch.setattr(os, "urandom", lambda count: SEED.to_bytes(count))


def opened(**options):
    return HostedPlayer(GAME, SIZE, game_id="wandering-ghost", **options)


def items(menu, kind):
    return [item for item in menu.items if isinstance(item, kind)]


def table(player):
    return [tuple(row) for item in items(player.menu, Table) for row in item.rows]


def clear_level(player, twin, upright=False):
    """Hold the keys that the bot would. `twin` is stepped along with the player's run."""
    bot, held = Bot(SEED), None
    player.wait(0)
    while not twin.waiting:
        wanted = bot(twin).move
        move = wanted if twin.takes_move() else held
        if move != held:
            if held:
                player.release(held.transposed if upright else held)
            if move:
                player.hold(move.transposed if upright else move)
            held = move
        twin.step(Input(move))
        player.wait()
    player.wait(50)


def after_level_one(**options):
    player, twin = opened(**options), GhostRun(Setup(SEED, "normal"))
    player.press("Start Game")
    clear_level(player, twin, options.get("upright", False))
    return player, twin


def at_name_entry(**options):
    player, twin = after_level_one(**options)
    player.go("End Run", "End Run")
    player.wait(50)
    return player, twin


def leaderboard(storage):
    player = opened(storage=storage)
    player.press("Settings")
    player.press("Leaderboard")
    return player


@pytest.mark.parametrize("upright", [False, True])
def test_a_cleared_level_shows_its_score_time_and_items(upright):
    player, twin = after_level_one(upright=upright)
    rows = dict(table(player))
    assert player.menu.title == "Level 1 Cleared"
    assert rows["Level score"] == rows["Total score"] == player.stats["Score"] == twin.score
    assert (rows["Flames"], rows["Secret rooms"]) == ("6 of 8", "0 of 1")
    assert rows["Time left"].startswith(player.stats["Time"])
    assert player.buttons == ["Next Level", "Retry", "End Run", "Save and Quit"]
    assert {"6 of 6 flames", "The exit is open", "Escaped!"} <= set(player.spoken)


def test_a_time_out_offers_retry_replay_and_end_run():
    player, twin = after_level_one()
    player.press("Next Level")
    twin.step(Input(pick=NEXT))
    player.hold(next(filter(twin.can_move, Direction)))
    while player.state == "playing":
        player.wait(100)
    player.wait(50)
    assert player.menu.title == "Time's Up" and "10 seconds left" in player.spoken
    assert player.buttons == ["Retry", "Replay a Level", "End Run", "Save and Quit"]
    player.press("Replay a Level")
    player.press("Level 1")
    assert (player.state, player.stats["Level"], player.stats["This try"]) == ("playing", 1, 0)


def test_a_long_list_of_cleared_levels_turns_pages():
    class Shell:
        choose = back = print

        def show(self, build):
            self.build = build

    run, shell = GhostRun(Setup(SEED, "normal")), Shell()
    run.best_ticks = run.best_points = dict.fromkeys(range(1, 9), 600)

    def buttons(menu):
        return {button.label: button.action for button in items(menu, Button)}

    buttons(end_of_level(run, shell))["Replay a Level"]()
    buttons(shell.build())["Later"]()
    assert list(buttons(shell.build())) == ["Level 7", "Level 8", "Earlier", "Back"]


def test_a_run_continues_from_its_last_clear():
    first, twin = after_level_one()
    second = opened(storage=first.storage)
    second.press("Continue")
    while second.state == "playing":
        second.wait()
    second.wait(50)
    second.press("Next Level")
    assert (second.stats["Level"], second.stats["Score"]) == (2, twin.score)


def test_a_place_is_kept_even_if_no_name_is_given():
    player, twin = at_name_entry()
    assert player.menu.title == "Top 10!"
    assert table(leaderboard(player.storage)) == [("1", "Ghost", 1, twin.score, f"{twin.elapsed / 60:.2f}s")]


def test_a_bad_name_is_kept_for_correcting_and_a_good_one_is_remembered():
    player, _ = at_name_entry()
    player.press("Name", "Thirteen long")
    [field] = items(player.menu, Field)
    assert field.value == "Thirteen long" and "13 characters" in field.label
    player.press(field.label, " Zoë ")
    assert [row[:2] for row in table(player)] == [(">1", "Zoë")]
    player.press("Back")
    assert player.menu.title == "Game Over"
    del player.storage["bgc_wandering-ghost_leaderboard"]
    again, _ = at_name_entry(storage=player.storage)
    assert items(again.menu, Field)[0].value == "Zoë"


def test_each_difficulty_has_its_own_board():
    player = leaderboard(at_name_entry()[0].storage)
    assert len(table(player)) == 1
    player.press("Difficulty", 2)
    assert table(player) == []


def test_a_chosen_seed_enters_no_leaderboard():
    player, _ = after_level_one(seed=SEED)
    player.press("End Run")
    assert player.menu.title == "Game Over" and table(leaderboard(player.storage)) == []


def test_a_skipped_name_is_not_the_last_players():
    player, _ = at_name_entry(storage={"bgc_wandering-ghost_preferences": '{"v":1,"name":"Alice"}'})
    assert items(player.menu, Field)[0].value == "Alice"
    player.go("Skip")
    assert "Number 1 on the leaderboard." in player.words
    player.go("Leaderboard")
    assert [row[:2] for row in table(player)] == [(">1", "Ghost")]


def test_a_run_that_misses_the_leaderboard_is_told_what_it_needed():
    rows = [{"id": str(n), "rank": [5, 9000 + n], "mode": "normal", "name": "Ann"} for n in range(10)]
    player, _ = at_name_entry(storage={"bgc_wandering-ghost_leaderboard": json.dumps({"v": 1, "rows": rows})})
    assert player.menu.title == "Game Over" and "Leaderboard" in player.buttons
    assert "Not in the top 10. The last place has level 5 and 9000 points." in player.words


def test_a_level_that_was_only_looked_at_does_not_rank():
    player, _ = after_level_one()
    player.press("Next Level")
    player.wait(30)
    player.pause()
    player.go("End Run", "End Run")
    assert [row[2] for row in table(leaderboard(player.storage))] == [1]


def paused_in_level_two():
    player, twin = after_level_one()
    player.press("Next Level")
    twin.step(Input(pick=NEXT))
    player.hold(next(filter(twin.can_move, Direction)))
    player.wait(200)
    player.pause()
    return player, twin


def test_retry_room_keeps_the_run_and_starts_its_clock_again():
    player, twin = paused_in_level_two()
    assert player.buttons == ["Resume", "Retry Room", "Save and Quit", "Restart", "End Run"]
    score = player.stats["Score"]
    player.press("Retry Room")
    player.wait(100)
    assert (player.state, player.stats["Level"], player.stats["Score"]) == ("playing", 2, score)
    assert player.stats["Time"] == f"{twin.limit // 60}s"


def test_save_and_quit_goes_on_from_the_same_moment():
    player, _ = paused_in_level_two()
    before = player.stats
    player.press("Save and Quit")
    later = opened(storage=player.storage)
    assert later.buttons[0] == f"Continue\nLevel 2, {before['Score']} points, Normal"
    later.press("Continue")
    later.wait(30)
    assert {**later.stats, "High Score": 0} == {**before, "High Score": 0}


def test_restart_puts_the_run_on_the_leaderboard_before_the_next_begins():
    player, _ = paused_in_level_two()
    score = player.stats["Score"]
    player.go("Restart", "Restart", "Skip")
    assert (player.state, player.stats["Level"], player.stats["Score"]) == ("playing", 1, 0)
    assert [row[2:4] for row in table(leaderboard(player.storage))] == [(2, score)]


@pytest.mark.parametrize("upright", [False, True])
def test_on_a_small_screen_the_first_room_fills_most_of_the_picture(upright):
    player = opened(upright=upright)
    player.press("Start Game")
    assert sorted(player.surface.size) == sorted(SIZE)
    player.host.send(SignalKind.DISPLAY, (False, upright, True))
    width, height = player.surface.size
    assert 15 * 16 * 11 * 16 / (width * height) > 0.75
    assert (height > width) == upright


def test_points_lost_to_a_cat_after_a_pause_are_not_in_the_high_score(monkeypatch):
    room = """
        ############
        #G*....Ccc*X
        ############
    """
    monkeypatch.setattr(GAME, "new_run", lambda setup: board(room, quota=2))
    player = opened()
    player.press("Start Game")
    player.hold(Direction.RIGHT)
    player.wait(20)
    player.pause()
    assert player.storage["bgc_wandering-ghost_highscore"] == "100"
    player.resume()
    player.hold(Direction.RIGHT)
    player.wait(180)
    player.pause()
    player.go("End Run", "End Run")
    assert (player.events[-1]["score"], player.events[-1]["highScore"]) == (50, 50)
    assert player.storage["bgc_wandering-ghost_highscore"] == "50"


def test_a_level_that_was_not_begun_is_in_neither_the_question_nor_the_leaderboard():
    player, twin = after_level_one()
    player.go("Next Level")
    player.pause()
    player.go("End Run")
    assert f"Level 1, {twin.score} points" in player.words
    player.go("End Run")
    assert f"Level 1, {twin.score} points" in player.words
    assert player.events[-1]["level"] == 1


def test_a_run_is_saved_and_left_between_rooms():
    player, _ = after_level_one()
    player.go("Save and Quit")
    player.go(player.buttons[0])
    player.wait(60)
    assert player.menu.title == "Level 1 Cleared"
