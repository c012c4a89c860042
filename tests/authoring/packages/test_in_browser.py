"""Real packages, at the versions that each game's bgc.lock pins, played in browsers."""

import json
import re
import shutil
from pathlib import Path

import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.authoring.plain.samples import png
from tests.browser.harness import KEPT, NO_JSPI, GamePage
from tests.browser.other_browsers import OtherPage
from tests.browser.test_offline import HOME_KEPT, Switchable
from tests.servers import serving

# The first build of these games compiles NumPy, Pillow and cffi, which takes ten minutes.
pytestmark = pytest.mark.extended

PACKAGE = re.compile(r"runtime/packages/([\w-]+)\.")
FINDINGS = {
    "seconds": 1.0,
    "same samples": True,
    "solved": [1, 2],
    "peak": 5,
    "dice": [3, 4, 5, 6],
    "sum": 3e6,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    games = shutil.copytree(Path(__file__).with_name("games"), tmp_path_factory.mktemp("games") / "all")
    write_folder(games / "bare", {"main.py": SMALLEST_GAME})
    write_folder(games / "more-arrays", {"main.py": f"import numpy\n{SMALLEST_GAME}"})
    write_folder(games / "zero", {"images/hero.png": png("lime")})
    script = shutil.copytree(games / "zero", games / "zero-with-go") / "hour.py"
    script.write_text(f"import pgzrun\n{script.read_text()}pgzrun.go()\n")
    out = tmp_path_factory.mktemp("site")
    write_site(built(games), out)
    return out


@pytest.fixture
def server(site):
    with serving(site, handler=Switchable) as server:
        server.asked, server.off = [], False
        yield server


def colour_at(x, y):
    return f"canvas.getContext('2d').getImageData({x}, {y}, 1, 1).data.slice(0, 3).join()"


def fetched(server):
    return PACKAGE.findall(" ".join(server.asked))


def play_arrays(press, until):
    until(f"{colour_at(200, 10)} === '200,0,0' && {colour_at(200, 62)} === '255,255,255'")
    press("a")
    until(f"{colour_at(200, 10)} === '0,0,200'")


def play_physics(press, until):
    until("window.seen === '20 in the air'")
    press("a")
    until("seen === '135 landed'")


def test_numpy_with_surfarray_and_sndarray(visitor, server):
    page = visitor.open("arrays", wait="playing").page
    play_arrays(page.keyboard.press, page.wait_for_function)
    assert json.loads(page.evaluate("seen")) == FINDINGS
    assert fetched(server) == ["numpy"]


def test_pytmx_pyscroll_and_yaml(visitor):
    page = visitor.open("maps", wait="playing").page
    page.wait_for_function(f"{colour_at(10, 10)} === '255,0,0' && {colour_at(50, 10)} === '0,255,0'")


def test_pygame_zero_with_and_without_its_own_go(visitor):
    for game in ("zero", "zero-with-go"):
        page = visitor.open(game, wait="playing").page
        page.wait_for_function(f"{colour_at(200, 10)} === '0,0,128' && {colour_at(5, 5)} === '0,255,0'")
        page.keyboard.press("Space")
        page.wait_for_function(f"{colour_at(200, 10)} === '255,215,0'")
        assert page.title().startswith("Zero Hour")
        page.keyboard.press("q")
        GamePage(page).wait_for("over")


def test_pillow(visitor):
    page = visitor.open("pictures", wait="playing").page
    page.wait_for_function(f"{colour_at(32, 32)} === '255,0,0' && {colour_at(2, 32)} === '0,0,255'")
    assert json.loads(page.evaluate("seen")) == [[[255, 255, 255]] * 3, True]


@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["JSPI", "no JSPI"])
def test_pygame_menu_and_pygame_gui(visitor, scripts):
    """pygame_gui loads its fonts in threads."""
    page = visitor.open("widgets", wait="playing", scripts=scripts).page
    page.wait_for_function("window.seen === 'menu'")
    page.keyboard.press("Enter", delay=100)
    page.wait_for_function("seen === 'button'")
    page.click("#canvas", delay=100)
    page.wait_for_function("seen === 'pressed'")


def test_only_a_game_that_uses_a_package_fetches_it_and_then_it_plays_offline(visitor, server):
    page = visitor.new_page(service_worker=True)
    for path, is_kept in ("", HOME_KEPT), ("bare/", KEPT):
        page.goto(visitor.url + path)
        page.wait_for_function(is_kept)
    GamePage(page).wait_for("playing")
    assert fetched(server) == []
    for game in ("arrays", "physics"):
        page.goto(f"{visitor.url}{game}/")
        page.wait_for_function(KEPT)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.off = True
    for game, play in (("arrays", play_arrays), ("physics", play_physics)):
        page.goto(f"{visitor.url}{game}/")
        GamePage(page).wait_for("playing")
        play(page.keyboard.press, page.wait_for_function)


def test_a_first_visit_keeps_packages_that_came_before_the_worker(visitor, server):
    game = visitor.open("physics", wait="playing", service_worker=True)
    game.page.wait_for_function(KEPT)
    game.page.context.new_cdp_session(game.page).send("Network.clearBrowserCache")
    server.off = True
    game.page.reload()
    play_physics(game.page.keyboard.press, game.page.wait_for_function)


def test_numpy_and_pymunk_in_other_browsers(server, other_browser):
    for name, play in (("arrays", play_arrays), ("physics", play_physics)):
        game = OtherPage(other_browser, f"{server.url}{name}/").wait_for("playing")
        game.click("#canvas")
        play(game.press, game.until)
        assert game.evaluate("errors") == []


def test_each_package_is_served_once_with_its_licence(site):
    names = PACKAGE.findall(" ".join(path.as_posix() for path in site.rglob("*")))
    notices = (site / "notices/index.html").read_text(encoding="utf-8")
    assert len(names) == len(set(names))
    assert {"numpy", "cffi", "pymunk", "pytmx", "pyscroll", "pyyaml", "pygame-gui"} < set(names)
    assert [name for name in names if not re.search(rf">{name} \d", notices)] == []
    assert b"NumPy Developers" in next(site.glob("notices/licences.*")).read_bytes()
