"""The names that pygbag gives a game, the clipboard, and reporting a score."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import NO_JSPI


@pytest.mark.extended
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["JSPI", "no JSPI"])
def test_a_game_reads_from_the_network_in_each_of_pygbags_ways(play, visitor, site, scripts):
    game = play(scripts=scripts)
    game.page.route(
        "**/scores*", lambda route: route.fulfill(body=route.request.post_data or route.request.url)
    )
    game.page.route("**/offline", lambda route: route.abort())
    answers = game.run(f"""
import aio.fetch
from pygbag.aio.fetch import RequestHandler
async with platform.fopen("../manifest.webmanifest", "r") as file:
    manifest = file.read()
async with platform.fopen(Path("{visitor.url}") / "embed.js", "rb") as file:
    size = len(file.read())
async with platform.fopen("level.txt") as file:
    level = file.read()
try:
    async with platform.fopen("nothing"):
        pass
except FileNotFoundError as error:
    missing = str(error)
unanswered = asyncio.create_task(RequestHandler().get("offline"))
platform.window.eval("window.slow = function* (it) {{ yield; yield; yield it.n + 1 }}")
await aio.sleep_ms(1200)
[
    manifest, size, level, missing, unanswered.done(),
    (await RequestHandler().get("scores", {{"top": "a b"}})).split("/")[-1],
    await aio.fetch.RequestHandler().post("scores", {{"n": 1}}),
    await platform.jsiter(platform.window.slow(platform.ffi({{"n": 1}}))),
    await platform.jsprom(platform.eval("Promise.resolve(3)")),
]""")
    manifest, size = (site / "manifest.webmanifest").read_text(), (site / "embed.js").stat().st_size
    assert answers[:5] == [manifest, size, "one", "nothing gave error 404", False]
    assert answers[5:] == ["scores?top=a+b", '{"n": 1}', 2, 3]
    visitor.ignore_errors()


@pytest.mark.extended
def test_the_page_calls_python_back_and_moves_files_in_and_out(play, visitor):
    game = play()
    game.run("""
import js
window = platform.window
window.window_resize()
window.infobox.style.display = "none"
platform.console.log("hello")
window.setTimeout(lambda: heard.append("timer"), 1)
platform.document.body.addEventListener("ping", lambda event: heard.append(event.type))
js.Promise.resolve("promise").then(heard.append)
take = lambda upload: heard.append([upload.name, open(upload.text).read()])
platform.EventTarget.addEventListener(None, "upload", take)
window.dlg_multifile.hidden = false
await asyncio.sleep(0.1)
""")
    game.page.evaluate("for (const _ of [1, 2]) document.body.dispatchEvent(new Event('ping'))")
    assert sorted(game.heard()) == ["ping", "ping", "promise", "timer"]
    game.page.get_by_label("Choose a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": b"hi"}
    )
    assert game.run("while not heard:\n    await asyncio.sleep(0)\ntake_heard()") == [["a.txt", "hi"]]
    with game.page.expect_download() as download:
        game.run('window.MM.download("level.txt")')
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("level.txt", "one")

    game.page.evaluate("window.order = 'window.setTimeout(lambda: 1 / 0, 1)'")
    expect(game.wait_for("error").page.locator("#exception")).to_contain_text("ZeroDivisionError")
    visitor.ignore_errors()


@pytest.mark.extended
def test_the_clipboard_is_written_and_a_paste_is_read(play):
    game = play(permissions=["clipboard-read", "clipboard-write"])
    for text, code in {
        "été": "pygame.scrap.put_text({!r})",
        "old": "pygame.scrap.init(); pygame.scrap.put(pygame.SCRAP_TEXT, {!r}.encode())",
        "page": "await platform.navigator.clipboard.writeText({!r})",
    }.items():
        game.run(code.format(text))
        assert game.page.evaluate("navigator.clipboard.readText()") == text
    game.page.keyboard.press("Control+v")
    assert game.run("pygame.scrap.has_text(), pygame.scrap.get_text()") == [True, "page"]


def test_a_reported_score_is_a_record_and_an_event(play, visitor):
    game = play()
    assert game.run("finish(120.9), finish(30)") == [120, 120]
    events = [(it["score"], it["highScore"], it["newRecord"]) for it in game.events("gameover")]
    assert events == [(120, 120, True), (30, 120, False)]
    refusal = game.run("try:\n    finish('many')\nexcept Exception as error:\n    why = str(error)\nwhy")
    assert "takes a number" in refusal
    assert [json.loads(game.stored(f"bgc_moon-miner_{name}")) for name in ("highscore", "plays")] == [120, 2]
    game.page.goto(visitor.url)
    expect(game.page.locator("li", has_text="Moon Miner")).to_contain_text("Your best 120")
