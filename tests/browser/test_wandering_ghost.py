import json

import pytest
from playwright.sync_api import expect

from bgc_engine.grid import heading
from bgc_engine.rules import Direction, Input, Setup
from tests.browser.devices import centre
from tests.browser.harness import PHONE, RELEASED, GamePage
from tests.browser.layout import FAULTS
from wandering_ghost.bot import Bot
from wandering_ghost.explorer import explore
from wandering_ghost.rules import ESCAPED, NEXT, TIMED_OUT, GhostRun
from wandering_ghost.tiles import cell_of

GAME = "wandering-ghost"
KEY = "bgc_wandering-ghost_leaderboard"
SEED = 3
NAME = "<b>é👻</b>"


def leaderboard(game):
    """Its rows, as the text of their cells."""
    game.button("Settings").click()
    game.button("Leaderboard").click()
    expect(game.page.get_by_text("top 10 on this device")).to_be_visible()
    rows = game.page.locator("#menu tr:has(td)").all()
    return [row.locator("td").all_text_contents() for row in rows]


def test_keys_clear_a_level_lose_the_next_and_sign_the_leaderboard(visitor):
    game = visitor.open(GAME, manual_clock=True, lucky_seed=SEED).start()
    page, twin = game.page, GhostRun(Setup(SEED, "normal"))
    game.drive(twin, Bot(SEED))
    game.pass_guard()
    assert twin.ending == ESCAPED
    expect(page.get_by_role("heading", name="Level 1 Cleared")).to_be_visible()
    assert (game.stat("Score"), game.stat("Flames")) == (str(twin.score), "6/6")

    page.keyboard.press("Enter")
    game.wait_for("playing")
    twin.step(Input(pick=NEXT))
    way = next(filter(twin.can_move, Direction))
    game.drive(twin, lambda run: Input(None if run.started else way))
    game.pass_guard()
    assert twin.ending == TIMED_OUT
    expect(page.get_by_role("heading", name="Time's Up")).to_be_visible()

    game.button("End Run").click()
    game.answer("End Run")
    field = page.get_by_role("textbox", name="Name")
    expect(field).to_be_visible()
    game.pass_guard()
    expect(field).to_be_focused()
    page.keyboard.type("wasd p r wasd")
    page.keyboard.press("Enter")
    expect(page.locator("#menu").get_by_text("That name has 13 characters")).to_be_visible()
    expect(field).to_have_value("wasd p r wasd")
    field.fill(NAME)
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name=NAME)).to_be_visible()

    fastest = f"{twin.best_ticks[1] / 60:.2f}s"
    assert leaderboard(game.reload()) == [["1", NAME, "2", str(twin.score), fastest]]
    assert page.locator("#menu td b").count() == 0


@pytest.mark.extended
def test_a_saved_run_continues_and_escape_at_name_entry_keeps_its_place(visitor):
    game = visitor.open(GAME, manual_clock=True, lucky_seed=SEED).start()
    twin = GhostRun(Setup(SEED, "normal"))
    game.drive(twin, Bot(SEED))
    game.wait_for("over").reload()
    expect(game.button(f"Continue Level 1, {twin.score} points, Normal")).to_be_focused()
    game.page.keyboard.press("Enter")
    # Python's clock is stopped too, so the saved run is played back within one frame.
    game.pass_guard()
    game.button("End Run").click()
    game.answer("End Run")
    expect(game.page.get_by_role("textbox", name="Name")).to_be_visible()
    game.pass_guard()
    game.page.keyboard.press("Escape")
    expect(game.page.get_by_role("heading", name="Game Over")).to_be_visible()
    assert [row[1:4] for row in leaderboard(game.reload())] == [["Ghost", "1", str(twin.score)]]


@pytest.mark.extended
def test_a_damaged_leaderboard_loses_only_its_damaged_rows(visitor):
    rows = [
        {"id": "a", "rank": [4, 5000, -630], "mode": "normal", "name": "شبح"},
        {"id": "b", "rank": [9, 9000, -630], "mode": "normal", "name": {"not": "text"}},
        {"id": "c", "rank": "first", "mode": "normal", "name": "Cheat"},
        None,
        {"id": "d", "rank": [1, 300], "mode": "normal", "name": "Bo"},
    ]
    game = visitor.open(GAME, storage={KEY: json.dumps({"v": 1, "rows": rows})})
    assert leaderboard(game) == [["1", "شبح", "4", "5000", "10.50s"], ["2", "Bo", "1", "300", "-"]]


@pytest.mark.extended
def test_an_upright_phone_turns_the_room_and_the_moves_with_it(visitor):
    game = visitor.open(GAME, f"?seed={SEED}", viewport=PHONE, touch=True, manual_clock=True).start()
    assert game.page.evaluate("[canvas.width, canvas.height]") == [11 * 16 + 24, 15 * 16 + 24]
    tile_pixels = 16 * game.page.locator("canvas").bounding_box()["width"] / (11 * 16 + 24)
    assert tile_pixels > 30
    twin = GhostRun(Setup(SEED, "normal"))
    steps = map(cell_of, explore(twin.room, 99))
    while not twin.flames:
        move = heading(twin.ghost.cell, next(steps))
        game.hold(move.transposed)
        game.advance_clock(10)
        for _ in range(10):
            twin.step(Input(move))
    assert game.stat("Flames") == "1/6"


def with_a_flame(visitor, **options):
    """A run that counts, just after its first points."""
    game = visitor.open(GAME, manual_clock=True, lucky_seed=SEED, **options).start()
    game.drive(GhostRun(Setup(SEED, "normal")), Bot(SEED), until=lambda run: run.score)
    return game


@pytest.mark.extended
@pytest.mark.parametrize("tapped_first", [False, True])
def test_typing_replaces_the_name_that_is_offered(visitor, tapped_first):
    game = with_a_flame(visitor, storage={f"bgc_{GAME}_preferences": '{"v":1,"name":"Alice P"}'})
    game.end_run()
    game.pass_guard()
    field = game.page.get_by_role("textbox", name="Name")
    expect(field).to_have_value("Alice P")
    if tapped_first:
        field.click()
    game.page.keyboard.type("Bob\n")
    expect(game.page.get_by_role("cell", name="Bob", exact=True)).to_be_visible()


@pytest.mark.extended
def test_a_double_tap_on_back_cannot_end_the_run(visitor):
    game = visitor.open(GAME, manual_clock=True, touch=True, viewport=(320, 568), storage=RELEASED)
    game.page.get_by_role("button", name="Continue").tap()
    game.pass_guard()
    end_run = centre(game.button("End Run"))
    game.button("Replay a Level").tap()
    game.button("Back").tap()
    expect(game.button("End Run")).to_be_visible()
    game.page.touchscreen.tap(*end_run)
    expect(game.page.get_by_text("Level 4, 5000 points, Easy")).to_be_visible()
    game.page.touchscreen.tap(*centre(game.button("End Run")))
    game.answer("Keep Playing")
    expect(game.page.get_by_role("heading", name="Level 4 Cleared")).to_be_visible()
    assert len(json.loads(game.stored(f"bgc_{GAME}_saved"))["rows"]) == 1


@pytest.mark.extended
def test_an_open_title_follows_what_another_tab_saves(visitor):
    playing = with_a_flame(visitor)
    older = GamePage(playing.page.context.new_page())
    older.page.goto(playing.page.url)
    older.wait_for("menu")
    playing.page.keyboard.press("p")
    playing.button("Save and Quit").click()
    expect(older.button("Continue Level 1, 100 points, Normal")).to_be_focused()


@pytest.mark.extended
def test_the_leaderboards_figures_stay_whole_on_a_narrow_phone(visitor):
    rows = [{"id": "a", "rank": [120, 154_800, -6300], "mode": "normal", "name": "W" * 12}]
    game = visitor.open(
        GAME, touch=True, viewport=(320, 568), storage={KEY: json.dumps({"v": 1, "rows": rows})}
    )
    assert leaderboard(game) == [["1", "W" * 12, "120", "154800", "105.00s"]]
    assert game.page.evaluate(FAULTS) == []
    assert game.page.evaluate("panel.scrollWidth <= panel.clientWidth")
