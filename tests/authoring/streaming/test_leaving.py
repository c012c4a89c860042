"""A large game saves as its tab closes, when Chromium can read none of its pieces."""

from pathlib import Path

import pygame
import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder
from tests.authoring.plain.samples import tone
from tests.bench.large_game import picture
from tests.browser.harness import GamePage, Visitor
from tests.servers import serving

MAIN = """
import atexit, json, pathlib, platform, pygame

pygame.init()
screen = pygame.display.set_mode((64, 48))
font = pygame.font.Font("letters.ttf", 12)
font.render("Title", True, "red")
pygame.image.load("sky.png")
exits = pathlib.Path("exits.txt")
atexit.register(lambda: exits.write_text(str(earlier + 1)))
earlier = int(exits.read_text()) if exits.exists() else 0
save = pathlib.Path("save.json")
platform.window.found = f"{earlier} exits, {save.stat().st_size} bytes"
has_played = False
while not pygame.event.get(pygame.QUIT):
    has_played |= bool(pygame.event.get(pygame.KEYDOWN))
    platform.window.hasPlayed = has_played
    pygame.display.flip()
    pygame.time.wait(30)
pygame.mixer.Sound("bye.wav").play()
if has_played:
    font.render("Saving", True, "red")
    save.write_text(json.dumps([*json.loads(save.read_text()), 2]))
    pygame.image.load("credits.png")
"""


@pytest.mark.extended
def test_it_has_its_save_its_font_and_its_last_sound_and_does_not_wait_for_a_picture(chromium, tmp_path):
    files = {
        "main.py": MAIN,
        "save.json": "[1]",
        "bye.wav": tone(),
        "letters.ttf": (Path(pygame.__file__).parent / "freesansbold.ttf").read_bytes(),
        "sky.png": picture(2_000_000, "sky"),
        "credits.png": picture(500_000, "credits"),
    }
    write_site(built(write_folder(tmp_path / "large", files)), tmp_path / "site")
    with serving(tmp_path / "site") as server:
        visitor = Visitor(chromium, server.url)
        page = visitor.open("large", wait="playing").page
        page.keyboard.press("a")
        page.wait_for_function("window.hasPlayed")
        page.reload()
        GamePage(page).wait_for("playing")
        assert page.evaluate("found") == "1 exits, 6 bytes"
        visitor.close()
