"""Finding games, and game.toml as people type and save it."""

import unicodedata

import pytest

from bgc_build.project import catalog
from bgc_build.project.catalog import default_folder, find_games, pick_game
from bgc_build.project.identity import ID_PATTERN
from bgc_build.project.manifest import read_game
from bgc_build.support.errors import UserError

TOML = '''id = "night-run"
title = "夜の道 · Ночь · ليل 🌙"
how_to_play = """
Run.

Jump."""
size = [320, 200]

[controls]
keyboard = "← →"
'''


def game(folder, toml=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "main.py").touch()
    if toml is not None:
        (folder / "game.toml").write_bytes(toml if isinstance(toml, bytes) else toml.encode())
    return folder


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), *(("\ufeff", f"utf-{it}") for it in ("8", "16-le", "16-be"))]
)
def test_game_toml_reads_the_same_however_it_was_saved(tmp_path, newline, mark, encoding):
    info = read_game(game(tmp_path, (mark + TOML).replace("\n", newline).encode(encoding)))
    assert (info.id, info.title) == ("night-run", "夜の道 · Ночь · ليل 🌙")
    assert (info.how_to_play, info.size, info.controls) == ("Run.\n\nJump.", (320, 200), {"keyboard": "← →"})


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('titel = "A"', 'unknown key "titel". Did you mean "title"?'),
        ('TITLE = "A"', 'unknown key "TITLE". Did you mean "title"?'),
        ("zzz = 1", 'unknown key "zzz". Use one of: author, blurb, controls,'),
        ('[controls]\nkeybord = "A"', 'Did you mean "keyboard"?'),
        ('[controls]\ntitle = "A"', '"title" is under [controls]. Move it above'),
        ('touch = "Tap"', '"touch" belongs under a line that says [controls]'),
        ("title = 2048", "title must be text in quotes, not 2048"),
        ('order = "1"', "order must be a whole number, not '1'"),
        ("order = true", "order must be a whole number"),
        ('size = "320x200"', "size must be a list"),
        ("size = [320, 0]", "size must be [width, height], each from 1 to 4096"),
        ('id = "My Game"', 'cannot be an id. Set id = "my-game"'),
        ('id = "../up"', 'cannot be an id. Set id = "up"'),
        ('id = "runtime"', 'cannot be an id. Set id = "runtime-game"'),
        ('title = " "', "the title is empty"),
        ("\ntitle = “A”", "line 2, column 9). Lines look like this, with straight quotes"),
        ('\ntitle = "Été"'.encode("cp1252"), "line 2: this is not UTF-8. Save the file as UTF-8"),
        pytest.param("#" * 100_001, "over the limit of 100 KB", id="long"),
    ],
)
def test_a_mistake_gets_one_line_with_its_file_cause_and_remedy(tmp_path, toml, complaint):
    with pytest.raises(UserError) as refusal:
        read_game(game(tmp_path, toml))
    [message] = str(refusal.value).splitlines()
    assert message.startswith(str(tmp_path / "game.toml"))
    assert complaint in message


def test_without_game_toml_the_folders_name_is_enough(tmp_path):
    names = [
        "Crème brûlée",
        "space_race",
        "settings",
        "Змейка",
        "贪吃蛇",
        "игра 2",
        "гонка 2",
        "!!!",
        "a" * 200,
    ]
    for name in names:
        game(tmp_path / name)
    ids = {it.folder.name: it.id for it in find_games(tmp_path)}
    assert [ids[name] for name in names[:3]] == ["creme-brulee", "space-race", "settings-game"]
    assert len(set(ids.values())) == len(names)
    assert all(ID_PATTERN.fullmatch(it) and len(it) <= 64 for it in ids.values())
    assert read_game(tmp_path / "贪吃蛇").title == "贪吃蛇"
    # Addresses and records hang on it, so it is the same on every machine and in every version.
    assert (
        ids["Змейка"]
        == read_game(game(tmp_path / "mac" / unicodedata.normalize("NFD", "Змейка"))).id
        == "game-f13c8f"
    )


def test_a_folder_is_a_game_or_holds_several(tmp_path):
    for name, toml in {"b": "order = 1", "a": None, ".hidden": None, "a/inner": None}.items():
        game(tmp_path / name, toml)
    (tmp_path / "docs").mkdir()
    assert [it.id for it in find_games(tmp_path)] == ["b", "a"]
    assert [it.id for it in find_games(tmp_path / "a")] == ["a"]
    with pytest.raises(UserError, match=r"There is no game in .*docs\. A game is a folder with a main\.py"):
        find_games(tmp_path / "docs")
    with pytest.raises(UserError, match="There is no folder"):
        find_games(tmp_path / "absent")


def test_a_duplicate_id_names_both_folders(tmp_path):
    game(tmp_path / "my game")
    game(tmp_path / "other", 'id = "my-game"')
    with pytest.raises(UserError, match=r'my game and .*other both have the id "my-game"\. Give one'):
        find_games(tmp_path)


def test_a_game_is_picked_by_id_folder_or_path_and_a_slip_gets_the_nearest(tmp_path):
    games = find_games(game(tmp_path / "all" / "Night Run").parent)
    assert pick_game("night-run", games) is pick_game("Night Run", games) is games[0]
    assert pick_game(str(game(tmp_path / "elsewhere")), games).id == "elsewhere"
    with pytest.raises(UserError, match=r'no game called "nite_run"\. Did you mean "night-run"\?'):
        pick_game("nite_run", games)


def test_once_installed_the_default_is_the_working_folders_games(tmp_path, monkeypatch):
    bundled = game(tmp_path / "lib/bgc_games/sample").parent
    monkeypatch.setattr(catalog, "ENGINE", tmp_path / "lib/bgc_engine")
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    assert default_folder() == bundled
    assert game(work / "games/first").parent == default_folder()
    assert game(work / "second").parent == default_folder()
    monkeypatch.chdir(work / "second")
    assert default_folder() == work / "second"
