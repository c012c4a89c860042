"""Saving a run, taking it up again, and asking before it goes."""

import itertools
import json
import time

import pytest

from bgc_engine._core import replay
from bgc_engine._core.signals import SignalKind
from tests.engine.toy import GUARD_TICKS, ToyPlayer


@pytest.fixture
def storage():
    """It holds a run in mode One that has cleared its first level, with 10 points."""
    player = ToyPlayer()
    player.press("Start Game")
    player.walk(10)
    return player.storage


def saved(storage):
    return [row["rank"] for row in json.loads(storage["bgc_toy_saved"])["rows"]]


def continued(storage, **options):
    player = ToyPlayer(storage=storage, **options)
    player.press("Continue")
    return player


def clear_another_level(player):
    player.next_level()
    player.walk(10)


def test_continue_leads_and_names_the_run(storage):
    assert ToyPlayer(storage=storage).buttons[:2] == ["Continue\nLevel 1, 10 points, One", "Start Game"]


def test_a_saved_run_continues_and_its_replay_is_whole(storage):
    player = continued(storage)
    player.next_level()
    over = player.finish(3)
    assert (over["score"], over["level"], over["newRecord"]) == (13, 2, True)
    assert (saved(storage), storage["bgc_toy_plays"]) == ([], "1")
    player.open_replay(over["replay"])
    player.wait(GUARD_TICKS)
    assert (player.state, player.stats["Score"]) == ("over", 13)


def test_a_record_that_the_run_set_before_it_was_saved_is_still_its_new_record(storage):
    player = continued(storage)
    player.go("Stop", "End Run")
    assert (player.events[-1]["score"], player.events[-1]["newRecord"]) == (10, True)


def test_each_mode_keeps_its_own_and_continuing_one_leaves_the_choice_alone(storage):
    player = ToyPlayer(storage=storage)
    player.press("Mode", 1)
    assert player.buttons[:2] == ["Start Game", "Continue\nLevel 1, 10 points, One"]
    player.press("Start Game")
    player.walk(4)
    player.pause()
    player.go("Save and Quit", "Saved Runs")
    assert player.buttons == ["Continue\nLevel 1, 4 points, Two", "Continue\nLevel 1, 10 points, One", "Back"]
    player.press(player.buttons[1])
    assert player.caption == "One"
    player.go("Stop", "Save and Quit")
    assert player.buttons[0].endswith("Two")


def test_start_game_asks_first_and_a_run_that_is_given_up_is_recorded(storage):
    player = ToyPlayer(storage=storage)
    player.press("Start Game")
    assert "Level 1, 10 points, One" in player.words
    player.go("Back", "Start Game")
    assert saved(storage) == [[1, 10]]
    player.go("End It and Start")
    assert (player.state, player.stats["Score"], saved(storage)) == ("playing", 0, [])
    assert ('"rank":[10]' in storage["bgc_toy_endings"], storage["bgc_toy_plays"]) == (True, "1")


@pytest.mark.parametrize(("button", "answer"), [("Stop", "End Run"), ("End Run",) * 2, ("Restart",) * 2])
def test_ending_asks_first_and_a_double_tap_cannot_answer(storage, button, answer):
    player = continued(storage)
    if button != "Stop":
        player.next_level()
        player.pause()
    player.go(button)
    player.wait(15)
    player.press(answer)
    assert (player.menu.title, player.buttons[0], len(saved(storage))) == ("End This Run?", "Keep Playing", 1)
    assert "10 points, One" in player.words
    player.go(answer)
    assert saved(storage) == []


def test_the_embedding_pages_restart_asks_nothing_and_deletes_nothing(storage):
    player = continued(storage)
    player.host.send(SignalKind.RESTART)
    player.walk(10)
    assert saved(storage) == [[1, 10], [1, 10]]


def test_loading_shows_its_progress_and_cannot_end_the_run(storage, monkeypatch):
    player = continued(storage)
    for _ in range(5):
        clear_another_level(player)
    before = dict(storage)
    # Each look at this clock takes a hundredth of a second, so a frame has time for a few ticks.
    monkeypatch.setattr(time, "monotonic", itertools.count(0, 0.01).__next__)
    player, shown = continued(storage), []
    while player.menu.title == "Loading Your Run":
        assert player.buttons == ["Title"]
        shown.append(int(player.words.rstrip("%")))
        player.wait()
    assert shown == sorted(shown) and shown[0] < 20 and shown[-1] > 80
    for leave in SignalKind.BACK, SignalKind.LEAVE:
        continued(storage).host.send(leave, False)
    assert storage == before


def test_an_older_tabs_continue_takes_up_the_newer_save(storage):
    older = ToyPlayer(storage=storage)
    clear_another_level(continued(storage))
    older.press("Continue")
    assert older.stats["Score"] == 20


def test_an_older_tab_says_so_when_the_run_has_ended_elsewhere(storage):
    older = ToyPlayer(storage=storage)
    continued(storage).go("Stop", "End Run")
    older.press("Continue")
    assert ("ended in another tab" in older.words, older.buttons[0]) == (True, "Start Game")


def test_a_yes_to_giving_up_does_not_cover_progress_made_since_in_another_tab(storage):
    older = ToyPlayer(storage=storage)
    older.press("Start Game")
    clear_another_level(continued(storage))
    older.go("End It and Start")
    assert ("Level 2, 20 points" in older.words, saved(storage)) == (True, [[2, 20]])


def test_two_tabs_that_play_one_run_never_write_over_each_other(storage):
    ahead, behind = continued(storage), continued(storage)
    for _ in range(2):
        clear_another_level(ahead)
    behind.next_level()
    behind.wait(5)
    behind.walk(2)
    behind.close()
    assert saved(storage) == [[3, 30], [2, 12]]


@pytest.mark.parametrize(("hours", "saves"), [(5, True), (25, False)])
def test_a_run_is_saved_past_the_limit_of_a_link_and_says_when_it_no_longer_is(
    storage, monkeypatch, hours, saves
):
    monkeypatch.setattr(replay, "_TICKS_PER_HOUR", 10)
    player = continued(storage)
    player.next_level()
    player.wait(10 * hours)
    player.walk(3)
    player.pause()
    assert ("cannot be saved" not in player.words, "Save and Quit" in player.buttons) == (saves, saves)
    assert continued(storage).stats["Score"] == (13 if saves else 10)
    assert storage["bgc_toy_highscore"] == "13"
