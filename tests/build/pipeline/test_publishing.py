"""Which of the files in a game's folder reach the player."""

import os
import unicodedata
from pathlib import Path

import pytest

from bgc_build.cli import main
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.project.manifest import read_game
from bgc_build.project.publishing import selection
from bgc_build.project.publishing.selection import MAX_BYTES
from bgc_build.project.source import read_source
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import SMALLEST_GAME, built, packed, write_folder


def chosen(folder):
    source = read_source(read_game(folder))
    return list(source.files), list(source.left_out)


def test_dot_files_environments_and_leftovers_are_never_packed(tmp_path):
    never = """
        .env .git/config art/.DS_Store art/.old/a.png art/Thumbs.db __pycache__/main.pyc main.py~ game.toml
        venv/pyvenv.cfg venv/lib/a.py tools/env/pyvenv.cfg tools/env/a.png conda/conda-meta/history
        node_modules/a.js build/web/game.apk build/version.txt tests/test_it.py test_rules.py
    """
    write_folder(tmp_path, {"main.py": "open('.env'); open('venv/lib')"} | dict.fromkeys(never.split(), b""))
    selected = selection.select(read_game(tmp_path))
    assert (list(selected.files), selected.empty_folders, selected.notes) == (["main.py"], ("art",), ())


def test_what_pygbag_would_drop_is_packed_if_it_is_used_and_named_if_not(tmp_path):
    code = (
        "# coding: latin-1\nimport test_level\nNAMES = 'build/wall.png', 'ship.log', 'été.txt'\n"
        + SMALLEST_GAME
    )
    used = {
        "main.py": code.encode("latin-1"),
        "test_level.py": b"",
        "build/wall.png": b"wall",
        "static/sky.png": b"sky",
        "art/build/door.png": b"door",
        "ship.log": b"day one",
        f"{'long ' * 30}/名前.dat": b"name",
    }
    others = {"dist/game.exe": b"", "art/hero.psd": b"", "tune-pygbag.ogg": b"tune"}
    others[unicodedata.normalize("NFD", "été.txt")] = b"summer"
    site = built(write_folder(tmp_path, used | others))
    assert packed(site) == used | {"tune.ogg": b"tune", "été.txt": b"summer"}
    assert chosen(tmp_path)[1] == ["art/hero.psd", "dist"]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only an administrator make links.")
def test_links_are_followed_but_not_in_circles_and_what_cannot_be_read_is_named(tmp_path, monkeypatch):
    game = write_folder(tmp_path / "game", {"main.py": "", "locked.png": b""})
    write_folder(tmp_path / "common", {"a.png": b""})
    links = {"game/art": "../common", "common/back": "../game", "game/up": "..", "game/self": "self"}
    for link, target in (links | {"game/broken": "nowhere"}).items():
        (tmp_path / link).symlink_to(target)
    (game / "game.toml").write_text("publish = ['art']")
    os.mkfifo(game / "pipe.py")
    read_bytes = Path.read_bytes

    # Permissions do not stop root, as which CI runs.
    def guarded(path):
        if path.name == "locked.png":
            raise PermissionError(13, "Permission denied")
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", guarded)
    files, left_out = chosen(game)
    assert files == ["art/a.png", "main.py"]
    assert left_out == ["art/back", "broken", "pipe.py", "self", "up", "locked.png"]


@pytest.mark.parametrize("out", ["dist", "site/www", "."])
def test_a_site_built_inside_the_games_folder_is_not_packed_into_the_next(tmp_path, monkeypatch, out):
    monkeypatch.chdir(write_folder(tmp_path / "rocks", {"main.py": SMALLEST_GAME}))
    assert main(["build", "--games", ".", "--out", out]) == 0
    assert chosen(Path.cwd()) == (["main.py"], [])


def test_a_game_past_the_limits_is_refused_unread(tmp_path, monkeypatch):
    write_folder(tmp_path, {"main.py": "", "a.png": b"", "film.ogg": b""})
    os.truncate(tmp_path / "film.ogg", MAX_BYTES)
    assert "film.ogg" in selection.select(read_game(tmp_path)).files
    game = read_game(tmp_path)
    monkeypatch.setattr(Path, "read_bytes", lambda path: pytest.fail(f"{path} was read"))
    os.truncate(tmp_path / "film.ogg", MAX_BYTES + 1)
    with pytest.raises(UserError, match=r"limit of 900 MB .* film\.ogg alone has 900\.0 MB\. Move"):
        read_source(game)
    os.truncate(tmp_path / "film.ogg", 0)
    monkeypatch.setattr(selection, "MAX_FILES", 2)
    with pytest.raises(UserError, match="limit of 2 files"):
        read_source(game)


def test_a_game_of_many_files_adds_only_a_few_to_the_site(tmp_path):
    tiles = {f"tiles/{number}.dat": b"." for number in range(1001)}
    site = built(write_folder(tmp_path / "Змейка", {"main.py": SMALLEST_GAME, **tiles}))
    assert len(packed(site)) == 1002
    assert len([path for path in site if path.startswith("game-") and not path.endswith(".js")]) == 4
    assert all(path.isascii() and len(path) < 100 for path in site)


def test_the_manuals_examples_build_without_a_note(tmp_path):
    def example(page, language):
        manual = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
        return manual.split(f"```{language}\n")[1].split("```")[0]

    settings = {"game.toml": example("game-toml.md", "toml"), "pygbag.ini": example("game-toml.md", "ini")}
    site = build_site(
        find_games(write_folder(tmp_path, {"main.py": example("plain-games.md", "python"), **settings}))
    )
    assert site.findings == []
    assert b'"size":[320,240]' in site.files["night-run/index.html"]
