"""What a plain game writes is there on its next visit, whatever happens in between."""

import pytest

from tests.authoring.saves.games import ALL_OF_IT, READ_IT_ALL, SAVE_IN_EVERY_WAY
from tests.authoring.saves.tabs import FILL_UP
from tests.browser.axe import violations

BLOCKED = """for (const name of ["localStorage", "indexedDB"])
  Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException("No") } })"""
REFUSE_LARGE_VALUES = """() => {
  const { put } = IDBObjectStore.prototype;
  window.makeRoom = () => { IDBObjectStore.prototype.put = put };
  IDBObjectStore.prototype.put = function (value, key) {
    if (value.bytes?.length > 1e6) throw new DOMException("Full", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""
WORLD = "import random; world = random.Random(1).randbytes(60_000_000)\n"


def test_files_outlast_a_tab_that_is_closed_at_once_and_belong_to_one_game(open_tab):
    first = open_tab().play()
    first.evaluate("() => { window.setTimeout = () => 1 }")
    first.run(SAVE_IN_EVERY_WAY + 'write("options.py", "LEVEL = 4"); os.utime("shot.png", (1e9, 1e9))')
    first.close()
    tab = open_tab().play()
    assert tab.run(READ_IT_ALL) == ALL_OF_IT
    assert tab.run('__import__("options").LEVEL, os.path.getmtime("shot.png")') == [4, 1e9]
    assert tab.play("duel").run('read("saves/a.txt")') is None


@pytest.mark.extended
def test_the_players_file_wins_over_a_release_and_the_others_update(tab):
    tab.play().run(
        'write("level.txt", "seven"); write("intro.txt", read("intro.txt")); write("saves/a", "a")'
    )
    read_all = 'read("level.txt"), read("intro.txt"), read("saves/a"), os.getcwd()'
    assert tab.play("next/moon-miner").run(read_all) == ["seven", "Hola", "a", "/game/src"]
    # It stays the player's own, even when it happens to be what this release came with.
    tab.run('write("level.txt", "uno"); write("saves/a", "b")')
    assert tab.play().run(read_all) == ["uno", "Welcome", "b", "/game"]


@pytest.mark.extended
def test_a_crash_leaves_no_half_written_file_and_keeps_what_was_flushed(tab):
    tab.play().run("""
write("slots/a", "good")
half = open("slots/a", "w"); half.write("x" * 100_000)
new = open("new", "w"); new.write("x" * 100_000)
shipped = open("level.txt", "r+"); shipped.truncate(0); shipped.write("x" * 100_000)
os.rename("slots", "moved")
flushed = open("flushed", "w"); flushed.write("whole"); flushed.flush()
""")
    tab.wait_until_stored("flushed", "whole")
    names = ["slots/a", "moved/a", "new", "level.txt", "flushed"]
    assert tab.crash().run(f"list(map(read, {names}))") == [None, "good", None, "one", "whole"]


@pytest.mark.extended
def test_a_world_of_60_mb_is_kept_and_moves_through_a_records_file(tab):
    tab.play().run(WORLD + 'Path("world").write_bytes(world); write("done", "yes")')
    tab.wait_until_stored("done", "yes")
    tab.go("settings/").export(read=False)
    tab.clear()
    assert tab.import_file() == "Imported. Records added or improved: 2."
    assert tab.play().run(WORLD + 'Path("world").read_bytes() == world')


@pytest.mark.extended
def test_each_game_has_its_own_local_storage_however_it_reaches_it(tab):
    tab.go("").evaluate("() => localStorage.setItem('theme', 'dark')")
    tab.play().run(
        'import js; storage.highscore = 1; js.localStorage.setItem("a", "é"); js.eval("localStorage.b = 2")'
    )
    assert tab.play("duel").run('[storage.getItem("highscore"), storage.length]') == [None, 0]
    tab.run('storage.setItem("highscore", 9); finish(3); storage.clear(); storage.setItem("x", "y")')
    assert tab.reload().evaluate("({ ...localStorage })") == {"x": "y"}
    assert tab.play().evaluate("({ ...localStorage })") == {"highscore": "1", "a": "é", "b": "2"}
    tab.run('storage.removeItem("a")')
    assert tab.reload().run("sorted(map(storage.key, range(storage.length)))") == ["b", "highscore"]
    shared = tab.go("").evaluate("({ ...localStorage })")
    assert (shared["theme"], shared["bgc_duel_highscore"], shared.get("highscore")) == ("dark", "3", None)


@pytest.mark.extended
def test_a_score_is_kept_when_local_storage_is_full(tab):
    tab.go("").evaluate(FILL_UP)
    tab.play().run('finish(1234); write("done", "yes")')
    tab.wait_until_stored("done", "yes")
    assert tab.reload().run("finish(5)") == 1234
    tab.go("").until("document.querySelector('[data-best=moon-miner]').textContent === '1,234'")


@pytest.mark.extended
def test_a_file_that_the_browser_refuses_is_named_costs_no_other_and_is_tried_again(chromium_tabs):
    tab = chromium_tabs()().play()
    tab.evaluate(REFUSE_LARGE_VALUES)
    tab.run('write("film", "x" * 2_000_000); write("saves/a", "small")')
    assert tab.text("#notice span").startswith("film could not be saved.")
    tab.wait_until_stored("saves/a", "small")
    assert violations(tab.page) == []
    tab.evaluate("makeRoom()")
    tab.until("document.getElementById('notice').hidden")
    assert tab.crash().run('len(read("film"))') == 2_000_000


@pytest.mark.extended
def test_with_storage_blocked_the_game_plays_and_the_page_says_so(chromium_tabs):
    tab = chromium_tabs(scripts=[BLOCKED])().play()
    assert "progress will not be kept" in tab.text("#notice")
    assert tab.run('write("a", "b"); storage.c = "d"; read("a"), storage.c, finish(2)') == ["b", "d", 2]
    assert "Moon Miner could not be reached" in tab.go("settings/").clear()


@pytest.mark.extended
def test_a_save_that_stops_the_game_can_be_deleted_from_the_error_screen(chromium_tabs):
    tab = chromium_tabs()().play()
    tab.run('write("saves/poison", ""); finish(7)')
    tab.page.reload()
    tab.wait_for("error").click("#fresh-start summary")
    assert "may be the cause: poison." in tab.text("#fresh-start")
    assert violations(tab.page) == []
    assert tab.click_to_load("#delete-files").wait_for("playing").run("finish(1)") == 7
