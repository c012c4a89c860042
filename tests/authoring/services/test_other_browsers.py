"""Saved files, downloads, callbacks and scores in Firefox and WebKit."""

import json

import pytest

from tests.browser.other_browsers import OtherPage

pytestmark = pytest.mark.extended

FIRST_VISIT = """
platform.window.setTimeout(lambda: heard.append("timer"), 1)
async with platform.fopen("../manifest.webmanifest") as file:
    Path("SAVES/copy").write_text(file.read())
while not heard:
    await asyncio.sleep(0)
finish(7)
"""


def run(game, code):
    game.evaluate("code => { window.order = code }", code)
    return json.loads(game.until("window.answer"))


def test_what_a_game_downloads_and_scores_is_there_on_its_next_visit(server, site, other_browser):
    url = f"{server.url}moon-miner/"
    assert run(OtherPage(other_browser, url).wait_for("playing"), FIRST_VISIT) == 7
    game = OtherPage(other_browser, url).wait_for("playing")
    manifest = (site / "manifest.webmanifest").read_text()
    assert run(game, 'Path("saves/copy").read_text(), finish(1)') == [manifest, 7]
