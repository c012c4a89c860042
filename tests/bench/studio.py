"""How soon the studio takes typing, and how soon it plays a game again."""

import statistics
import tempfile
from pathlib import Path

from bgc_build.project.catalog import default_folder
from bgc_build.site.output import write_site
from bgc_build.studio.shelf import stock_shelf
from tests.authoring.plain.folders import built
from tests.bench import start
from tests.bench.table import judged, spread
from tests.browser.harness import KEPT
from tests.servers import serving

ROUNDS = 5
EDITING_MS = 3000
RUN = f"""(async () => {{
  await new Promise((done) => setTimeout(done, {EDITING_MS}));
  document.querySelector(".cm-content").focus();
  document.execCommand("insertText", false, "# Changed.\\n");
  await new Promise((done) => setTimeout(done, 100));
  const pressed = performance.now();
  document.querySelector("#run").click();
  return new Promise((done) =>
    new PerformanceObserver((marks) => done(marks.getEntries()[0].startTime - pressed))
      .observe({{ type: "mark" }}));
}})()"""


def _row(what, times, limit):
    return what, f"{limit:g} s", judged(spread(times), statistics.median(times) <= limit * 1000)


def studio_rows(_bench):
    with tempfile.TemporaryDirectory() as folder:
        write_site(built(default_folder(), shelf=stock_shelf()), Path(folder))
        with serving(Path(folder)) as server, start.new_browser() as browser:
            tab, _ = start.visit(browser, f"{server.url}studio/")
            tab.until(KEPT)
            _, *runs = (tab.value(RUN) for _ in range(ROUNDS + 1))
            openings = []
            for _ in range(ROUNDS):
                tab.close()
                tab, ready = start.visit(browser, f"{server.url}studio/")
                openings.append(ready)
    yield _row("The studio takes typing, warm cache", openings, 1)
    yield _row("A second Run shows its first frame", runs, 0.7)
