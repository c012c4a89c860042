"""Games start in the browser from every folder that their authors start them from."""

import io

import pytest
from PIL import Image

from bgc_build.cli import main
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from tests.authoring.plain.folders import write_folder
from tests.build.pipeline.test_engine_notes import GAME as ENGINE_GAME

GREEN = (0, 255, 0)
SHOW = """
import pygame
screen = pygame.display.set_mode((8, 8))
screen.fill(SHADE)
pygame.display.flip()
"""
PACKAGE = {"src/__init__.py": "", "src/palette.py": "SHADE = 'green'"}


def reading(path):
    return f"SHADE = open({path}).read(){SHOW}"


LAYOUTS = {
    "absolute-import": {"src/main.py": f"from src.palette import SHADE{SHOW}", **PACKAGE},
    "relative-import": {"src/main.py": f"from .palette import SHADE{SHOW}", **PACKAGE},
    "from-above": {"main.py": reading("'./from-above/shade.txt'"), "shade.txt": "green"},
    "up-and-back": {"main.py": reading("'../up-and-back/shade.txt'"), "shade.txt": "green"},
    "in-subfolder": {"py/main.py": reading("'levels/shade.txt'"), "levels/shade.txt": "green"},
    # Only running these shows where their paths lead.
    "computed-from-above": {
        "main.py": reading("'tad.edahs/evoba-morf-detupmoc'[::-1]"),
        "shade.dat": "green",
    },
    "computed-and-back": {"main.py": reading("'tad.edahs/kcab-dna-detupmoc/..'[::-1]"), "shade.dat": "green"},
    "engine": {
        "code/main.py": ENGINE_GAME.replace('"navy"', 'open("../art/shade.txt").read()'),
        "art/shade.txt": "green",
    },
}


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("name", LAYOUTS)
def test_the_game_finds_its_modules_and_files(tmp_path, name):
    site = build_site(find_games(write_folder(tmp_path / name, LAYOUTS[name])))
    assert site.findings == []
    assert Image.open(io.BytesIO(site.games[0].poster[1])).convert("RGB").getpixel((4, 4)) == GREEN


def test_game_toml_can_name_the_working_folder(tmp_path):
    files = {"bin/run.py": "", "game.toml": 'entry = "bin/run.py"\nworking_folder = "."'}
    [game] = build_site(find_games(write_folder(tmp_path, files)), dev=True).games
    assert game.preview.page_data["launch"]["working_folder"] == "."


@pytest.mark.parametrize("name", ["relative-import", "from-above", "in-subfolder"])
def test_play_takes_a_path_from_a_folder_that_has_no_games(tmp_path, monkeypatch, name):
    folder = write_folder(tmp_path / name, LAYOUTS[name])
    (tmp_path / "empty").mkdir()
    monkeypatch.setattr("bgc_build.cli.default_folder", lambda: tmp_path / "empty")
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(driver, "dummy")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert main(["play", str(folder)]) == 0
