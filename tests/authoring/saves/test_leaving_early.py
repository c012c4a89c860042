"""A game saves as its tab closes, although it lacks files and Chromium lets a closing page fetch none."""

import io
import random
from pathlib import Path

import pygame
import pytest
from PIL import Image
from playwright.sync_api import expect

from bgc_build.kinds.plain.saving import may_save
from bgc_build.project.manifest import read_game
from bgc_build.project.source import read_source
from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder
from tests.authoring.plain.samples import png, tone
from tests.authoring.saves.games import ASYNC_LOOP, BLOCKING_LOOP, PUPPET
from tests.authoring.saves.tabs import Tab
from tests.bench.large_game import picture
from tests.browser.harness import NO_JSPI

SKY = picture(2_000_000, "sky")
LARGE = {
    "art/dot.png": png("lime"),
    "art/sky.png": SKY,
    "bye.wav": tone(),
    "world.bin": random.Random(1).randbytes(900_000),
    "letters.ttf": (Path(pygame.__file__).parent / "freesansbold.ttf").read_bytes(),
    "game.toml": 'publish = ["art", "bye.wav", "world.bin", "letters.ttf"]',
}
SLOW_LINE = """
const fetchAtOnce = fetch;
const opened = new Promise((resolve) => (window.openLine = resolve));
window.fetch = async (url, options) => {
  if (performance.getEntriesByName("bgc:ready").length && /%s/.test(url)) await opened;
  return fetchAtOnce(url, options);
};
"""
"""After the first frame, the downloads that match this pattern wait for `openLine`."""
NO_BLOCKING_REQUESTS = """addEventListener("beforeunload", () => {
  XMLHttpRequest.prototype.send = () => { throw new Error("Too slow") };
})"""
HAS_ALL_FILES = "document.addEventListener('bgc-files:complete', () => (window.hasAllFiles = true))"
IS_WAITING = "getComputedStyle(stalled).opacity === '1'"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    games = tmp_path_factory.mktemp("games")
    for name, loop in {"async": ASYNC_LOOP, "blocking": BLOCKING_LOOP}.items():
        write_folder(games / name, {"main.py": PUPPET + loop, **LARGE})
    out = tmp_path_factory.mktemp("site")
    write_site(built(games), out)
    return out


@pytest.fixture
def play(visitor):
    def play(game, *scripts):
        return Tab(visitor.new_page(scripts=scripts), visitor.url).play(game)

    return play


def saved_by_closing(tab, game="async"):
    other = Tab(tab.page.context.new_page(), tab.url)
    tab.close()
    return other.play(game).run('read("save")')


@pytest.mark.extended
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["with JSPI", "without"])
def test_pictures_and_sounds_that_have_not_come_have_stand_ins(play, scripts):
    tab = play("async", SLOW_LINE % "piece", NO_BLOCKING_REQUESTS, *scripts)
    tab.page.keyboard.press("a")
    tab.run("""def on_quit():
        pygame.mixer.Sound("bye.wav").play()
        pygame.mixer.music.load(Path("BYE.wav"))
        pygame.mixer.music.play()
        sky = pygame.transform.smoothscale_by(pygame.image.load("art/sky.png"), 1).convert_alpha()
        is_real = pygame.image.load("art/dot.png").get_at((0, 0)) == dot.get_at((0, 0))
        write("save", f"{sky.size} {is_real}")
    """)
    assert saved_by_closing(tab) == f"{Image.open(io.BytesIO(SKY)).size} True"


@pytest.mark.extended
@pytest.mark.parametrize("game", ["async", "blocking"])
@pytest.mark.parametrize("load", ['pygame.image.load("art/sky.png")', 'pygame.mixer.music.load("bye.wav")'])
def test_a_game_that_is_waiting_for_a_picture_or_for_music_saves(play, game, load):
    tab = play(game, SLOW_LINE % "piece", NO_BLOCKING_REQUESTS)
    tab.page.keyboard.press("a")
    tab.run("pass")
    tab.order(f'on_quit = lambda: write("save", "level 2"); {load}')
    tab.until(IS_WAITING)
    assert saved_by_closing(tab, game) == "level 2"


READ_THE_WORLD = """def on_quit():
    pygame.font.Font("letters.ttf", 9).render("Saving", True, "red")
    write("save", str(sum(Path("world.bin").read_bytes())))
"""


@pytest.mark.extended
@pytest.mark.parametrize("visits", [1, 2])
def test_data_that_has_come_is_read_with_no_request(play, visits):
    tab = play("async", HAS_ALL_FILES, NO_BLOCKING_REQUESTS)
    for _ in range(visits - 1):
        tab.until("window.hasAllFiles")
        tab.reload()
    tab.until("window.hasAllFiles")
    tab.run(READ_THE_WORLD)
    assert saved_by_closing(tab) == str(sum(LARGE["world.bin"]))


@pytest.mark.extended
@pytest.mark.parametrize("game", ["async", "blocking"])
def test_data_and_modules_that_have_not_come_are_fetched_on_the_way_out(play, game):
    tab = play(game, SLOW_LINE % "piece|rest")
    tab.run(READ_THE_WORLD + '    Path("other").write_text("été", "mac" + "_roman")')
    # A reload, unlike a closing tab, gives a busy machine as long as it needs.
    assert tab.reload().run('read("save"), Path("other").read_bytes().hex()') == [
        str(sum(LARGE["world.bin"])),
        "8e748e",
    ]


@pytest.mark.extended
def test_the_player_is_asked_to_stay_while_the_game_waits_for_data(play):
    tab = play("blocking", SLOW_LINE % "piece")
    tab.page.keyboard.press("a")
    tab.run("pass")
    tab.order('on_quit = lambda: write("save", "level 2"); len(Path("world.bin").read_bytes())')
    tab.until(IS_WAITING)
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    asked.value.dismiss()
    tab.evaluate("openLine()")
    tab.until("window.answer === '900000'")
    assert saved_by_closing(tab, "blocking") == "level 2"


@pytest.mark.extended
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["with JSPI", "without"])
def test_the_first_press_waits_for_all_that_saving_may_need(play, scripts):
    tab = play("async", SLOW_LINE % "runtime", NO_BLOCKING_REQUESTS, *scripts)
    tab.page.keyboard.press("a")
    tab.order("""def on_quit():
        day = __import__("time").strptime("2031-02-03", "%Y-%m-%d").tm_yday
        write("save", f"{day} {__import__('cmath').sqrt(-4)} {'é'.encode('utf-16-le').hex()}")
len(pygame.event.get(pygame.KEYDOWN))""")
    tab.until(IS_WAITING)
    assert tab.evaluate("window.answer") is None
    tab.evaluate("openLine()")
    assert tab.until("window.answer") == "1"
    expect(tab.page.locator("#stalled")).to_have_css("opacity", "0")
    assert saved_by_closing(tab) == "34 2j e900"


@pytest.mark.parametrize(
    ("code", "saves"),
    [
        ('print(3, file=open("level", "a"))', True),
        ('import pathlib; pathlib.Path("level").write_text("3")', True),
        ("from pickle import dump", True),
        ("import shelve as store", True),
        ('pygame.image.save(screen, "shot.png")', True),
        ('platform.window.localStorage.setItem("level", 3)', True),
        ('platform.window.eval("bgcReportScore(3)")', True),
        ('print(open("level", "rb").read())', False),
        ('keys = ["w", "a", "s", "d"]', False),
    ],
)
def test_which_games_may_save(tmp_path, code, saves):
    assert may_save(read_source(read_game(write_folder(tmp_path / "game", {"main.py": code})))) is saves
