"""A game's page in Chromium, played with real keys, clicks and touches."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from bgc_engine.rules import Direction, Input

GAMES = ["whack-a-mole", "wandering-ghost", "mr-do"]
MAZE_GAMES = GAMES[1:]
DESKTOP = (1280, 800)
PHONE = (390, 844)
PATIENCE_MS = 60_000
TICK_MS = 1000 / 60
TICKS_PER_FRAME = 10
ARROWS = {direction: f"Arrow{direction.name.title()}" for direction in Direction}

RELEASED_FILE = Path(__file__).with_name("records-v1.json")
RELEASED = json.loads(RELEASED_FILE.read_bytes())["values"]
"""What release fa3cdc9 stored for a player of all three games, as it exported it."""

SOUND_WARNINGS = ("The ScriptProcessorNode is", "The AudioContext was not allowed")
"""How Chromium's warnings about SDL's way of playing sound begin. A plain game cannot avoid them."""

MANUAL_CLOCK = Path(__file__).with_name("manual_clock.js").read_text()
NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker"
NO_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising; delete WebAssembly.Suspender"
RECORD_EVENTS = """
window.heard = [];
for (const type of "ready start score level pause resume gameover error".split(" "))
  document.addEventListener("bgc:" + type, (event) => heard.push(event.detail));
document.addEventListener("bgc-runtime:complete", () => (window.hasRuntime = true));
"""
KEPT = "'offline' in document.documentElement.dataset"
"""Whether the page's game has been kept for offline play."""
CAN_COUNT_FRAMES = "!window.advanceClock || !JSON.parse(data.textContent).maySave || window.hasRuntime"
"""A game that saves lets a manual clock's frames pass unplayed until all of the runtime has come."""

expect.set_options(timeout=PATIENCE_MS)


def lucky_seed_script(seed):
    """Makes the "random" seed come out as `seed`: a run known in advance that still counts for records."""
    return f"""{{
      const real = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (bytes) =>
        bytes.byteLength === 4 ? (bytes.set({list(seed.to_bytes(4))}), bytes) : real(bytes);
    }}"""


def storage_script(values):
    """Fills LocalStorage once, so that a reload sees what the game wrote."""
    return f"""try {{
      if (!sessionStorage.filled) Object.assign(localStorage, {json.dumps(values)});
      sessionStorage.filled = 1;
    }} catch {{}}"""


class GamePage:
    """`frame` is the Playwright page, or the frame in it, that holds the game."""

    def __init__(self, page, frame=None):
        self.page = page
        self.frame = frame or page
        self._held = None

    @property
    def state(self):
        return self.frame.locator("html").get_attribute("data-state")

    def wait_for(self, state):
        expect(self.frame.locator("html")).to_have_attribute("data-state", state)
        if state == "playing":
            self.frame.wait_for_function(CAN_COUNT_FRAMES, polling=50)
        return self

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def start(self):
        self.button("Start Game").click()
        return self.wait_for("playing")

    def reload(self):
        self.page.reload()
        return self.wait_for("menu")

    def events(self, kind):
        return [event for event in self.frame.evaluate("heard") if event["type"] == kind]

    def stored(self, key):
        return self.frame.evaluate("key => localStorage.getItem(key)", key)

    def stat(self, label):
        """A value of the score line."""
        return self.frame.locator(".stats p", has_text=label).first.locator("b").text_content()

    def picture(self):
        return self.frame.evaluate("canvas.toDataURL()")

    def advance_clock(self, ticks):
        """Let exactly this many ticks pass. The page must have been opened with `manual_clock=True`."""
        frames = [TICKS_PER_FRAME] * (ticks // TICKS_PER_FRAME) + [ticks % TICKS_PER_FRAME]
        self.frame.evaluate("steps => advanceClock(steps)", [count * TICK_MS for count in frames])

    def pass_guard(self):
        """Wait, on a manual clock, until a result screen takes input."""
        self.wait_for("over").advance_clock(46)
        expect(self.frame.locator("#menu button").first).to_be_enabled()

    def hold(self, direction):
        if direction != self._held:
            if self._held:
                self.page.keyboard.up(ARROWS[self._held])
            if direction:
                self.page.keyboard.down(ARROWS[direction])
            self._held = direction

    def fire(self):
        self.page.keyboard.press("Space")

    def hole(self, number):
        return self.frame.locator(f'[data-hole="{number}"]')

    def pick(self, number):
        self.hole(number).click()

    def answer(self, name):
        """Press a button of the question that has just come up, once it takes presses."""
        expect(self.frame.locator("#menu button").first).to_be_disabled()
        self.advance_clock(46)
        self.button(name).click()

    def end_run(self):
        """Leave a maze game by its pause menu. Gives the gameover event."""
        self.page.keyboard.press("p")
        self.button("End Run").click()
        if (
            self.frame.get_by_role("heading", name=re.compile("End This Run|Game Over|Top 10")).inner_text()
            == "End This Run?"
        ):
            self.answer("End Run")
        return self.wait_for("over").events("gameover")[-1]

    def drive(self, run, player, until=lambda run: False, ticks=60_000):
        """Press the real keys for what `player` does, on a manual clock and a page that is not upright.

        `run` is a twin of the page's run, at the same tick, and is stepped along with it. This stops when
        it is over, waiting, or `until(run)`. After answering an interlude, step the twin with that pick.
        """
        events, owed = [], 0
        while ticks and not (run.over or run.waiting or until(run)):
            wanted = player(run)
            move = wanted.move if run.takes_move() else self._held
            if move != self._held or wanted.fire or wanted.pick is not None:
                self.advance_clock(owed)
                owed = 0
                self.hold(move)
                if wanted.fire:
                    self.fire()
                if wanted.pick is not None:
                    self.pick(wanted.pick)
            events += run.step(Input(move, wanted.fire, wanted.pick))
            owed += 1
            ticks -= 1
        self.advance_clock(owed)
        self.hold(None)
        return events


class Visitor:
    """Opens pages, each in a new browser profile, and notes whatever a page must never do."""

    def __init__(self, browser, url):
        self.browser = browser
        self.url = url
        self.complaints = []
        self.requests = []
        self._contexts = []

    def new_page(
        self,
        *,
        viewport=DESKTOP,
        touch=False,
        manual_clock=False,
        lucky_seed=None,
        storage=None,
        scripts=(),
        service_worker=False,
        **context_options,
    ):
        size = {"width": viewport[0], "height": viewport[1]}
        context = self.browser.new_context(viewport=size, has_touch=touch, is_mobile=touch, **context_options)
        context.set_default_timeout(PATIENCE_MS)
        self._contexts.append(context)
        optional = [
            manual_clock and MANUAL_CLOCK,
            not service_worker and NO_SERVICE_WORKER,
            lucky_seed is not None and lucky_seed_script(lucky_seed),
            storage and storage_script(storage),
        ]
        for script in [RECORD_EVENTS, *filter(None, optional), *scripts]:
            context.add_init_script(script)
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        context.on(
            "console", lambda line: line.type in ("warning", "error") and self.complaints.append(line.text)
        )
        return context.new_page()

    def open(self, game, query="", *, wait="menu", **options):
        """`query` is what follows the game's address, such as "?seed=3". The options are `new_page`'s."""
        page = self.new_page(**options)
        page.goto(f"{self.url}{game}/{query}")
        return GamePage(page).wait_for(wait) if wait else GamePage(page)

    def ignore_sound_warnings(self):
        """Close the pages, and forget their warnings about sound. Any other complaint still counts."""
        self.close()
        self.complaints[:] = [text for text in self.complaints if not text.startswith(SOUND_WARNINGS)]

    def ignore_errors(self):
        """Close the pages, and forget every complaint. This is for a test that causes errors on purpose."""
        self.close()
        self.complaints.clear()

    def close(self):
        while self._contexts:
            self._contexts.pop().close()
