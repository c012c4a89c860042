"""The games in Firefox and WebKit."""

from http import HTTPStatus

import pytest

from bgc_build.commands.verify import verify
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.support.server import PagesHandler
from tests.browser.harness import GAMES, MANUAL_CLOCK, Visitor, lucky_seed_script
from tests.browser.other_browsers import OtherPage
from tests.games.definitions import definition, run_and_bot
from tests.servers import serving

SEED = 3
SEEK_BAR = "document.querySelector('#menu [type=range]')"
FINAL_SCORE = "document.querySelector('#menu .big')?.textContent"
COLOURS = """() => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}"""


class StoppedClockHandler(PagesHandler):
    """Stops each page's clock before its own scripts run. WebKit's driver has no way to do that."""

    def send_file(self, file):
        if file.suffix != ".html":
            return super().send_file(file)
        head = f"<head><meta charset=utf-8><script>{MANUAL_CLOCK}{lucky_seed_script(SEED)}</script>"
        page = file.read_bytes().replace(b"<head>", head.encode(), 1)
        return self.answer(HTTPStatus.OK, page, Content_Type="text/html")


@pytest.fixture(scope="module")
def stopped_server(site):
    with serving(site, handler=StoppedClockHandler) as server:
        yield server


@pytest.fixture(scope="module")
def played_in_chromium(chromium, server):
    """Each game's gameover event, from a run of real keys and clicks."""
    visitor, events = Visitor(chromium, server.url), {}
    for game_id in GAMES:
        game = visitor.open(game_id, manual_clock=True, lucky_seed=SEED).start()
        twin, bot = run_and_bot(game_id, SEED)
        game.drive(twin, bot, until=lambda run: run.cleared)
        events[game_id] = game.events("gameover")[0] if twin.over else game.end_run()
        assert events[game_id]["score"] == twin.score > 0
    visitor.close()
    return events


def play_and_keep_the_record(tab, url, game_id):
    game = OtherPage(tab, f"{url}{game_id}/").wait_for("menu")
    twin, bot = run_and_bot(game_id, SEED)
    game.start().drive(twin, bot, ticks=300)
    assert game.evaluate(COLOURS) > 10
    if definition(game_id).pausable:
        game.press("p")
        game.wait_for("paused").click('button[name="End Run"]')
        if definition(game_id).saves:
            # It asks before it ends a saved run, and takes no answer at first.
            game.until("menu.disabled")
            game.advance_clock(46)
            game.until("!menu.disabled")
            game.click('button[name="End Run"]')
    else:
        game.advance_clock(1500)
    assert game.wait_for("over").events("gameover")[0]["score"] == twin.score > 0
    assert game.evaluate("errors") == []
    tab.reload()
    assert game.stored(f"bgc_{game_id}_highscore") == str(twin.score)


@pytest.mark.parametrize(
    "game_id", [*(pytest.param(it, marks=pytest.mark.extended) for it in GAMES[:-1]), GAMES[-1]]
)
def test_it_is_played_by_real_input_and_keeps_the_record(shared_other_browser, stopped_server, game_id):
    play_and_keep_the_record(shared_other_browser, stopped_server.url, game_id)


@pytest.mark.extended
def test_the_same_steps_work_through_playwright(visitor, stopped_server):
    """That is how they run where the system has no Firefox or WebKit to drive."""
    play_and_keep_the_record(visitor.new_page(), stopped_server.url, GAMES[-1])


@pytest.mark.extended
@pytest.mark.parametrize("game_id", GAMES)
def test_a_run_from_chromium_gives_the_same_score_here_and_in_verify(
    shared_other_browser, played_in_chromium, game_id
):
    over = played_in_chromium[game_id]
    game = OtherPage(shared_other_browser, over["replay"])
    # On the real clock it plays by itself. On a very slow machine it may even end before End is pressed.
    game.until(f"Number({SEEK_BAR}?.value) > 0 || {FINAL_SCORE}")
    game.evaluate(f"{SEEK_BAR}?.focus()")
    game.press("End")
    assert game.until(FINAL_SCORE) == str(over["score"])
    assert f"score: {over['score']}\n" in verify(over["replay"], find_games(default_folder()))
