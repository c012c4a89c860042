"""Plays games on an instrumented runtime, and writes the profile by which the runtime is split."""

import json
import re
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path

import pygame

from bgc_build.commands.checkout import CHECKOUT
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.runtime import prepare_runtime
from bgc_build.runtime.pygame_files import read_wheel
from bgc_build.runtime.split.binary import Module
from bgc_build.runtime.split.profile import PROFILE, write_profile
from bgc_build.runtime.split.uses import FEATURES, PLAIN, START
from bgc_build.site.output import write_site
from bgc_build.support.cache import digest
from bgc_build.target import stock_pyodide
from bgc_build.toolchain.pygame import source
from tests.authoring.plain.folders import SMALLEST_GAME, features_of, write_folder
from tests.bench.long_play import AUTOPLAY, play_for
from tests.bench.play import OPEN_LINK, busiest_replay
from tests.bench.profile.instrument import instrumented
from tests.browser.harness import GAMES, NO_JSPI, PHONE, RELEASED, GamePage, Visitor
from tests.build.runtime.tiny_site import game_bundle, tiny_site
from tests.servers import serving

HERE = Path(__file__).parent
WATCH = (HERE / "watch.js").read_text(encoding="utf-8")
SPLIT_FILE = re.compile(r"\b(python|pygame)[-.][\w.-]*wasm$")
MEDIA = "alien1.png alien1.jpg alien1.gif asprite.bmp sans.ttf boom.wav punch.wav house_lo.ogg"
PLAIN_GAMES = {
    "awaiting": SMALLEST_GAME.replace(
        "        screen.fill", "        pygame.event.get()\n        screen.fill"
    ),
    "blocking": """
        import pygame
        pygame.init()
        screen, clock = pygame.display.set_mode((64, 48)), pygame.time.Clock()
        while pygame.QUIT not in [event.type for event in pygame.event.get()]:
            pygame.display.update()
            clock.tick(60)
    """,
    # A closing page can fetch nothing, so the usual ways to save on the way out must need no further piece.
    "saving": """
        import atexit, csv, datetime, gzip, json, os, pathlib, pickle, platform, sys, time, pygame
        pygame.init()
        pygame.display.set_mode((64, 48))
        state = {"name": "Zoë", "at": (1.5, -2), "won": [True, None]}
        log = open("log.txt", "a", encoding="utf-8")
        atexit.register(pathlib.Path("exit.txt").write_text, repr(state))
        while not pygame.event.get(pygame.QUIT):
            pygame.display.flip()
            pygame.time.wait(30)
        print(time.time(), time.strftime("%Y-%m-%d %H:%M"), file=log)
        os.makedirs("saves", exist_ok=True)
        with open("draft", "w") as file:
            json.dump(state, file, indent=2)
            file.writelines([json.dumps(state), f"{1.5:.2f}"])
        os.replace("draft", "saves/a.json")
        with open("saves/a.json", "r+") as file:
            file.read(), file.seek(0), file.truncate()
        with open("draft", "wb") as file:
            pickle.dump([state, {1}, b"", pygame.Rect(0, 0, 1, 1), pygame.Vector2()], file)
        with gzip.open("draft", "wt", newline="") as file:
            csv.writer(file).writerow(["Zoë", 1, datetime.datetime.now().isoformat()])
        os.remove("draft")
        platform.window.localStorage.setItem("best", 1), platform.window.bgcReportScore(1)
        pygame.mixer.music.stop(), pygame.mixer.stop(), pygame.mixer.quit(), pygame.quit()
        sys.exit()
    """,
    "ending": """
        import asyncio, atexit, gzip, pathlib, pygame
        pygame.init()
        pygame.display.set_mode((64, 48))
        atexit.register(pathlib.Path("exit.txt").write_text, "Bye")
        unclosed = [open("log.txt", "w"), gzip.open("log.gz", "wt")]
        async def main():
            while not pygame.event.get(pygame.QUIT):
                pygame.display.flip()
                await asyncio.sleep(0)
            pygame.time.wait(1500)
            for file in unclosed:
                file.write("Bye")
        asyncio.run(main())
    """,
}


class Recording:
    """The functions that have run, by module and use."""

    def __init__(self):
        self.ran = defaultdict(lambda: defaultdict(set))

    def add(self, use, found):
        for module, indices in found:
            self.ran[module][use].update(indices)

    def leave(self, use, page):
        """A page that is going can fetch nothing, so what that runs matters most of all."""
        self.add(use, page.evaluate("functionsRun()"))
        page.evaluate("noteAtUnload()")
        page.goto(re.sub(r"[^/]+/([?#].*)?$", "notices/", page.url))
        self.add(use, json.loads(page.evaluate("sessionStorage.functionsRun")))

    def uses(self, module, wasm):
        """Each function under the first use that ran it. Python's share of the later ones is one piece."""
        remaining, uses = set(Module.read(wasm).bodies()), defaultdict(set)
        for use in (START, PLAIN, *FEATURES):
            own = self.ran[module][use] & remaining
            uses[PLAIN if module == "python" and use != START else use] |= own
            remaining -= own
        return uses


def _instrument(files):
    found = {name: SPLIT_FILE.search(name) for name in files}
    files.update({name: instrumented(files[name], it[1]) for name, it in found.items() if it})
    return files


def _play_our_game(visitor, game_id, recording):
    scripts = [WATCH, AUTOPLAY]
    game = visitor.open(game_id, manual_clock=True, scripts=scripts)
    game.page.keyboard.press("x")
    play_for(game, game_id, count(1), seconds=40)
    for seed in 1, 2:
        link, ticks = busiest_replay(game_id, seed, 1300)
        game.page.evaluate(OPEN_LINK, link)
        game.wait_for("playing").advance_clock(ticks)
    game.page.evaluate("pressAnything(1, 150)")
    recording.leave(START, game.page)

    # A returning player has records and compiled code, and leaves in the middle of a run.
    for query in "", "#daily", "?seed=5":
        game.page.goto(f"{visitor.url}{game_id}/{query}")
        game.wait_for("menu").page.evaluate("pressAnything(location.href.length, 40)")
        recording.leave(START, game.page)

    # Pressing Start must never wait for a piece, in any mode or alphabet.
    for query in "?lang=en", "?lang=de", "?lang=ja":
        game = visitor.open(game_id, query, manual_clock=True, scripts=[WATCH])
        for mode in range(game.page.locator("#menu [type=radio]").count()):
            game.page.goto(f"{visitor.url}{game_id}/{query}")
            game.wait_for("menu").page.locator("#menu [type=radio]").nth(mode).check()
            game.page.locator("#menu button").first.click()
            game.wait_for("playing").page.keyboard.down("ArrowLeft")
            game.advance_clock(300)
            recording.leave(START, game.page)
        visitor.close()

    phone = {"viewport": PHONE, "touch": True, "reduced_motion": "reduce", "storage": RELEASED}
    game = visitor.open(game_id, manual_clock=True, scripts=[*scripts, NO_JSPI], **phone)
    game.page.evaluate("pressAnything(2, 150)")
    recording.leave(START, game.page)
    visitor.close()


def _play_plain_game(visitor, game_id, recording, scripts):
    page = visitor.new_page(touch=True, scripts=[WATCH, *scripts])
    page.goto(f"{visitor.url}{game_id}/")
    GamePage(page).wait_for("playing")
    page.mouse.click(640, 400)
    page.mouse.wheel(0, 100)
    page.touchscreen.tap(640, 400)
    page.keyboard.type("a Z", delay=50)
    page.set_viewport_size({"width": 900, "height": 700})
    page.keyboard.press("ArrowUp", delay=200)
    recording.leave(PLAIN, page)
    visitor.close()


def _run_workouts(browser, recording):
    data = Path(pygame.__file__).parent / "examples/data"
    files = {name: (data / name).read_bytes() for name in MEDIA.split()}
    files |= {path.name: path.read_bytes() for path in HERE.glob("workouts/*.py")}
    sources = sorted([*CHECKOUT.glob("games/**/*.py"), *CHECKOUT.glob("web/bgc_pygbag/**/*.py")])
    files |= {f"sources/{number}": path.read_bytes() for number, path in enumerate(sources)}
    runtime = prepare_runtime()
    roles = runtime.startup_roles(["asyncio"], features=features_of(files))
    with tiny_site(runtime, roles, game_bundle(files)) as site, browser.new_page() as page:
        _instrument(site.files)
        page.add_init_script(WATCH)
        page.goto(f"{site.url}index.html")
        assert page.evaluate("started") == "started"
        page.mouse.click(1, 1)
        for use in (START, PLAIN, *FEATURES):
            page.evaluate("name => { python.pyimport(name) }", "language" if use == START else use)
            # Sound is mixed between frames.
            page.wait_for_timeout(500)
            recording.add(use, page.evaluate("functionsRun()"))


def record(browser):
    recording = Recording()
    _run_workouts(browser, recording)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for game_id, code in PLAIN_GAMES.items():
            write_folder(folder / "games" / game_id, {"main.py": code})
        games = [*find_games(default_folder()), *find_games(folder / "games")]
        write_site(_instrument(build_site(games).files), folder / "site")
        with serving(folder / "site") as server:
            visitor = Visitor(browser, server.url)
            for game_id, scripts in (
                ("awaiting", []),
                ("awaiting", [NO_JSPI]),
                ("blocking", []),
                ("saving", []),
                ("ending", []),
                ("ending", [NO_JSPI]),
            ):
                _play_plain_game(visitor, game_id, recording, scripts)
            for game_id in GAMES:
                _play_our_game(visitor, game_id, recording)

    binaries = {
        "python": (stock_pyodide() / "pyodide.asm.wasm").read_bytes(),
        "pygame": read_wheel(source.wheel()).module,
    }
    write_profile({digest(wasm): recording.uses(module, wasm) for module, wasm in binaries.items()})
    print(f"Wrote {PROFILE}.")
