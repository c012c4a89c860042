"""Leaving a page quits its game: it gets its QUIT, its exit handlers run, and its files are flushed."""

import json

import pytest

from tests.authoring.saves.tabs import FILL_UP, NO_DATABASE, STATE
from tests.browser.harness import NO_JSPI

SAVE_ON_THE_WAY_OUT = """
import gzip
def on_quit():
    pygame.time.wait(1500)
    write("quit", "1")
atexit.register(write, "exit", "2")
unflushed = open("open", "w"); unflushed.write("3")
packed = gzip.open("packed", "wt"); packed.write("4")
"""
READ_THEM = 'import gzip; [read("quit"), read("exit"), read("open"), gzip.open("packed", "rt").read()]'


def close(tab, open_tab):
    tab.close()
    return open_tab()


def go_home(tab, open_tab):
    return tab.click_to_load("header a")


def press_quit(tab, open_tab):
    tab.click("#pause")
    tab.click("[name=quit]")
    return tab.wait_for("over").click_to_load("[name=restart]")


def reload(tab, open_tab):
    return tab.reload()


def skip_without_jspi(tab):
    if not tab.go("").evaluate("'Suspending' in WebAssembly"):
        pytest.skip("A blocking game needs JSPI, which this build of the browser lacks.")


@pytest.mark.parametrize(
    "leave", [close, *(pytest.param(it, marks=pytest.mark.extended) for it in (reload, go_home, press_quit))]
)
@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game", ["cave", "duel"])
def test_each_way_of_leaving_lets_the_game_save(open_tab, game, leave):
    tab = open_tab()
    if game == "cave":
        skip_without_jspi(tab)
    tab.play(game).run(SAVE_ON_THE_WAY_OUT)
    assert leave(tab, open_tab).play(game).run(READ_THEM) == ["1", "2", "3", "4"]


@pytest.mark.extended
def test_so_it_does_without_jspi_and_with_nothing_but_the_journal(chromium_tabs):
    tab = chromium_tabs(scripts=[NO_JSPI])().play()
    tab.run(SAVE_ON_THE_WAY_OUT)
    tab.evaluate(NO_DATABASE)
    assert tab.reload().run(READ_THEM) == ["1", "2", "3", "4"]


@pytest.mark.extended
def test_a_game_that_ignores_its_quit_is_ended_and_an_emptied_file_keeps_its_content(chromium_tabs):
    tab = chromium_tabs()().play("cave")
    tab.run(SAVE_ON_THE_WAY_OUT + 'obeys_quit = False; write("a", "good"); emptied = open("a", "w")')
    press_quit(tab, None).wait_for("playing")
    assert (tab.run(READ_THEM), tab.run('read("a")')) == ([None, "2", "3", "4"], "good")


@pytest.mark.extended
def test_exit_handlers_run_when_a_game_ends_by_itself_or_fails(chromium_tabs):
    tab = chromium_tabs()().play()
    tab.order('atexit.register(write, "a", "ended"); sys.exit()')
    tab.wait_for("over").click_to_load("[name=restart]").wait_for("playing")
    tab.order('atexit.register(write, "b", "failed"); half = open("a", "w"); half.write("half"); 1 / 0')
    tab.wait_for("error")
    assert tab.reload().run('read("a"), read("b")') == ["ended", "failed"]


@pytest.mark.extended
def test_a_game_plays_again_after_back(tab):
    tab.play().run(SAVE_ON_THE_WAY_OUT)
    tab.go("notices/").evaluate("() => { document.querySelector('a').href = 'javascript:history.back()' }")
    tab.click_to_load("a", until_true=f"{STATE} === 'playing'")
    assert tab.run(READ_THEM) == ["1", "2", "3", "4"]


@pytest.mark.extended
def test_a_page_that_is_left_while_it_reads_the_saves_does_not_block_the_next(tab):
    tab.go("settings/").export(read=False)
    tab.evaluate("() => addEventListener('pagehide', () => document.getElementById('export').click(), true)")
    tab.play().run('write("a", "b")')
    tab.wait_until_stored("a", "b")


@pytest.mark.extended
def test_a_large_save_on_the_way_home_is_waited_for(tab):
    tab.play().run('on_quit = lambda: write("world", "x" * 20_000_000)')
    assert go_home(tab, None).play().run('len(read("world"))') == 20_000_000


@pytest.mark.extended
@pytest.mark.parametrize("leave", [close, reload])
def test_a_save_that_is_too_large_for_the_journal_outlasts_its_page(open_tab, chromium_tabs, engine, leave):
    if engine == "chromium":
        open_tab = chromium_tabs(service_worker=True)
    tab = open_tab().play()
    tab.run('on_quit = lambda: write("world", "x" * 50_000_000)')
    tab.until(
        "navigator.serviceWorker.getRegistration('../assets/').then((it) => it?.scope.endsWith('assets/'))"
    )
    tab = leave(tab, open_tab).play()
    assert tab.run('len(read("world") or "")') == 50_000_000
    assert tab.evaluate("notice.hidden")


@pytest.mark.extended
def test_a_journal_leaves_room_for_scores_and_says_what_it_could_not_hold(chromium_tabs):
    tab = chromium_tabs()().go("")
    tab.evaluate(FILL_UP)
    tab.evaluate("() => { localStorage.filler0 = localStorage.filler0.slice(700_000) }")
    tab.play().run('def on_quit(): write("small", "kept"); write("large", "x" * 400_000)')
    tab.evaluate(NO_DATABASE)
    stored = tab.go("notices/").evaluate(
        "Object.entries(localStorage).filter(([key]) => key.includes('bgc'))"
    )
    [(_, journal)] = stored
    assert [name for name, _ in json.loads(journal)["changes"]] == ["./small"]
    assert tab.play().run('read("small"), read("large")') == ["kept", None]
    assert "last change to large was lost" in tab.text("#notice")
