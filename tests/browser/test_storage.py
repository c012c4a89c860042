import json

import pytest
from playwright.sync_api import expect

from bgc_build.commands.verify import verify
from tests.authoring.saves.tabs import FILL_UP, SeleniumWindow
from tests.browser.harness import GAMES, GamePage
from tests.browser.other_browsers import OtherPage, SeleniumTab
from tests.browser.test_other_browsers import SEED as OTHER_SEED
from tests.browser.test_other_browsers import StoppedClockHandler
from tests.games.definitions import ENGINE_GAMES, run_and_bot
from tests.servers import serving

SEED = 7
KEY = "bgc_whack-a-mole_highscore"
BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


def finish_round(game, hits):
    twin, bot = run_and_bot("whack-a-mole", SEED)
    game.drive(twin, bot, until=lambda run: run.score == hits)
    game.advance_clock(1800)
    game.pass_guard()
    return game.events("gameover")[-1]


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_without_storage_play_goes_on_with_one_quiet_notice(visitor, trouble):
    scripts = [BLOCKED] if trouble == "blocked" else []
    game = visitor.open("whack-a-mole", manual_clock=True, lucky_seed=SEED, scripts=scripts)
    if trouble == "full":
        game.page.evaluate(FILL_UP)
    assert finish_round(game.start(), 2)["newRecord"]
    expect(game.page.get_by_text("scores will not be kept")).to_be_visible()
    game.button("Play Again").click()
    over = finish_round(game.wait_for("playing"), 1)
    assert (over["newRecord"], over["highScore"]) == (False, 2)


@pytest.mark.parametrize("path", ["", "settings/"])
def test_the_other_pages_work_with_storage_blocked(visitor, path):
    page = visitor.new_page(scripts=[BLOCKED])
    page.goto(visitor.url + path)
    expect(page.get_by_text("not saving data" if path else "not played today").first).to_be_visible()


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", GAMES)
def test_junk_is_ignored_and_newer_or_foreign_values_are_left_alone(visitor, game_id):
    junk = {
        f"bgc_{game_id}_{name}": '{"v":1,"rows":[NaN' for name in ("highscore", "plays", "saved", "daily")
    }
    kept = {
        "bgc_settings": '{"v":2,"muted":"sometimes"}',
        f"bgc_{game_id}_preferences": '{"v":9,"mode":7}',
        "bgc_tetris_highscore": "lots",
        "theme": "dark",
    }
    game = visitor.open(game_id, manual_clock=True, storage=junk | kept)
    game.button("Mute").click()
    game.page.get_by_role("radio").last.check()
    game.start().advance_clock(1800)
    if game.state == "playing":
        game.end_run()
    assert game.events("gameover")[0]["highScore"] == 0
    assert game.stored(f"bgc_{game_id}_plays") == "1"
    assert {key: game.stored(key) for key in kept} == kept
    game.page.goto(visitor.url)
    assert game.page.locator("[data-best]").all_text_contents()[:3] == ["0"] * 3


@pytest.mark.extended
def test_a_later_lower_score_in_another_tab_leaves_the_record(visitor):
    first = visitor.open("whack-a-mole", manual_clock=True, lucky_seed=SEED).start()
    second = GamePage(first.page.context.new_page())
    second.page.goto(first.page.url)
    second.wait_for("menu").start()
    assert finish_round(first, 3)["newRecord"]
    second.page.wait_for_function(f"localStorage['{KEY}'] === '3'")
    assert not finish_round(second, 1)["newRecord"]
    assert (second.stored(KEY), second.stored("bgc_whack-a-mole_plays")) == ("3", "2")


@pytest.mark.extended
def test_the_browser_is_asked_to_keep_the_records_once_there_are_some(visitor):
    count = "window.asked = 0; (navigator.storage ?? {}).persist = async () => ++asked"
    game = visitor.open("whack-a-mole", manual_clock=True, lucky_seed=SEED, scripts=[count])
    game.button("Mute").click()
    for mode in "Frenzy", "Classic":
        game.page.get_by_role("radio", name=mode).check()
    assert game.start().page.evaluate("asked") == 0
    finish_round(game, 1)
    assert game.page.evaluate("asked") == 1


def restart(game):
    game.page.keyboard.press("p")
    game.button("Restart").click()
    game.wait_for("playing")


LEAVING = {
    "Restart": restart,
    "Back to Home": lambda game: game.page.get_by_role("link", name="Back to Home").click(),
    "a reload": lambda game: game.reload(),
    "a closed tab": lambda game: game.page.close(),
}


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("game_id", "way"),
    [
        *(("mr-do", way) for way in LEAVING),
        ("whack-a-mole", "a closed tab"),
        ("wandering-ghost", "a closed tab"),
    ],
)
def test_points_count_however_a_run_is_left(visitor, game_id, way):
    game = visitor.open(game_id, manual_clock=True, lucky_seed=SEED).start()
    home = game.page.context.new_page()
    home.goto(visitor.url)
    twin, bot = run_and_bot(game_id, SEED)
    game.drive(twin, bot, until=lambda run: run.score)
    LEAVING[way](game)
    expect(home.locator(f'[data-best="{game_id}"] b')).to_have_text(str(twin.score))
    home.wait_for_function(f"localStorage['bgc_{game_id}_best']")
    [best] = json.loads(GamePage(home).stored(f"bgc_{game_id}_best"))["rows"]
    assert f"score: {twin.score}\n" in verify(best["replay"], list(ENGINE_GAMES.values()))


@pytest.mark.extended
def test_so_they_do_when_a_tab_of_firefox_or_webkit_is_closed(other_browser, site):
    if not isinstance(other_browser, SeleniumTab):
        pytest.skip("Only the system's own browsers are driven with a second window here.")
    with serving(site, handler=StoppedClockHandler) as server:
        window = SeleniumWindow(other_browser)
        game = OtherPage(other_browser, f"{server.url}mr-do/").wait_for("menu").start()
        twin, bot = run_and_bot("mr-do", OTHER_SEED)
        game.drive(twin, bot, until=lambda run: run.score)
        window.close()
        SeleniumWindow(other_browser).goto(server.url)
        assert game.stored("bgc_mr-do_highscore") == str(twin.score)
