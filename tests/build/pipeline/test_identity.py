"""A game's id never changes by itself, and no game in a folder is passed over in silence."""

import pytest

from bgc_build.cli import main
from bgc_build.project.catalog import default_folder, discover, find_games
from bgc_build.project.identity import pin
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder

WINDOW = "import pygame\npygame.display.set_mode((8, 8))\n"


def captioned(text):
    return f"{WINDOW}pygame.display.set_caption({text!r})\n"


def pinned(folder):
    games = find_games(folder)
    for game in games:
        pin(game.folder, game.unpinned)
    return [(game.id, game.storage_id) for game in games]


def ids(folder):
    return [(game.id, game.storage_id) for game in find_games(folder)]


def test_a_new_caption_keeps_the_id_that_the_first_build_gave(tmp_path, capsys):
    game, out = tmp_path / "game", tmp_path / "out"
    for version in ("1.0", "1.1"):
        write_folder(game, {"main.py": captioned(f"Cave Quest v{version}")})
        assert main(["build", "--games", str(game), "--out", str(out)]) == 0
        assert f"Cave Quest v{version}" in (out / "cave-quest-v1-0/index.html").read_text(encoding="utf-8")
    assert capsys.readouterr().err.count("Commit that file") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_id_is_written_above_what_game_toml_has(tmp_path, encoding):
    toml = '# Mine\r\nblurb = "Été"\r\n[controls]\r\nkeyboard = "Arrows"'.encode(encoding)
    folder = write_folder(tmp_path / "src", {"main.py": captioned("Rocks"), "game.toml": toml})
    assert pinned(folder) == [("rocks", "rocks")]
    [game] = find_games(write_folder(folder, {"main.py": captioned("Stones")}))
    assert (game.id, game.blurb, game.controls, game.unpinned) == ("rocks", "Été", {"keyboard": "Arrows"}, {})
    assert "# Mine" in (folder / "game.toml").read_text(encoding="utf-8")


def test_games_called_src_on_two_sites_keep_that_address_and_store_apart(tmp_path):
    one, two = (write_folder(tmp_path / name, {"src/main.py": SMALLEST_GAME}) for name in ("one", "two"))
    [(first_id, first_store)], [(second_id, second_store)] = pinned(one), pinned(two)
    assert first_id == second_id == "src"
    assert first_store != second_store
    assert ids(write_folder(one, {"src/main.py": captioned("Now with a name")})) == [("src", first_store)]


def test_games_called_src_on_one_site_take_the_names_above_them(tmp_path):
    write_folder(tmp_path, {"one/src/main.py": WINDOW, "two/src/main.py": WINDOW})
    assert pinned(tmp_path) == ids(tmp_path) == [("one", "one"), ("two", "two")]


def test_a_workflow_cannot_keep_an_id_so_it_asks_for_the_line(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    with pytest.raises(UserError, match=r'(?s)Add this to .*game\.toml.*\nid = "rocks"$'):
        pinned(write_folder(tmp_path / "src", {"main.py": captioned("Rocks")}))


def test_every_game_in_a_folder_is_built_or_named(tmp_path):
    built = ["a/main.py", "b/rocks.py", "c/src/main.py", "f/app/__main__.py", "g/code/index.py", "loose.py"]
    named = ["d/one.py", "d/two.py", "e/deep/down/main.py", "examples/pong.py"]
    write_folder(
        tmp_path, dict.fromkeys(built + named, WINDOW) | {"notes/sum.py": "print(1)", "art/a.png": b""}
    )
    catalog = discover(tmp_path)
    assert sorted(game.folder / game.entry for game in catalog.games) == [tmp_path / path for path in built]
    reasons = {finding.game: finding.text for finding in catalog.skipped}
    assert reasons.keys() == {"d", "e", "examples"}
    assert "could start from any of these: one.py, two.py" in reasons["d"]
    assert 'entry = "deep/down/main.py"' in reasons["e"]


def test_the_engine_beside_the_games_is_not_taken_for_one():
    assert discover(default_folder()).skipped == []


@pytest.mark.parametrize("first", ["src/main.py", "launcher.py"])
def test_games_beside_one_that_takes_the_whole_folder_are_named(tmp_path, first):
    catalog = discover(write_folder(tmp_path, {first: WINDOW, "other/rocks.py": WINDOW}))
    assert (len(catalog.games), [finding.game for finding in catalog.skipped]) == (1, ["other"])
