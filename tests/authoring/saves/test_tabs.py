"""One tab plays a game at a time, and another can take it over without losing anything."""

import pytest

from tests.authoring.saves.tabs import STATE
from tests.browser.axe import violations

pytestmark = pytest.mark.extended

NO_LOCKS = "delete Navigator.prototype.locks"
ON_QUIT = 'on_quit = lambda: write("level.txt", "{}")'
# The page neither hears of a takeover nor answers one, as if it were frozen.
DEAF = "Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })"


def take_turns(open_tab):
    first = open_tab().play()
    first.run(ON_QUIT.format("4"))
    second = open_tab().go("moon-miner/")
    assert "open in another tab" in second.text("#elsewhere")
    assert second.evaluate(STATE) == "loading"
    second.click("#play-here")
    assert second.wait_for("playing").run('read("level.txt")') == "4"
    second.run(ON_QUIT.format("9"))
    assert "open in another tab" in first.text("#elsewhere")
    assert first.click_to_load("#play-here").wait_for("playing").run('read("level.txt")') == "9"
    return second


def test_a_second_tab_says_so_and_each_can_take_over(open_tab):
    take_turns(open_tab)


def test_so_it_is_on_plain_http_which_has_no_web_locks(chromium_tabs):
    # The first tab must have answered before the second goes on, however busy this machine is.
    patient = (
        "{ const real = setTimeout; window.setTimeout = (f, ms, it) => real(f, ms === 400 ? 3000 : ms, it) }"
    )
    assert violations(take_turns(chromium_tabs(scripts=[NO_LOCKS, patient])).page) == []


def test_a_tab_that_is_taken_over_while_it_loads_never_starts(chromium_tabs):
    open_tab, held = chromium_tabs(), []
    slow = open_tab()
    slow.page.route("**/moon-miner/game.*", lambda route: held.append(route))
    slow.go("moon-miner/").until("navigator.locks.query().then(({ held }) => held.length)")
    second = open_tab().go("moon-miner/")
    second.click("#play-here")
    second.wait_for("playing")
    held[0].continue_()
    slow.page.unroute("**/moon-miner/game.*")
    slow.until("document.querySelector('progress').value === 1")
    assert second.reload().run('write("a", "b")') is None
    second.wait_until_stored("a", "b")
    assert slow.evaluate(STATE) == "loading"
    assert slow.click_to_load("#play-here").wait_for("playing").run('read("a")') == "b"


def test_a_waiting_tab_starts_when_the_other_closes(open_tab):
    first = open_tab().play()
    first.run(ON_QUIT.format("4"))
    second = open_tab().go("moon-miner/")
    second.text("#elsewhere")
    first.close()
    assert second.wait_for("playing").run('read("level.txt")') == "4"


def test_a_tab_that_does_not_answer_is_taken_over_all_the_same(chromium_tabs):
    open_tab = chromium_tabs()
    frozen = open_tab()
    frozen.page.add_init_script(DEAF)
    frozen.play()
    second = open_tab().go("moon-miner/")
    second.click("#play-here")
    second.wait_for("playing")
    assert "open in another tab" in frozen.text("#elsewhere")


def test_the_database_refuses_a_tab_that_has_not_heard_of_a_takeover(open_tab):
    stale = open_tab().play()
    newer = open_tab().go("notices/")
    # This is what a page that takes the game does, without its word to the other tabs.
    newer.evaluate("""() => new Promise((resolve) => {
      indexedDB.open("bgc saves").onsuccess = ({ target: { result: database } }) => {
        const change = database.transaction(["entries", "games", "retired"], "readwrite");
        change.objectStore("retired").put(true, ["moon-miner", 1]);
        change.objectStore("games").put({ turn: 2, sequence: 1 }, "moon-miner");
        const entry = { kind: "file", bytes: new TextEncoder().encode("9") };
        change.objectStore("entries").put(entry, ["moon-miner", "./level.txt"]);
        change.oncomplete = () => resolve(true);
      };
    })""")
    stale.order('write("level.txt", "5")')
    assert "open in another tab" in stale.text("#elsewhere")
    assert newer.play().run('read("level.txt")') == "9"
