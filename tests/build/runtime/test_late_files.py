"""What a game starts without: it comes after the first frame, or when it is needed, and may fail to."""

import json
import threading
from pathlib import Path

import pytest

from bgc_build.support.tools import node, run_tool
from bgc_build.target import stock_pyodide
from tests.browser.other_browsers import OtherPage
from tests.build.runtime import rare_python
from tests.build.runtime.test_loading import cut_short, missing, replaced_by_a_page
from tests.build.runtime.tiny_site import FIRST_FRAME, game_bundle, tiny_site

FILES = {"rare_python.py": Path(rare_python.__file__).read_bytes()}
USE_ALL = "import rare_python; rare_python.checksums()"
NAMES, USE_NAMES = "python-names-wasm.wasm", "import unicodedata; unicodedata.name('☃')"
IN_STOCK_PYODIDE = """
const [folder, script] = process.argv.slice(1);
// Node would print the failing line too, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => console.error(String(error)) ?? process.exit(1));
require(folder).loadPyodide({ indexURL: folder }).then((python) => {
  console.log(python.runPython(require("fs").readFileSync(script, "utf8") + "checksums()"));
});
"""
# Only the test lets a retry's wait, or a stall's, run out.
HELD_TIMERS = """{
  const [set, clear] = [setTimeout, clearTimeout];
  window.held = new Map();
  window.setTimeout = (callback, delay) => {
    if (!(delay >= 1000)) return set(callback, delay);
    const id = set(() => {});
    held.set(id, callback);
    return id;
  };
  window.clearTimeout = (id) => held.delete(id) || clear(id);
  window.runOut = () => [...held].forEach(([id, callback]) => held.delete(id) && callback());
}"""

# Firefox runs finalizers whenever it likes during a blocking request. Here the test says when.
HELD_FINALIZERS = """window.FinalizationRegistry = class {
  constructor(free) { this.free = free }
  register(_, held) { window.finalize = () => this.free(held) }
  unregister() {}
}"""


@pytest.fixture(scope="module")
def in_stock_pyodide(runtime):
    command = [node(), "-e", IN_STOCK_PYODIDE, stock_pyodide(), rare_python.__file__]
    return json.loads(run_tool(command, failure="Stock Pyodide failed."))


def fetch_ahead(tab, until):
    with tab.expect_event("requestfinished", lambda request: request.url.endswith(until)):
        tab.evaluate(FIRST_FRAME)


def once(fault):
    faults = [fault]
    return lambda reply, body: faults.pop()(reply, body) if faults else reply.reply(body)


@pytest.mark.extended
def test_what_comes_on_demand_gives_what_stock_pyodide_gives(start, in_stock_pyodide):
    run, site = start(FILES, pieces=False)
    run("import rare_python; rare_python.unicode_properties()")
    assert NAMES not in site.requests
    assert json.loads(run(USE_ALL)) == in_stock_pyodide
    assert {NAMES, "python-cjk-wasm.wasm", "python-iconv-wasm.wasm"} <= set(site.requests)
    assert len(site.requests) == len(set(site.requests))


@pytest.mark.extended
def test_so_it_does_in_firefox_and_webkit(runtime, other_browser, in_stock_pyodide):
    with tiny_site(runtime, runtime.startup_roles([]), game_bundle(FILES)) as site:
        page = OtherPage(other_browser, f"{site.url}index.html")
        page.until("window.python !== undefined")
        assert json.loads(page.evaluate(f"python.runPython({json.dumps(USE_ALL)})")) == in_stock_pyodide


@pytest.mark.extended
def test_after_the_first_frame_all_comes_unasked_and_play_then_needs_no_network(runtime, start, tab):
    run, site = start(plain=True, pieces=False)
    later = runtime.later_roles(runtime.startup_roles(["asyncio"]))
    names = [role + runtime.files[role].suffix for role in later]
    fetch_ahead(tab, until=names[-1])
    assert site.requests == names
    assert set(runtime.files) - set(later) - set(tab.evaluate("startup")) == set()

    site.faults = dict.fromkeys(names[:-1], missing)
    site.requests.clear()
    assert run(USE_NAMES) == "SNOWMAN"
    assert run("import datetime, fractions; str(fractions.Fraction(2, 4))") == "1/2"
    assert run("import pygame.freetype as it; it.init(); it.Font(None, 9).get_rect('a').width") > 0
    assert site.requests == []


def test_a_piece_that_fails_when_it_is_needed_is_tried_again(start, tab):
    run, site = start(FILES, pieces=False)
    for table, fault, use in (
        ("names", missing, USE_NAMES),
        ("cjk", cut_short, "import _codecs_jp; 1"),
        ("iconv", replaced_by_a_page, "import rare_python; len(rare_python.iconv())"),
    ):
        name = f"python-{table}-wasm.wasm"
        site.faults[name] = once(fault)
        assert run(use)
        assert site.requests.count(name) == 2
    assert tab.evaluate("window.missing") is None


def test_the_page_hears_of_a_piece_that_fails_twice_though_the_game_catches_everything(start, tab):
    run, site = start(pieces=False)
    site.faults[NAMES] = missing
    with pytest.raises(Exception, match="error 404"):
        run(f"try: {USE_NAMES}\nexcept BaseException: pass")
    assert NAMES in tab.evaluate("missing")


@pytest.mark.extended
def test_a_piece_that_fails_in_the_background_stops_nothing_and_is_tried_again(start, tab):
    tab.add_init_script(HELD_TIMERS)
    run, site = start(pieces=False)
    site.faults[NAMES] = once(lambda reply, _: reply.send_error(503))
    fetch_ahead(tab, until="occasional.gz")
    with tab.expect_event("requestfinished", lambda request: request.url.endswith(NAMES)):
        tab.wait_for_function("[...held.values()].some((it) => `${it}`.includes('native code'))")
        tab.evaluate("runOut()")
    assert site.requests.count(NAMES) == 2
    assert run(USE_NAMES) == "SNOWMAN"
    assert tab.evaluate("window.missing") is None


@pytest.mark.extended
def test_a_piece_is_had_at_once_while_the_background_is_in_the_middle_of_it(start, tab):
    run, site = start(pieces=False)
    begun, needed = threading.Event(), threading.Event()

    def in_two_halves(reply, body):
        reply.reply(body[:9999], {"Content-Length": len(body)})
        begun.set()
        needed.wait()
        reply.wfile.write(body[9999:])

    site.faults[NAMES] = in_two_halves
    tab.evaluate(FIRST_FRAME)
    begun.wait()
    threading.Timer(0.3, needed.set).start()
    assert run(USE_NAMES) == "SNOWMAN"


@pytest.mark.extended
def test_an_object_that_the_page_drops_in_the_middle_of_a_call_is_freed_after_it(start, tab):
    tab.add_init_script(HELD_FINALIZERS)
    run, _ = start()
    run("import js, os\nclass Dropped:\n def __del__(self): js.wasFreed = True")
    tab.evaluate("""() => {
      python.runPython("Dropped()");
      const [{ FS }, { stat }, free] = [python, python.FS, finalize];
      FS.stat = (...path) => (free(), (FS.stat = stat)(...path));
    }""")
    assert run("os.stat('/') and not hasattr(js, 'wasFreed')")
    tab.wait_for_function("window.wasFreed")


@pytest.mark.extended
def test_on_a_line_that_has_stalled_the_page_hears_and_does_not_freeze(start, tab):
    tab.add_init_script(HELD_TIMERS)
    run, site = start(pieces=False)
    site.faults[NAMES] = lambda *_: site.closing.wait()
    with tab.expect_request(f"**/{NAMES}"):
        tab.evaluate(FIRST_FRAME)
    with tab.expect_request("**/python-iconv-wasm.wasm"):
        tab.evaluate("runOut()")
    with pytest.raises(Exception, match="stalled"):
        run(USE_NAMES)
    assert "stalled" in tab.evaluate("missing")
