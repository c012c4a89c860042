"""How a game behaves once it has started: latency, frame times, memory and idling."""

import random
import time
from itertools import count

from bgc_build.runtime import prepare_runtime
from bgc_engine._core.replay import Replay, encode
from bgc_engine._core.session import pack
from bgc_engine.rules import TICKS_PER_SECOND, Direction
from bgc_engine.testing import play_out
from tests.bench.long_play import AUTOPLAY, memory, play_for
from tests.bench.start import new_browser, visit
from tests.browser.devtools import Tab
from tests.browser.harness import ARROWS, KEPT, GamePage
from tests.build.runtime.tiny_site import FIRST_FRAME, game_bundle, tiny_site
from tests.games.definitions import definition, run_and_bot, setup_of

PRESSES = 40
BUSY_SECONDS = 20
BUSIEST_LEVEL = 20
MEMORY_ROUND_SECONDS = 120
IDLE_SECONDS = 10

AFTER_EACH_FRAME = """{
  const request = requestAnimationFrame.bind(window);
  const { port1, port2 } = new MessageChannel();
  let began;
  // A message is delivered once the browser has styled, laid out and painted the frame too.
  port1.onmessage = () => window.frameEnded?.(began, performance.now());
  window.requestAnimationFrame = (callback) => request((now) => {
    began = performance.now();
    callback(now);
    port2.postMessage(0);
  });
}"""
AWAIT_CHANGE = """() => {
  const still = canvas.toDataURL();
  let pressedAt;
  addEventListener("keydown", (event) => (pressedAt = event.timeStamp), { once: true, capture: true });
  window.latency = new Promise((done, fail) => {
    window.frameEnded = (began, ended) => {
      if (canvas.toDataURL() === still) return;
      window.frameEnded = null;
      pressedAt ? done(ended - pressedAt) : fail(new Error("The picture changed before the press"));
    };
  });
}"""
WATCH_FRAMES = """() => {
  window.work = [];
  const page = document.documentElement.dataset;
  window.frameEnded = (began, ended) => page.layout === "bar" && work.push(ended - began);
}"""
OPEN_LINK = "link => { location.hash = link }"
ONLY_REPAINT = """() => {
  document.body.innerHTML = '<canvas width="368" height="240" style="width:80vw; will-change:transform">';
  const context = document.querySelector("canvas").getContext("2d");
  const image = context.createImageData(368, 240);
  window.work = [];
  window.frameEnded = (began, ended) => work.push(ended - began);
  (function paint() {
    image.data.fill(work.length % 256);
    context.putImageData(image, 0, 0);
    requestAnimationFrame(paint);
  })();
}"""
TIME_A_ROUND = """new Promise((done) => {
  const stays = [];
  let start, since;
  new MutationObserver(() => {
    const up = document.querySelector("[aria-label*=mole]");
    if (since && !up) stays.push(performance.now() - since);
    since = up && (since ?? performance.now());
  }).observe(stage, { subtree: true, attributeFilter: ["aria-label"] });
  document.addEventListener("bgc:start", () => (start = performance.now()));
  document.addEventListener("bgc:gameover", () => done([[...stays], performance.now() - start]));
  document.querySelector("#menu button").click();
})"""


def latencies(visitor, game_id):
    """Each press is the first of a new run, under reduced motion, so that only it can change the picture."""
    page = visitor.new_page(scripts=[AFTER_EACH_FRAME], reduced_motion="reduce")
    page.goto(f"{visitor.url}notices/")
    page.set_content(
        f'<iframe src="{visitor.url}{game_id}/?embed=1&seed=1" width="1200" height="750"></iframe>'
    )
    game = GamePage(page, page.frames[1]).wait_for("menu").start()
    twin, _ = run_and_bot(game_id, 1)
    targets = definition(game_id).targets
    key = targets[0].keys[0] if targets else ARROWS[next(filter(twin.can_move, Direction))]
    found = []
    for _ in range(PRESSES):
        page.evaluate("frames[0].postMessage({ source: 'bgc', v: 1, type: 'restart' }, '*')")
        time.sleep(0.12)
        game.frame.evaluate(AWAIT_CHANGE)
        time.sleep(random.uniform(0.03, 0.08))
        page.keyboard.press(key)
        found.append(game.frame.evaluate("latency"))
    visitor.close()
    return found


def _slow_down(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})


def least_frame_work(visitor):
    """A page without Python that only repaints a canvas: what the browser and the machine's noise cost."""
    page = visitor.new_page(scripts=[AFTER_EACH_FRAME])
    page.goto(f"{visitor.url}notices/")
    _slow_down(page)
    page.evaluate(ONLY_REPAINT)
    time.sleep(BUSY_SECONDS / 2)
    work = page.evaluate("work")
    visitor.close()
    return work


def busiest_replay(game_id, seed, most_ticks):
    """The link to a run of the bot's on the busiest level of the hardest mode, and its length in ticks."""
    rules = definition(game_id)
    setup = setup_of(game_id, seed, rules.modes[-1].id)
    setup = setup._replace(level=BUSIEST_LEVEL if rules.has_levels else 1)
    codes = [pack(given) for given in play_out(rules.new_run(setup), rules.new_bot(seed), most_ticks)]
    return encode(Replay(game_id, setup, True, codes)), len(codes)


def frame_work(visitor, game_id):
    """The busiest replays, played back on the real clock with sound."""
    game = visitor.open(game_id, scripts=[AFTER_EACH_FRAME])
    game.page.keyboard.press("x")
    game.page.evaluate(WATCH_FRAMES)
    _slow_down(game.page)
    ticks, seeds = BUSY_SECONDS * TICKS_PER_SECOND, count(1)
    while ticks:
        link, length = busiest_replay(game_id, next(seeds), ticks)
        game.page.evaluate(OPEN_LINK, link)
        time.sleep(length / TICKS_PER_SECOND)
        game.wait_for("over")
        ticks -= length
    work = game.page.evaluate("work")
    visitor.close()
    return work


def memory_early_and_late(visitor, game_id):
    """What the page holds after one round of play, and after five."""
    game, seeds = visitor.open(game_id, manual_clock=True, scripts=[AUTOPLAY]), count(1)
    game.page.keyboard.press("x")
    levels = []
    for rounds in 1, 4:
        for _ in range(rounds):
            play_for(game, game_id, seeds, MEMORY_ROUND_SECONDS)
        levels.append(memory(game.page))
    visitor.close()
    return levels


def memory_without_a_game(visitor):
    """What a page holds that has only started the runtime and pygame, and fetched the late files."""
    runtime = prepare_runtime()
    with tiny_site(runtime, runtime.startup_roles([]), game_bundle({})) as site:
        page = visitor.new_page(scripts=[AUTOPLAY])
        page.goto(f"{site.url}index.html")
        page.evaluate("started.then(() => python.pyimport('pygame').display.init())")
        page.evaluate(FIRST_FRAME)
        held = memory(page)
        visitor.close()
    return held


def _cpu_share(browser):
    """Of one core, over all the browser's processes."""

    def seconds():
        return {each["id"]: each["cpuTime"] for each in browser("SystemInfo.getProcessInfo")["processInfo"]}

    # A jingle must end, and the audio context doze off, before the page is idle.
    time.sleep(6)
    before = seconds()
    time.sleep(IDLE_SECONDS)
    return sum(after - before.get(process, after) for process, after in seconds().items()) / IDLE_SECONDS


def least_idle_share(url):
    """The same browser, on a page with no game."""
    with new_browser() as browser:
        Tab(browser, f"{url}notices/")
        return _cpu_share(browser)


def idle_shares(url, game_id):
    """On a still menu, paused, and hidden in mid-run. A game whose clock cannot stop has no pause."""
    with new_browser() as browser:
        tab, _ = visit(browser, f"{url}{game_id}/")
        tab.until(KEPT)
        tab.value("document.activeElement.blur()")
        tab.press("Space")
        tab.until("document.documentElement.dataset.state === 'playing'")
        shares = {}
        if definition(game_id).pausable:
            tab.press("KeyP")
            shares["paused"] = _cpu_share(browser)
            tab.press("KeyP")
        Tab(browser)
        shares["hidden"] = _cpu_share(browser)
        tab.send("Page.bringToFront")
        tab.until("document.documentElement.dataset.state !== 'playing'")
        tab.value("""document.querySelector('[name="End Run"]')?.click()""")
        shares["menu"] = _cpu_share(browser)
    return shares


def whack_a_mole_timing(visitor):
    """How long each unhit mole stays, and the round, on the real clock."""
    stays, whole = visitor.open("whack-a-mole").page.evaluate(TIME_A_ROUND)
    visitor.close()
    return stays, whole


def room_stalls(visitor):
    """The work of the frame that makes, paints and shows a room of Wandering Ghost's largest size."""
    game = visitor.open("wandering-ghost", scripts=[AFTER_EACH_FRAME])

    def show(seed):
        game.page.evaluate(OPEN_LINK, busiest_replay("wandering-ghost", seed, TICKS_PER_SECOND)[0])
        time.sleep(0.15)

    # A page's first link also imports the decoder, which is no part of making a room.
    show(100)
    game.wait_for("over")
    game.page.evaluate(WATCH_FRAMES)
    for seed in range(100):
        show(seed)
    work = game.page.evaluate("work")
    visitor.close()
    return work
