"""What version 0.2.0 stored for plain games opens whole.

The files in released/ are the LocalStorage and the export of a site that commit b634ce4 built. Moon Miner ran
SAVE_IN_EVERY_WAY there, and then both games set the item "highscore".
"""

import json
from pathlib import Path

import pytest

from tests.authoring.saves.games import ALL_OF_IT, READ_IT_ALL

RELEASED = Path(__file__).with_name("released")
STORED = json.loads((RELEASED / "stored.json").read_bytes())
ITEMS = "[storage.getItem(key) for key in ('highscore', 'name', 'arena')], finish(0)"


def with_storage(tab, values):
    tab.go("notices/").evaluate("values => { Object.assign(localStorage, values) }", values)
    return tab


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("release", ["", pytest.param("next/", marks=pytest.mark.extended)])
def test_files_items_and_scores_are_all_there(tab, release):
    """In the next release, Moon Miner's folder has moved and Duel has a storage id."""
    with_storage(tab, STORED).play(f"{release}moon-miner")
    assert tab.run(READ_IT_ALL) == ALL_OF_IT
    assert tab.run(ITEMS) == [["34", "Zoë 👻", None], 120]
    assert tab.run("storage.unlisted") == "by property"
    assert tab.reload().run(READ_IT_ALL) == ALL_OF_IT
    assert tab.play(f"{release}duel").run(ITEMS) == [["34", None, "ice"], 5]
    assert tab.run('read("wins")') == "3"


@pytest.mark.extended
def test_the_records_page_exports_and_clears_them_before_any_game_has_been_opened(chromium_tabs):
    tab = with_storage(chromium_tabs()(), STORED).go("next/settings/")
    exported = tab.export()
    tab.clear()
    assert tab.evaluate("Object.keys(localStorage)") == ["unlisted"]
    assert tab.play("next/duel").run('read("wins"), storage.unlisted, finish(0)') == [None, None, 0]
    tab.go("next/settings/").import_file(exported)
    assert tab.play("next/duel").run(ITEMS) == [["34", None, "ice"], 5]
    assert tab.play("next/moon-miner").run(READ_IT_ALL) == ALL_OF_IT


@pytest.mark.extended
def test_its_records_file_imports_whole(tab):
    outcome = tab.go("next/settings/").import_file((RELEASED / "exported.json").read_text(encoding="utf-8"))
    assert outcome.startswith("Imported.")
    assert "Skipped" not in outcome
    assert tab.play("next/moon-miner").run(READ_IT_ALL) == ALL_OF_IT
    assert tab.play("next/duel").run('read("wins"), finish(0)') == ["3", 5]


@pytest.mark.extended
def test_saves_follow_a_folder_that_was_one_level_down_and_bring_no_code(chromium_tabs):
    def row(path):
        return {"id": path, "rank": [0], "original": "missing", "kind": "file", "base64": "b2xk"}

    rows = [row("/game/src/saves/a"), row("/game/beside"), row("/game/src/main.py"), {"id": "junk"}]
    tab = with_storage(chromium_tabs()(), {"bgc_moon-miner_files": json.dumps({"v": 1, "rows": rows})})
    assert tab.play().run('read("saves/a"), read("../beside")') == ["old", "old"]


@pytest.mark.extended
def test_saves_and_scores_carry_over_to_a_new_storage_id_once(chromium_tabs):
    tab = chromium_tabs()().play("duel")
    tab.run('write("wins", "3"); storage.arena = "ice"; finish(8)')
    tab.go("next/").until("document.querySelector('[data-best=duel]').textContent === '8'")
    assert tab.play("next/duel").run('read("wins"), storage.arena, finish(20)') == ["3", "ice", 20]
    tab.run('os.remove("wins")')
    assert tab.reload().run('read("wins")') is None
    assert tab.play("duel").run('read("wins"), finish(0)') == ["3", 8]
