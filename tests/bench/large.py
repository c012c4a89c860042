"""Large games and large arcades: what they download, what they hold, and how long they take to build."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.bench import start
from tests.bench.large_game import LEVEL_BYTES, picture, write_large_game
from tests.bench.network import Line, handler_on
from tests.bench.table import judged
from tests.browser.harness import KEPT
from tests.servers import serving

BEFORE_FIRST_FRAME = """performance.getEntries()
  .filter(({ startTime }) => startTime < performance.getEntriesByName("bgc:ready")[0].startTime)
  .map(({ name }) => name)"""
ARCADE_GAMES, ARCADE_GAME_BYTES = 30, 1_750_000


def _build(game, out):
    """Gives the seconds and the most memory of the command, as an author runs it."""
    began = time.monotonic()
    command = [sys.executable, "-m", "bgc_build", "build", "--games", game, "--out", out]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.monotonic() - began, usage.ru_maxrss * 1024


def _edit(game, edition):
    """The cache has never seen the result, whatever has been measured before."""
    main = game / "main.py"
    main.write_text(re.sub(r"EDITION = \d+", f"EDITION = {time.time_ns() + edition}", main.read_text()))


def _page_memory(browser):
    """The private memory of the largest process that shows a page, which is the game's."""
    sizes = []
    for process in browser("SystemInfo.getProcessInfo")["processInfo"]:
        if process["type"] == "renderer":
            status = Path(f"/proc/{process['id']}/status").read_text()
            sizes.append(int(re.search(r"RssAnon:\s*(\d+)", status)[1]) * 1024)
    return max(sizes)


@contextmanager
def _visiting(site):
    line = Line()
    with serving(site, handler=handler_on(line)) as server, start.new_browser() as browser:
        yield browser, server.url, line


def _play(browser, url, line, *, until_kept=True):
    """Gives the tab, the bytes before the first frame, and the bytes in all."""
    line.sent.clear()
    tab, _ = start.visit(browser, url)
    early = {re.sub("^http://[^/]+", "", name) for name in tab.value(BEFORE_FIRST_FRAME)}
    if until_kept:
        tab.until(KEPT)
        time.sleep(2)
    first = sum(dict(sent for sent in reversed(line.sent) if sent[0] in early).values())
    return tab, first, sum(size for _, size in line.sent)


def _megabytes(what, size, limit):
    return (
        what,
        f"{limit:g} MB",
        judged(f"{size / 1e6:.2f} MB" if size < 1e7 else f"{size / 1e6:.0f} MB", size <= limit * 1e6),
    )


def _one_game_rows(folder):
    game, site = write_large_game(folder / "large", 30), folder / "site"
    _edit(game, 0)
    first_seconds, first_memory = _build(game, site)
    with _visiting(site) as (browser, url, line):
        tab, first, _ = _play(browser, url, line)
        yield _megabytes("A 30 MB game, bytes before its first frame", first, 4)
        tab.send("HeapProfiler.collectGarbage")
        time.sleep(5)
        yield _megabytes("The same game, the page's memory", _page_memory(browser), 110)
        tab.close()
        _edit(game, 1)
        after_line, _ = _build(game, site)
        tab, _, fetched = _play(browser, url, line)
        yield _megabytes("The same game, fetched again after one line changes", fetched, 0.5)
        tab.close()
        write_folder(game, {"art/levels/7.png": picture(LEVEL_BYTES, time.time_ns())})
        after_picture, _ = _build(game, site)
        yield _megabytes("The same, after one picture of 0.4 MB changes", _play(browser, url, line)[2], 0.5)
    for what, seconds in {"line": after_line, "picture": after_picture}.items():
        share = seconds / first_seconds
        text = f"{share:.2f}x, {seconds:.1f} s against {first_seconds:.1f} s"
        yield (
            f"A rebuild after one {what} changes, against the first build",
            "0.3x",
            judged(text, share <= 0.3),
        )

    game, site = write_large_game(folder / "huge", 300), folder / "huge-site"
    _edit(game, 2)
    seconds, memory = _build(game, site)
    with _visiting(site) as (browser, url, line):
        yield _megabytes(
            "A 300 MB game, bytes before its first frame", _play(browser, url, line, until_kept=False)[1], 4
        )
    text = f"{seconds / first_seconds:.1f}x the time, {memory / first_memory:.1f}x the memory"
    met = max(seconds / first_seconds, memory / first_memory) <= 10
    yield "Its first build, against that of the 30 MB game", "10x", judged(text, met)


def _arcade_row(folder):
    for number in range(ARCADE_GAMES):
        code = SMALLEST_GAME.replace(
            "(64, 48))", '(640, 480))\n    screen.blit(pygame.image.load("art.png"))'
        )
        write_folder(
            folder / f"games/{number}", {"main.py": code, "art.png": picture(ARCADE_GAME_BYTES, number)}
        )
    write_site(built(folder / "games"), folder / "arcade")
    with _visiting(folder / "arcade") as (browser, url, line):
        tab = start.Tab(browser, url)
        tab.until("Boolean(document.querySelector('.offline:not([hidden])'))")
        tab.value("scrollTo({ top: document.body.scrollHeight, behavior: 'smooth' })")
        time.sleep(5)
    return _megabytes("One visit to the home page of 30 games", sum(size for _, size in line.sent), 12)


def large_rows(_bench):
    with tempfile.TemporaryDirectory() as scratch:
        yield from _one_game_rows(Path(scratch))
        yield _arcade_row(Path(scratch))
