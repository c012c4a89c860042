"""Watching, challenges, daily runs, practice and the demo."""

import itertools
import json
import time

import pytest

from bgc_engine._core.replay import Replay, encode
from bgc_engine._core.signals import SignalKind
from bgc_engine.menus import HostControl, Slider, Text
from bgc_engine.rng import Rng
from bgc_engine.rules import Direction, Setup
from tests.engine.toy import GUARD_TICKS, Toy, ToyPlayer, Walk


def slow_walk(seconds):
    """A link to a run that scores a point at the start of each second."""
    return encode(Replay("toy", Setup(7, "two"), False, ([Direction.RIGHT] + [0] * 59) * seconds))


@pytest.fixture
def watcher():
    player = ToyPlayer()
    player.open_replay(slow_walk(8))
    return player


def test_watching_recomputes_the_score_and_touches_nothing(watcher):
    watcher.wait(8 * 60 + 1)
    assert (watcher.state, watcher.words) == ("over", "8 Two")
    assert (watcher.storage, watcher.events) == ({}, [])


def test_a_replay_pauses_changes_speed_and_seeks_both_ways(watcher):
    watcher.press("Speed 1x")
    watcher.wait(30)
    watcher.press("Pause")
    watcher.wait(30)
    assert (watcher.state, watcher.stats["Ticks"]) == ("paused", 60)
    for second in (7, 2, 6, 0):
        watcher.press("Position in seconds", second)
        watcher.wait(20)
        assert (watcher.stats["Ticks"], watcher.stats["Score"]) == (60 * second, second)


def test_a_challenge_has_the_same_seed_and_the_rival_at_the_same_moment(watcher):
    watcher.press("Beat this")
    watcher.wait(130)
    assert watcher.stats["Rival"] == 3
    over = watcher.finish(9)
    assert (over["seed"], over["mode"], over["newRecord"]) == (7, "two", False)
    assert "You beat your rival's 8" in watcher.words


def test_a_bad_link_gets_its_cause_and_an_offer_to_play():
    player = ToyPlayer()
    player.open_replay(slow_walk(8)[:-3])
    assert "cut short" in player.words
    assert player.menu.items[0] == Text(player.menu.items[0].text, "warning")
    assert player.play(1)["newRecord"]


def test_the_best_run_is_kept_and_can_be_watched():
    player = ToyPlayer()
    for score in (2, 5, 3):
        player.play(score)
    player.go("Title", "More", "Watch Best Run")
    player.wait(20)
    assert player.words == "5 One"


@pytest.mark.parametrize(("ticks", "kind"), [(600, "link"), (60_000, "file")])
def test_a_very_long_run_is_shared_as_a_file(ticks, kind):
    rng = Rng(1)
    codes = [rng.choice((0, 1, 3, 4)) for _ in range(ticks)]
    player = ToyPlayer()
    player.open_replay(link := encode(Replay("toy", Setup(1, "one"), False, [5, *codes])))
    player.wait(2 + GUARD_TICKS)
    player.press("Share")
    assert HostControl(kind, link) in player.menu.items


def test_the_daily_seed_follows_the_utc_date_and_keeps_the_days_best(monkeypatch):
    player = ToyPlayer(mode="two")
    seeds = []
    for moment, score in ((86_400, 3), (2 * 86_400 - 1, 2), (2 * 86_400, 1)):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda moment=moment: moment)
            player.go("More", "Daily Run")
        seeds.append(player.finish(score)["seed"])
        player.press("Title")
    assert seeds[0] == seeds[1] != seeds[2]
    days = {row["id"]: row["rank"] for row in json.loads(player.storage["bgc_toy_daily"])["rows"]}
    assert days == {"1970-01-02": [3], "1970-01-03": [1]}
    assert set(player.storage) == {"bgc_toy_daily", "bgc_toy_plays"}


@pytest.mark.parametrize(("option", "ticks"), [(0, 60), (1, 90), (2, 120)])
def test_practice_runs_at_the_chosen_speed_and_stores_nothing(option, ticks):
    player = ToyPlayer()
    player.go("More", "Practice")
    player.press("Speed", option)
    player.press("Start Practice")
    player.wait(120)
    assert player.stats["Ticks"] == ticks
    player.walk(40)
    player.next_level()
    player.fire()
    player.wait(3)
    assert (player.events[-1]["practice"], player.storage) == (True, {})


def practising(storage=None, level=None):
    player = ToyPlayer(storage=storage)
    player.go("More", "Practice")
    player.press("Speed", 2)
    if level:
        player.press("Level", level)
    player.press("Start Practice")
    return player


def test_practice_offers_the_levels_reached_and_no_more():
    first = ToyPlayer()
    first.press("Start Game")
    first.walk(10)
    first.next_level()
    assert practising(first.storage, level=2).stats["Level"] == 2
    assert practising(first.storage, level=3).stats["Level"] == 2


def test_rewinding_goes_back_fifteen_seconds_at_most_and_rewrites_the_replay():
    player = practising()
    player.walk(2)
    player.wait(1200)
    player.walk(5)
    player.rewind(True)
    player.wait(600)
    assert (player.stats["Ticks"], player.stats["Score"]) == (1207 - 900, 2)
    player.rewind(False)
    player.open_replay(player.finish(1)["replay"])
    player.wait(400)
    assert (player.menu.title, player.words) == ("Practice Replay", "3 One")


def test_a_run_that_counts_cannot_be_rewound():
    player = ToyPlayer()
    player.press("Start Game")
    player.rewind(True)
    player.wait(30)
    assert player.stats["Ticks"] == 30


def test_the_bot_plays_over_a_bar_of_buttons_silently_until_a_press_or_the_end_of_its_turn():
    player = ToyPlayer()
    assert player.screen.sleep == 12_000
    player.host.run_frame(12_000)
    player.wait(30)
    assert player.stats["Score"] > 20
    assert (player.screen.layout, player.buttons) == ("bar", ["Start Game", "Settings", "More"])
    assert (player.state, player.screen.music, player.sounds, player.events) == ("menu", None, [], [])
    player.wait(45 * 60)
    assert (player.screen.sleep, player.stats["Score"], player.storage) == (None, 0, {})


def test_there_is_no_demo_under_reduced_motion():
    player = ToyPlayer()
    player.host.send(SignalKind.DISPLAY, (True, False, False))
    player.host.run_frame(60_000)
    player.wait(30)
    assert (player.stats["Score"], player.screen.sleep) == (0, None)


def test_play_again_after_midnight_is_the_new_days_run(monkeypatch):
    clock = [2 * 86_400 - 1]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    player = ToyPlayer()
    player.go("More", "Daily Run")
    first = player.finish(3)
    clock[0] += 2
    assert player.play(5)["seed"] != first["seed"]
    days = {row["id"]: row["rank"] for row in json.loads(player.storage["bgc_toy_daily"])["rows"]}
    assert days == {"1970-01-02": [3], "1970-01-03": [5]}


def test_practice_offers_no_level_in_a_game_without_levels():
    game = Toy()
    game.has_levels = False
    player = ToyPlayer(game, storage={"bgc_toy_reached": '{"v":1,"rows":[{"id":"one","rank":[5]}]}'})
    player.go("More", "Practice")
    assert not any(isinstance(item, Slider) for item in player.menu.items)


def test_a_replay_does_not_end_or_move_while_its_slider_is_held(watcher):
    watcher.host.send(SignalKind.DRAG, True)
    for second in 8, 3:
        watcher.press("Position in seconds", second)
        watcher.wait(20)
        assert (watcher.state, watcher.stats["Ticks"]) == ("playing", 60 * second)
    watcher.host.send(SignalKind.DRAG, False)
    watcher.wait(10)
    assert watcher.stats["Ticks"] == 190


def test_a_long_seek_shows_how_far_it_has_come(watcher, monkeypatch):
    # Each look at this clock takes a millisecond, so a frame has time for about a dozen ticks.
    monkeypatch.setattr(time, "monotonic", itertools.count(0, 0.001).__next__)
    watcher.press("Position in seconds", 7)
    shown = []
    while "Seeking" in watcher.stats:
        shown.append(int(watcher.stats["Seeking"].rstrip("%")))
        watcher.wait()
    assert shown == sorted(shown) and shown[0] < 10 and shown[-1] > 90


class WaitingWalk(Walk):
    started = False

    def step(self, given):
        self.started = self.started or bool(given.move)
        return super().step(given) if self.started else []


def test_a_replay_skips_the_wait_for_a_first_move():
    game = Toy()
    game.new_run = WaitingWalk
    player = ToyPlayer(game)
    player.open_replay(encode(Replay("toy", Setup(7, "one"), False, [0] * 600 + [Direction.RIGHT] * 8)))
    player.wait(5)
    assert player.stats["Score"] >= 3


@pytest.mark.parametrize("wrapping", ["_{}_", "__{}__", "*{}*", "<{}>", "{} --", "({})."])
def test_a_link_opens_whatever_a_chat_has_wrapped_it_in(wrapping):
    player = ToyPlayer()
    player.open_replay(wrapping.format("https://example.org/toy/" + slow_walk(2)))
    assert player.caption == "Two, Replay"


class TwoVersions(Toy):
    """Version 2 starts a run with a hundred points."""

    rules_version = 2

    def new_run(self, setup):
        run = super().new_run(setup)
        run.score = 100 if setup.version > 1 else 0
        return run


def test_an_older_version_of_the_rules_still_plays_its_links_challenges_and_saved_runs():
    old = ToyPlayer()
    link = old.play(3)["replay"]
    old.press("Play Again")
    old.walk(10)
    player = ToyPlayer(TwoVersions(), storage=old.storage)
    player.press("Continue")
    assert player.stats["Score"] == 10
    player.open_replay(link)
    player.wait(10)
    assert player.words.startswith("3 ")
    player.go("Beat this")
    assert player.finish(2)["score"] == 2
    player.go("Title")
    player.press("Mode", 1)
    newer = player.play(2)
    assert newer["score"] == 102
    old.open_replay(newer["replay"])
    assert "newer version" in old.words


def test_the_daily_screens_show_the_days_best_the_streak_and_their_own_modes_record(monkeypatch):
    player = ToyPlayer(mode="two", storage={"bgc_toy_highscore": "7", "bgc_toy_highscore_two": "90"})
    for day, before in (1, ""), (2, "Not played today. 1-day streak."), (2, "Today's best: 3. 2-day streak."):
        monkeypatch.setattr(time, "time", lambda day=day: day * 86_400)
        assert player.stats["Record"] == 90
        player.host.send(SignalKind.DAILY)
        player.wait()
        assert (player.words.startswith(before), player.stats["Record"]) == (True, 7)
        player.go("Daily Run")
        player.finish(3)
        assert f"Best of the day: 3 {day}-day streak" in player.words
        player.press("Title")
