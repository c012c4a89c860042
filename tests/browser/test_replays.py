from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from bgc_engine._core.replay import Replay, encode
from bgc_engine._core.session import pack
from bgc_engine.rng import Rng
from bgc_engine.rules import Direction, Input
from bgc_engine.testing import play_out
from tests.browser.devices import AUDIO_PROBE, Fingers, centre, inputs_of
from tests.browser.harness import GAMES, PHONE
from tests.browser.layout import FAULTS
from tests.games.definitions import run_and_bot, setup_of

SEED = 4
HURRIED_TIMERS = """{
  const real = setTimeout;
  window.setTimeout = (callback, delay) => real(callback, Math.min(delay, 300));
}"""


def bots_replay(game_id, ticks=1800):
    run, bot = run_and_bot(game_id, SEED)
    codes = [pack(given) for given in play_out(run, bot, ticks)]
    return encode(Replay(game_id, setup_of(game_id, SEED), False, codes)), run


def everything_stored(game):
    return game.page.evaluate("({ ...localStorage })")


def test_share_copies_a_link_and_the_best_run_can_be_watched_later(visitor):
    permissions = ["clipboard-read", "clipboard-write"]
    game = visitor.open("mr-do", manual_clock=True, lucky_seed=SEED, permissions=permissions).start()
    twin, bot = run_and_bot("mr-do", SEED)
    game.drive(twin, bot, ticks=200)
    over = game.end_run()
    game.pass_guard()
    game.button("Share").click()
    game.button("Copy link").click()
    expect(game.button("Copied")).to_be_visible()
    assert game.page.evaluate("navigator.clipboard.readText()") == over["replay"]
    game.reload().button("More").click()
    game.button("Watch Best Run").click()
    game.wait_for("playing").advance_clock(210)
    expect(game.page.locator("#menu .big")).to_have_text(str(twin.score))


@pytest.mark.extended
def test_a_replay_pauses_speeds_up_and_seeks_and_leaves_no_trace(visitor):
    fragment, run = bots_replay("whack-a-mole")
    game = visitor.open("whack-a-mole", fragment, wait="playing", manual_clock=True)
    expect(game.page.locator("#menu :focus")).to_have_text("Pause")
    game.advance_clock(120)
    assert game.stat("Time") == "28s"
    game.button("Speed 1x").click()
    game.advance_clock(120)
    assert game.stat("Time") == "24s"
    game.button("Pause").click()
    game.wait_for("paused").advance_clock(120)
    assert game.stat("Time") == "24s"
    position = game.page.get_by_role("slider")
    for second in 25, 1, 29:
        position.fill(str(second))
        expect(game.page.locator("#above")).to_contain_text(f"Time {30 - second}s")
    game.button("Play").click()
    game.advance_clock(40)
    expect(game.page.locator("#menu .big")).to_have_text(str(run.score))
    assert (everything_stored(game), game.events("gameover")) == ({}, [])


@pytest.mark.extended
def test_beat_this_gives_the_same_room_with_the_rival_in_it(visitor):
    fragment, _ = bots_replay("wandering-ghost")
    game = visitor.open("wandering-ghost", fragment, wait="playing", manual_clock=True)
    alone = visitor.open("wandering-ghost", f"?seed={SEED}", manual_clock=True).start()
    game.button("Beat this").click()
    expect(game.page.locator("#above")).to_contain_text("Rival 0")
    for each in game, alone:
        twin, _ = run_and_bot("wandering-ghost", SEED)
        way = next(filter(twin.can_move, Direction))
        each.drive(twin, lambda run, way=way: Input(None if run.started else way), ticks=300)
    assert game.events("start")[0]["seed"] == SEED
    assert int(game.stat("Rival")) > int(game.stat("Score"))
    assert game.picture() != alone.picture()
    assert not game.end_run()["newRecord"]
    expect(game.page.get_by_text("You fell short of your rival's")).to_be_visible()


@pytest.mark.extended
def test_a_link_that_a_chat_has_handled_opens_and_a_damaged_one_offers_play(visitor):
    fragment, _ = bots_replay("mr-do")
    game = visitor.open(
        "mr-do", f"#{quote(fragment[1:40])}%0A{fragment[40:]}.", wait="playing", manual_clock=True
    )
    for damaged, cause in [
        (fragment[:-20], "cut short"),
        (fragment.replace("=1-", "=2-"), "newer version"),
        (fragment + "A" * 400_000, "too long"),
        (bots_replay("whack-a-mole")[0], "another game"),
    ]:
        game.page.goto(f"{visitor.url}mr-do/{damaged}")
        expect(game.page.locator("#menu .warning")).to_contain_text(cause)
    game.start()
    assert game.page.url == f"{visitor.url}mr-do/"


@pytest.mark.extended
def test_a_link_whose_hash_sign_was_percent_encoded_opens(visitor):
    fragment, _ = bots_replay("mr-do")
    game = visitor.open("mr-do", quote(fragment + "." * 300), wait="playing", manual_clock=True)
    expect(game.button("Beat this")).to_be_visible()
    visitor.ignore_errors()


@pytest.mark.extended
def test_a_very_long_run_travels_as_a_file(visitor):
    rng = Rng(1)
    dithering = [pack(Input(rng.choice(list(Direction)), rng.chance(50))) for _ in range(20_000)]
    fragment = encode(Replay("mr-do", setup_of("mr-do", SEED), False, dithering))
    game = visitor.open("mr-do", fragment, wait="playing", manual_clock=True)
    game.page.get_by_role("slider").press("End")
    game.pass_guard()
    score = game.page.locator("#menu .big").text_content()
    game.button("Share").click()
    with game.page.expect_download() as download:
        game.page.get_by_role("link", name="Save file").click()

    other = visitor.open("mr-do", manual_clock=True)
    other.button("More").click()
    other.page.get_by_label("Open replay file").set_input_files(download.value.path())
    other.page.get_by_role("slider").press("End")
    expect(other.page.locator("#menu .big")).to_have_text(score)


@pytest.mark.extended
@pytest.mark.parametrize("by", ["key", "finger"])
def test_practice_starts_at_a_level_reached_runs_slowly_rewinds_and_stores_nothing(visitor, by):
    reached = {"bgc_mr-do_reached": '{"v":1,"rows":[{"id":"standard","rank":[3]}]}'}
    game = visitor.open("mr-do", "?seed=1", manual_clock=True, storage=reached, viewport=PHONE, touch=True)
    game.button("More").tap()
    game.button("Practice").tap()
    game.page.get_by_role("slider", name="Level").press("End")
    expect(game.page.get_by_text("Level 3").last).to_be_visible()
    game.button("Start Practice").tap()
    game.wait_for("playing").advance_clock(120)
    assert game.stat("Level") == "3"
    if by == "key":
        game.page.keyboard.down("r")
    else:
        Fingers(game.page).touch(centre(game.button("Rewind")))
    game.advance_clock(20)
    over = game.end_run()
    assert (len(inputs_of(over)), over["practice"]) == (60 - 20, True)
    assert everything_stored(game) == reached


@pytest.mark.extended
@pytest.mark.parametrize("game_id", GAMES)
def test_the_demo_plays_in_full_view_and_leaves_no_trace(visitor, game_id):
    game = visitor.open(game_id, manual_clock=True, lucky_seed=SEED, scripts=[AUDIO_PROBE, HURRIED_TIMERS])
    game.page.keyboard.press("p")
    game.advance_clock(12 * 60 + 10)
    expect(game.page.locator("#caption")).to_have_text("Demo")
    assert game.page.evaluate(FAULTS) == []
    game.advance_clock(10 * 60)
    assert int(game.stat("Score")) > 0
    assert (game.state, game.events("start"), everything_stored(game)) == ("menu", [], {})
    assert game.page.evaluate("audioProbe.loudness()") == 0
    game.start()
    assert game.stat("Score") == "0"


@pytest.mark.extended
def test_the_slider_follows_a_replay_and_the_rest_of_the_page_is_left_alone(visitor):
    fragment, _ = bots_replay("whack-a-mole")
    game = visitor.open("whack-a-mole", fragment, wait="playing", manual_clock=True)
    game.page.evaluate("""() => {
      window.touched = 0;
      const watcher = new MutationObserver((changes) => (touched += changes.length));
      watcher.observe(document.documentElement, { attributeFilter: ["data-state", "data-layout"] });
      for (const id of ["menu", "caption"])
        watcher.observe(document.getElementById(id), { childList: true, subtree: true });
    }""")
    game.advance_clock(190)
    expect(game.page.get_by_role("slider")).to_have_value("3")
    assert game.page.evaluate("touched") == 0


@pytest.mark.extended
@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_the_slider_is_dragged_to_the_end_and_back(visitor, by):
    fragment, _ = bots_replay("whack-a-mole")
    game = visitor.open("whack-a-mole", fragment, wait="playing", manual_clock=True, touch=by == "finger")
    slider, mouse, fingers = game.page.get_by_role("slider"), game.page.mouse, Fingers(game.page)
    start = centre(slider, 0.01)
    fingers.touch(start) if by == "finger" else (mouse.move(*start), mouse.down())
    for across, time_left in (0.2, None), (1.05, "0s"), (0.5, "15s"):
        fingers.touch(centre(slider, across)) if by == "finger" else mouse.move(*centre(slider, across))
        game.advance_clock(5)
        if time_left:
            expect(game.page.locator("#above")).to_contain_text(f"Time {time_left}")
    fingers.lift() if by == "finger" else mouse.up()
    game.advance_clock(60)
    assert (game.state, game.stat("Time")) == ("playing", "14s")


@pytest.mark.extended
def test_title_takes_the_replay_out_of_the_address(visitor):
    fragment, _ = bots_replay("mr-do")
    game = visitor.open("mr-do", f"?mode=classic{fragment}", wait="playing", manual_clock=True)
    expect(game.page.locator("#caption")).to_have_text("Standard, Replay")
    assert game.page.url.endswith(fragment)
    game.button("Title").click()
    expect(game.wait_for("menu").page).to_have_url(f"{visitor.url}mr-do/?mode=classic")


@pytest.mark.extended
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_replay_file_opens_as_notepad_saves_it(visitor, encoding):
    game = visitor.open("mr-do", manual_clock=True)
    game.button("More").click()
    file = {"name": "run.txt", "mimeType": "text/plain", "buffer": bots_replay("mr-do")[0].encode(encoding)}
    game.page.get_by_label("Open replay file").set_input_files(file)
    expect(game.button("Beat this")).to_be_visible()
