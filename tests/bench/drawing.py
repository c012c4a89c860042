"""Times the same drawing on the desktop, in our runtime on both layouts of wheel, and in stock Pyodide."""

import os
import statistics
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from bgc_build.runtime import prepare_runtime
from tests.authoring.plain.folders import features_of
from tests.bench.baseline import one_module_wheel
from tests.browser.harness import PATIENCE_MS
from tests.build.runtime.tiny_site import game_bundle, tiny_site

SCENES = Path(__file__).with_name("scenes.py").read_text(encoding="utf-8")
WARMING_TURNS, TURNS = 2, 7


def _in_page(page, url):
    page.goto(url)
    page.wait_for_function("window.python !== undefined", timeout=PATIENCE_MS)
    page.evaluate("code => { python.runPython(code) }", SCENES)
    return lambda name: page.evaluate("name => python.globals.get('milliseconds')(name)", name)


def measure(browser, baseline_url):
    """Milliseconds by scene, and then by where it ran. The places take turns, so noise falls on all alike."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    from tests.bench import scenes

    with mock.patch.dict(os.environ, BGC_PYGAME=str(one_module_wheel())):
        one_module = prepare_runtime()
    with ExitStack() as stack:
        context = stack.enter_context(browser.new_context())
        places = {"desktop": scenes.milliseconds, "stock": _in_page(context.new_page(), baseline_url)}
        for place, runtime in ("ours", prepare_runtime()), ("one module", one_module):
            roles = runtime.startup_roles(["asyncio"], features=features_of({"main.py": SCENES.encode()}))
            site = stack.enter_context(tiny_site(runtime, roles, game_bundle({})))
            places[place] = _in_page(context.new_page(), f"{site.url}index.html")
        times = {}
        for name in scenes.SCENES:
            turns = [[time(name) for time in places.values()] for _ in range(WARMING_TURNS + TURNS)]
            medians = map(statistics.median, zip(*turns[WARMING_TURNS:], strict=True))
            times[name] = dict(zip(places, medians, strict=True))
    return times
