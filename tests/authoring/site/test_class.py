"""A class's folder: loose scripts beside folders, some of them broken."""

import json
import re

import pytest
from playwright.sync_api import expect

from bgc_build.cli import main
from bgc_build.project.catalog import discover, find_games
from bgc_build.project.source import read_source
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.authoring.plain.samples import png

LOADS = SMALLEST_GAME.replace("    while", "    import helper\n    pygame.image.load('ball.png')\n    while")
CLASS = {
    "Anna M/main.py": SMALLEST_GAME,
    "Ben/main.py": SMALLEST_GAME.replace('screen.fill("red", (0, 0, 32, 48))', "1 / 0"),
    "Cem/main.py": SMALLEST_GAME,
    "Cem/game.toml": "titel = 'x'",
    "Zwei Bälle.py": LOADS,
    "Змейка.py": SMALLEST_GAME,
    "half done.py": "import pygame\nwhile True\n",
    "helper.py": "import deeper",
    "deeper.py": "SOUND = 'sounds/a.wav'",
    "sounds/a.wav": b"RIFF",
    "ball.png": png("red"),
    "unused.png": png("red"),
    "marks.csv": "Anna,1",
    "mark_them.py": "print('not a game')",
}


def test_a_loose_script_is_a_game_with_only_the_files_that_it_uses(tmp_path):
    catalog = discover(write_folder(tmp_path, CLASS), keep_going=True)
    games = {game.id: game for game in catalog.games}
    assert set(games) == {"anna-m", "ben", "zwei-balle", "game-f13c8f", "half-done"}
    assert [finding.game for finding in catalog.unreadable] == ["Cem"]
    published = set(read_source(games["zwei-balle"]).files)
    assert published == {"Zwei Bälle.py", "helper.py", "deeper.py", "ball.png", "sounds/a.wav"}
    assert set(read_source(games["game-f13c8f"]).files) == {"Змейка.py"}
    assert games["zwei-balle"].lock_file != games["game-f13c8f"].lock_file


def test_a_site_toml_makes_games_of_a_few_scripts_and_can_leave_one_out(tmp_path):
    write_folder(tmp_path, dict.fromkeys(["game.py", "pong.py", "editor.py"], SMALLEST_GAME))
    assert [game.entry for game in find_games(tmp_path)] == ["game.py"]
    write_folder(tmp_path, {"site.toml": 'leave_out = ["editor.py"]\n[games.pong]\nauthor = "Pia"'})
    assert [(game.id, game.author) for game in find_games(tmp_path)] == [("game", ""), ("pong", "Pia")]


def test_keep_going_builds_the_rest_and_ends_with_a_table(tmp_path, capsys):
    folder = write_folder(tmp_path / "class", CLASS)
    before = sorted(folder.rglob("*"))
    assert main(["build", "--games", str(folder), "--out", str(tmp_path / "out")]) == 1
    assert not (tmp_path / "out").exists()
    capsys.readouterr()
    assert main(["build", "--keep-going", "--games", str(folder), "--out", str(tmp_path / "out")]) == 1
    printed = capsys.readouterr().err
    assert "[5/5] zwei-balle" in printed
    assert [re.split(r"\s{2,}", line) for line in printed.splitlines()[-7:]] == [
        ["Anna M", "built", "1 KB"],
        ["Ben", "failed", "Ben/main.py, line 7: ZeroDivisionError: division by zero"],
        ["Cem", "failed", 'Cem/game.toml, line 1: unknown key "titel". Did you mean "title"?'],
        ["half done.py", "failed", "half done.py, line 2: SyntaxError: expected ':'. Correct that line."],
        ["Zwei Bälle.py", "built", "1 KB"],
        ["Змейка.py", "built", "1 KB"],
        ["error: 3 of 6 games could not be built."],
    ]
    assert (tmp_path / "out/zwei-balle/index.html").is_file()
    assert sorted(folder.rglob("*")) == before


@pytest.mark.extended
def test_an_arcade_of_200_games_can_be_searched_and_fetches_few_posters(tmp_path, publish):
    settings = "".join(
        f"[games.g{number}]\nauthor = {json.dumps(f'Zoé {number}')}\n" for number in range(200)
    )
    games = {f"g{number}/main.py": SMALLEST_GAME for number in range(200)}
    visitor = publish(built(write_folder(tmp_path / "games", {**games, "site.toml": settings})))
    page = visitor.new_page()
    page.goto(visitor.url)
    assert len([url for url in visitor.requests if "/poster." in url]) < 40
    page.get_by_role("searchbox").fill("ZOE 19")
    expect(page.locator("#found")).to_have_text("12 games")
    expect(page.locator(".cabinet:visible")).to_have_count(12)
    page.goto(f"{visitor.url}settings/")
    with page.expect_download():
        page.get_by_role("button", name="Export").click()
    assert visitor.complaints == []
