"""Run plays a project by a built game's rules."""

import pytest
from playwright.sync_api import expect

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.site.output import write_site
from bgc_build.studio.shelf import stock_shelf
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder
from tests.authoring.studio.page import GAME_FRAME, Studio, middle_colour
from tests.browser.harness import NO_JSPI, GamePage, Visitor
from tests.servers import serving

pytestmark = pytest.mark.extended
BLOCKING = """
import pathlib, pygame
screen = pygame.display.set_mode((80, 60))
save = pathlib.Path("runs.txt")
runs = int(save.read_text()) + 1 if save.exists() else 1
print("<b>run</b>", runs)
while not pygame.event.get(pygame.QUIT):
    for event in pygame.event.get(pygame.KEYDOWN):
        print("key", event.unicode)
    pygame.display.flip()
save.write_text(str(runs))
"""


def test_a_blocking_game_takes_keys_and_saves_as_it_is_stopped(studio):
    studio.write(BLOCKING)
    studio.run()
    studio.page.keyboard.press("x")
    expect(studio.console).to_have_text("<b>run</b> 1 key x")
    studio.page.keyboard.press("Control+Enter")
    expect(studio.console).to_contain_text("run</b> 2")
    expect(studio.page.locator("#progress")).to_have_text("Playing")
    studio.press("Stop")
    expect(studio.page.locator(GAME_FRAME)).to_have_count(0)
    studio.reload()
    studio.run()
    expect(studio.console).to_contain_text("run</b> 3")
    studio.press("Projects")
    studio.press("Delete saved files")
    expect(studio.news).to_contain_text("new player")
    studio.run()
    expect(studio.console).to_contain_text("run</b> 1")


@pytest.mark.parametrize(
    ("code", "message"),
    [("x = 1\nif x = 2: pass", "main.py, line 2: "), ("x = 1\nimport scipy", "The studio has only pygame")],
)
def test_what_cannot_run_is_said_and_marked(studio, code, message):
    studio.write(code)
    studio.press("Run")
    expect(studio.console).to_contain_text(message)
    expect(studio.page.locator(".cm-lintRange-error")).to_have_text(code.splitlines()[1])


@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["with JSPI", "without"])
@pytest.mark.parametrize("first", ["import pygame", "import bgc_engine"])
def test_an_endless_loop_can_be_stopped_and_costs_no_text(visitor, scripts, first):
    studio = Studio(visitor.new_page(scripts=scripts), f"{visitor.url}studio/")
    studio.run()
    studio.write(f"{first}\nwhile True: print('again' * 99)")
    studio.press("Run")
    studio.page.wait_for_timeout(1500)
    studio.press("Stop")
    expect(studio.code).to_contain_text("while True: print")
    studio.write(SMALLEST_GAME)
    studio.run()
    visitor.ignore_errors()


def test_it_works_offline_after_one_visit(visitor):
    studio = Studio(visitor.new_page(service_worker=True), f"{visitor.url}studio/?lang=de")
    studio.page.wait_for_selector("html[data-offline]", state="attached")
    studio.page.context.set_offline(True)
    studio.reload()
    studio.press("Ausführen")
    expect(studio.console).to_contain_text("Score: ")
    expect(studio.game.locator("html")).to_have_attribute("lang", "de")
    visitor.ignore_errors()


def test_the_site_has_what_the_game_has_opened_and_nothing_private(studio):
    studio.write(f"print(open(bytes([108]).decode() + 'evel.' + 'txt'[::-1]).read())\n{SMALLEST_GAME}")
    studio.add({"level.txt": b"a level", "diary.txt": b"mine", ".env": b"mine"})
    expect(studio.files()).to_have_text(["main.py", "diary.txt", "level.txt"])
    studio.run()
    expect(studio.console).to_contain_text("a level")
    studio.press("Stop")
    studio.download("Download Site")
    expect(studio.console).to_contain_text("diary.txt is left out")
    expect(studio.console).not_to_contain_text("level.txt")
    studio.add({"key.py": b"# -----BEGIN PRIVATE KEY----- " + b"A" * 40})
    expect(studio.files()).to_have_count(4)
    studio.press("Download Site")
    expect(studio.console).to_contain_text("key.py holds a private key")
    expect(studio.news).to_contain_text("cannot be made")


def test_the_shelf_has_numpy_fonts_and_shaders(chromium, tmp_path):
    games = write_folder(tmp_path / "games", {"site.toml": "studio = true", "one/main.py": SMALLEST_GAME})
    shelf = stock_shelf()
    assert shelf.notes == []
    write_site(build_site(find_games(games), shelf=shelf).files, tmp_path / "site")
    with serving(tmp_path / "site") as server:
        visitor = Visitor(chromium, server.url)
        studio = Studio(visitor.new_page(), f"{server.url}studio/")
        uses = "print(numpy.arange(5).sum(), pygame.font.SysFont('Arial', 40).size('Hello world'))"
        studio.write(f"import numpy, pygame\npygame.init()\n{uses}\n{SMALLEST_GAME}")
        studio.run()
        expect(studio.console).to_contain_text("10 (19")
        studio.press("Projects")
        studio.press("Shader: New project")
        expect(studio.files()).to_have_text(["main.py", "effect.frag"])
        studio.run()
        red, _, blue = middle_colour(studio.game.locator("#stage"))
        assert blue > 70 > red
        studio.download("Download Site").extractall(tmp_path / "published")
        with serving(tmp_path / "published") as elsewhere:
            studio.page.goto(elsewhere.url)
            GamePage(studio.page).wait_for("playing")
            visitor.close()
