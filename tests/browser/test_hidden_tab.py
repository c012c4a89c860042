"""A tab that is really hidden, on the real clock."""

import pytest

from tests.browser.devices import AUDIO_PROBE
from tests.browser.devtools import Tab, bare_chromium
from tests.browser.harness import NO_SERVICE_WORKER

pytestmark = pytest.mark.extended

STATE = "document.documentElement.dataset.state"
SECONDS_LEFT = "parseInt(above.innerText.match(/(\\d+)s/i)[1])"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with bare_chromium(tmp_path_factory.mktemp("profile")) as send:
        yield send


def playing(browser, url):
    tab = Tab(browser, url, [NO_SERVICE_WORKER, AUDIO_PROBE])
    tab.until(f"{STATE} === 'menu'")
    tab.value("document.activeElement.blur()")
    tab.press("Space")
    tab.until(f"{STATE} === 'playing'")
    tab.press("ArrowRight")
    tab.press("ArrowDown")
    tab.until("audioProbe.loudness() > 0")
    return tab


def hide(browser, tab):
    Tab(browser)
    tab.until("document.hidden && audioProbe.contexts[0].state === 'suspended'")


def test_a_maze_game_pauses_in_silence_and_does_not_catch_up(browser, server):
    tab = playing(browser, f"{server.url}wandering-ghost/?seed=1")
    limit = tab.value(SECONDS_LEFT)
    tab.until(f"{SECONDS_LEFT} < {limit}")
    hide(browser, tab)
    tab.until(f"{STATE} === 'paused'")
    before = tab.value(f"[{STATE}, {SECONDS_LEFT}, canvas.toDataURL()]")
    tab.value("new Promise((done) => setTimeout(done, 1200))")
    tab.send("Page.bringToFront")
    tab.until("audioProbe.contexts[0].state === 'running'")
    tab.value("new Promise(requestAnimationFrame)")
    assert tab.value(f"[{STATE}, {SECONDS_LEFT}, canvas.toDataURL()]") == before


def test_whack_a_mole_runs_on_in_silence(browser, server):
    tab = playing(browser, f"{server.url}whack-a-mole/")
    hide(browser, tab)
    tab.until(f"{SECONDS_LEFT} <= {tab.value(SECONDS_LEFT) - 2}")
    assert tab.value("[document.hidden, audioProbe.contexts[0].state]") == [True, "suspended"]
    tab.send("Page.bringToFront")
    tab.until("audioProbe.loudness() > 0")
