"""What needs a real page: the mouse, dialogs, requests, the pace of a loop, and each browser's own stack."""

import json
import textwrap

import pytest
from PIL import Image
from playwright.sync_api import expect

from bgc_build.site.output import write_site
from tests.authoring.habits.trying import RECURSION
from tests.authoring.plain.folders import built, write_folder
from tests.authoring.plain.test_blocking_in_browser import Desktop
from tests.browser.harness import NO_JSPI
from tests.browser.other_browsers import OtherPage
from tests.servers import serving

# It runs whatever the page puts in `order`, and puts the value of `result` in `answer`.
OBEDIENT = """
import asyncio, json, platform, pygame, shelve, urllib.request, maze
from tkinter import messagebox, simpledialog
pygame.init()
screen = pygame.display.set_mode((320, 240))
turned, clicks, frames, each_frame = 0, [], 0, ""

async def main():
    global frames
    while True:
        clicks.extend(event.pos for event in pygame.event.get() if event.type == pygame.MOUSEBUTTONDOWN)
        exec(each_frame, globals())
        frames += 1
        if isinstance(order := platform.window.order, str):
            platform.window.order, globals()["result"] = 0, None
            exec(order, globals())
            platform.window.answer = json.dumps([result])
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("habits")
    deep = f"def run():\n{textwrap.indent(textwrap.dedent(RECURSION[0]), ' ')}"
    files = {"main.py": OBEDIENT, "deep.py": deep, "game.toml": "fps = 30", **RECURSION[1]}
    write_site(built(write_folder(folder / "obedient", files)), folder / "site")
    (folder / "site/scores.json").write_text("[300, 200]")
    return folder / "site"


@pytest.fixture(scope="module")
def server(site):
    with serving(site) as server:
        yield server


def order(page, code):
    page.evaluate("code => { window.answer = ''; window.order = code }", textwrap.dedent(code))


def answer(page):
    return json.loads(page.wait_for_function("window.answer").json_value())[0]


def run(page, code):
    order(page, code)
    return answer(page)


@pytest.fixture
def page(visitor):
    yield visitor.open("obedient", wait="playing").page
    visitor.ignore_sound_warnings()


def centre(page):
    box = page.locator("#canvas").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_game_that_puts_the_cursor_back_gets_every_movement_and_no_other(page):
    x, y = centre(page)
    page.mouse.move(x, y)
    steer = "turned += pygame.mouse.get_pos()[0] - 160; pygame.mouse.set_pos(160, 120)"
    run(page, f"pygame.mouse.set_visible(False); pygame.mouse.set_pos(160, 120); each_frame = {steer!r}")
    assert [run(page, "result = turned") for _ in range(3)] == [0, 0, 0]
    for step in range(1, 6):
        page.mouse.move(x + 20 * step, y)
        run(page, "")
    assert [run(page, "result = turned") for _ in range(2)] == [100, 100]
    page.mouse.down()
    page.wait_for_function("document.pointerLockElement")
    assert run(page, "result = clicks") == [[160, 120]]
    page.evaluate("document.exitPointerLock()")
    expect(page.locator("html")).to_have_attribute("data-state", "paused")


def test_a_grabbed_and_hidden_cursor_is_locked_until_the_game_shows_it(page):
    run(page, "pygame.mouse.set_visible(False); pygame.event.set_grab(True); pygame.mouse.get_rel()")
    page.mouse.click(*centre(page))
    page.wait_for_function("document.pointerLockElement")
    run(page, "pygame.mouse.get_rel()")
    move = "dispatchEvent(new PointerEvent('pointermove', {pointerType: 'mouse', movementX: 3000}))"
    page.evaluate(move)
    run(page, "")
    assert run(page, "result = pygame.mouse.get_rel(), pygame.mouse.get_pos()[0]") == [[3000, 0], 319]
    run(page, "pygame.mouse.set_visible(True)")
    page.wait_for_function("!document.pointerLockElement")
    assert run(page, "result = pygame.event.get_grab()") is True


def test_one_warp_holds_until_the_real_cursor_moves(page):
    run(page, "pygame.mouse.set_pos((5, 6))")
    assert run(page, "result = pygame.mouse.get_pos()") == [5, 6]
    page.mouse.move(*centre(page))
    run(page, "")
    assert run(page, "result = pygame.mouse.get_pos()") == pytest.approx([160, 120], abs=1)


def test_tkinters_dialogs_appear_in_the_page(page):
    panel = page.locator("#question")
    order(page, "result = messagebox.askyesno('Again?', '<b>Play</b> once more?')")
    expect(panel).to_contain_text("<b>Play</b> once more?")
    expect(panel.get_by_role("textbox")).to_have_count(0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert answer(page) is False
    order(page, "result = simpledialog.askinteger('Level', 'Which?', initialvalue=1, maxvalue=9)")
    for typed in ("12", "7"):
        panel.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        if typed == "12":
            expect(panel).to_contain_text("Type a whole number, at most 9.")
    assert answer(page) == 7


@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["JSPI", "no JSPI"])
def test_urllib_makes_the_request_and_a_refusal_is_an_ordinary_error(visitor, scripts):
    page = visitor.open("obedient", wait="playing", scripts=scripts).page
    page.route("**/refused", lambda route: route.abort())
    page.route("**/echo", lambda route: route.fulfill(body=route.request.post_data_buffer))
    code = f"""
        def read(path, data=None):
            try:
                with urllib.request.urlopen({visitor.url!r} + path, data, timeout=50) as reply:
                    return reply.status, list(reply.read()) if data else json.load(reply)
            except urllib.error.URLError as error:
                return type(error).__name__
        result = read("scores.json"), read("echo", b"\\0\\xff"), read("absent"), read("refused")
    """
    assert run(page, code) == [[200, [300, 200]], [200, [0, 255]], "HTTPError", "URLError"]
    visitor.ignore_errors()


def test_a_shelf_lasts(page):
    run(page, "shelve.open('progress')['level'] = 3")
    page.reload()
    assert run(page, "result = dict(shelve.open('progress'))") == {"level": 3}


def test_a_loop_with_no_pace_runs_at_the_fps_of_game_toml_on_any_screen(visitor):
    game = Desktop(visitor.open("obedient", wait="playing", manual_clock=True).page)
    order(game.page, "each_frame = 'platform.window.counted = frames'")
    game.frames(10)
    for hertz in (60, 144):
        before = game.page.evaluate("counted")
        game.frames(hertz, hertz)
        assert game.page.evaluate("counted") - before == pytest.approx(30, abs=1)
    visitor.ignore_sound_warnings()


def test_deep_recursion_works_and_endless_recursion_raises(page):
    assert run(page, "import deep; deep.run(); result = 1") == 1


@pytest.mark.extended
def test_endless_recursion_does_not_kill_the_page_in_other_browsers(server, other_browser):
    game = OtherPage(other_browser, f"{server.url}obedient/").wait_for("playing")
    code = "try: maze.reveal(-1)\nexcept RecursionError: result = 1"
    game.evaluate(f"window.order = {json.dumps(code)}")
    game.until("window.answer === '[1]'")


RENDERED = """
import pygame
from pygame._sdl2 import Renderer, Texture, Window
renderer = Renderer(Window("Rendered", (64, 48)), accelerated=1, vsync=True)
square = pygame.Surface((8, 8))
square.fill("red")
texture = Texture.from_surface(renderer, square)
while True:
    pygame.event.get()
    renderer.draw_color = "blue"
    renderer.clear()
    texture.draw(dstrect=(0, 0, 32, 48))
    renderer.present()
"""


@pytest.mark.extended
def test_a_game_that_draws_with_a_renderer_plays_where_there_is_webgl(visitor, site, tmp_path):
    write_site(built(write_folder(tmp_path / "rendered", {"main.py": RENDERED})), site / "other")
    [poster] = (site / "other").rglob("poster*.png")
    colours = sorted(Image.open(poster).convert("RGB").getcolors())
    assert colours == [(32 * 48, (0, 0, 255)), (32 * 48, (255, 0, 0))]
    page = visitor.open("other", wait="playing").page
    assert page.evaluate("Boolean(document.createElement('canvas').getContext('webgl'))")
    across_the_edge = "[...canvas.getContext('2d').getImageData(31, 9, 2, 1).data]"
    assert page.evaluate(across_the_edge) == [255, 0, 0, 255, 0, 0, 255, 255]
