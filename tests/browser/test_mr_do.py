"""Mr. Do! in Chromium, by real keys. A twin of the run, stepped here, tells the bot what to press."""

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Direction, Input, Setup
from mr_do import events as ev
from mr_do.bot import Bot
from mr_do.rules import NEXT_LEVEL, MrDoRun
from tests.games.mr_do.boards import EVENTFUL_SEED, only

SEED = 4


def stand_still(run):
    return Input(None if run.started else Direction.UP)


def begin(visitor, mode="standard", seed=SEED):
    page = visitor.open("mr-do", f"?mode={mode}", manual_clock=True, lucky_seed=seed).start()
    return page, MrDoRun(Setup(seed, mode))


def line(page):
    return [int(page.stat(label)) for label in ("Score", "Level", "Lives", "Cherries")]


def expected_line(twin):
    return [twin.score, twin.level, twin.lives, len(twin.board.cherries)]


def test_dig_pick_kill_clear_a_level_lose_three_lives_and_keep_the_record(visitor):
    page, twin = begin(visitor)
    assert line(page) == [0, 1, 3, 20]
    untouched = page.picture()

    events = page.drive(twin, Bot(SEED), until=lambda run: run.picked >= 4)
    assert only(ev.Dug, events)
    assert line(page) == expected_line(twin)
    assert page.picture() != untouched

    events += page.drive(twin, Bot(SEED, hunts=True), until=lambda run: run.level == 2)
    assert any(not kill.by_apple for kill in only(ev.Killed, events))
    assert line(page) == expected_line(twin)
    assert [event["level"] for event in page.events("level")] == [1]

    events += page.drive(twin, stand_still)
    page.pass_guard()
    assert len(only(ev.Caught, events)) == 3
    assert [(event["score"], event["newRecord"]) for event in page.events("gameover")] == [(twin.score, True)]

    page.page.keyboard.press("ArrowLeft")
    page.wait_for("playing")
    assert line(page) == [0, 1, 3, 20]

    page.reload().start()
    assert page.stat("Best") == str(twin.score)


@pytest.mark.extended
@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_space_and_enter_restart_but_not_at_once(visitor, key):
    page, twin = begin(visitor, "classic")
    page.drive(twin, stand_still)
    page.wait_for("over").page.keyboard.press(key)
    page.pass_guard()
    assert len(page.events("start")) == 1
    page.page.keyboard.press(key)
    page.wait_for("playing").advance_clock(5)
    assert (page.stat("Lives"), page.stat("Ball")) == ("3", "Ready")


@pytest.mark.extended
def test_arcade_has_a_letter_a_summary_after_three_levels_and_its_own_record(visitor):
    page, twin = begin(visitor, "arcade", EVENTFUL_SEED)
    events = page.drive(twin, Bot(EVENTFUL_SEED, hunts=True))
    assert only(ev.LetterWon, events)
    page.pass_guard()
    expect(page.page.get_by_role("row").last).to_contain_text("Diamond")
    page.button("Next Level").click()
    twin.step(Input(pick=NEXT_LEVEL))
    page.wait_for("playing").advance_clock(1)
    assert line(page) == expected_line(twin)
    assert (twin.level, page.stored("bgc_mr-do_highscore_arcade")) == (4, str(twin.score))
    assert page.stored("bgc_mr-do_highscore") is None


@pytest.mark.extended
def test_a_throw_in_mid_step_leaves_at_once(visitor):
    page, _ = begin(visitor)
    page.hold(Direction.UP)
    page.advance_clock(3)
    page.page.keyboard.press("Space")
    page.advance_clock(1)
    assert page.stat("Ball") == "Out"


@pytest.mark.extended
def test_arrows_restart_from_play_again_and_move_through_the_menu_from_any_other_button(visitor):
    page, _ = begin(visitor)
    page.end_run()
    page.pass_guard()
    expect(page.page.get_by_text("An arrow plays again")).to_be_visible()
    for key, focused in ("Tab", "Share"), ("ArrowRight", "Title"), ("ArrowUp", "Play Again"):
        page.page.keyboard.press(key)
        expect(page.button(focused)).to_be_focused()
    assert page.state == "over"
    page.page.keyboard.press("ArrowUp")
    page.wait_for("playing")
