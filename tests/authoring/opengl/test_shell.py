"""A game with shaders has all that the page gives any other, and its faults are named."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.site.output import write_site
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.browser.harness import PHONE, GamePage, Visitor
from tests.browser.other_browsers import OtherPage
from tests.servers import serving

VERTEX = "#version 330\nin vec2 at;\nvoid main() { gl_Position = vec4(at, 0, 1); }\n"
FRAGMENT = "#version 330\nuniform vec3 tint;\nout vec4 colour;\nvoid main() { colour = vec4(tint * 1, 1); }\n"
GAME = """
import asyncio, atexit, pathlib
from array import array
import moderngl, pygame

async def main():
    pygame.display.set_mode((200, 100), pygame.OPENGL | pygame.DOUBLEBUF)
    gl = moderngl.create_context()
    program = gl.program(open("quad.vert").read(), open("tint.frag").read())
    quad = gl.vertex_array(program, gl.buffer(array("f", [-1, -1, 3, -1, -1, 3])), "at")
    save = pathlib.Path("tint.sav")
    tint = list(save.read_bytes()) if save.exists() else [1, 0, 0]
    atexit.register(lambda: save.write_bytes(bytes(tint)))
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            if event.type == pygame.MOUSEBUTTONDOWN and event.pos[0] > 150:
                tint[:] = 0, 1, 0
            if event.type == pygame.KEYDOWN and event.key == pygame.K_b:
                tint[:] = 0, 0, 1
        program["tint"] = tint
        quad.render()
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""
FILES = {"main.py": GAME, "quad.vert": VERTEX, "tint.frag": FRAGMENT}
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
NO_WEBGL = """
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
};
"""
READ_PIXEL = """() => {
  requestAnimationFrame(() => {
    const copy = document.createElement("canvas").getContext("2d");
    copy.drawImage(document.querySelector("#opengl"), 0, 0);
    window.pixel = [...copy.getImageData(9, 9, 1, 1).data].join();
  });
  return window.pixel === "255,0,0,255";
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    write_site(built(write_folder(tmp_path_factory.mktemp("games") / "tint", FILES)), out)
    with serving(out) as server:
        yield server


@pytest.fixture
def visitor(chromium, server):
    """The console is not checked, as the GL driver remarks there on each reading of pixels."""
    visitor = Visitor(chromium, server.url)
    yield visitor
    visitor.close()


def shows(page, colour):
    for _ in range(100):
        picture = Image.open(io.BytesIO(page.locator("#stage").screenshot())).convert("RGB")
        if picture.getpixel((picture.width // 2, picture.height // 2)) == colour:
            return True
    return False


@pytest.mark.extended
def test_it_takes_keys_and_touches_pauses_saves_and_plays_offline(visitor):
    page = visitor.open("tint", wait="playing", viewport=PHONE, touch=True, service_worker=True).page
    assert shows(page, RED)
    box = page.locator("#stage").bounding_box()
    assert page.locator("#opengl").bounding_box() == page.locator("#canvas").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * 0.9, box["y"] + box["height"] / 2)
    assert shows(page, GREEN)
    page.get_by_role("button", name="Pause").tap()
    page.get_by_role("button", name="Resume").tap()
    GamePage(page).wait_for("playing")
    page.keyboard.press("b")
    assert shows(page, BLUE)
    page.wait_for_selector("html[data-offline]", state="attached")
    page.context.set_offline(True)
    page.reload()
    GamePage(page).wait_for("playing")
    assert shows(page, BLUE)
    assert not [url for url in visitor.requests if "translator" in url]


@pytest.mark.extended
def test_a_lost_context_is_said_and_costs_no_save(visitor):
    page = visitor.open("tint", wait="playing").page
    page.keyboard.press("b")
    assert shows(page, BLUE)
    page.locator("#opengl").evaluate(
        "it => it.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    )
    expect(page.locator("#cause")).to_contain_text("taken the graphics away")
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()
    GamePage(page).wait_for("playing")
    assert shows(page, BLUE)


@pytest.mark.extended
def test_a_browser_without_webgl_2_is_told_so(visitor):
    page = visitor.open("tint", wait=None, scripts=[NO_WEBGL]).page
    expect(page.locator("#cause")).to_contain_text("needs WebGL 2")


@pytest.mark.extended
def test_other_browsers_draw_it_or_say_that_they_lack_webgl_2(other_browser, server):
    page = OtherPage(other_browser, server.url)
    if page.evaluate("Boolean(document.createElement('canvas').getContext('webgl2'))"):
        assert page.wait_for("playing").until(READ_PIXEL)
    else:
        assert page.until("document.querySelector('#cause').textContent.includes('needs WebGL 2')")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"tint.frag": FRAGMENT.replace("tint * 1", "tnit")}, r"tint\.frag\", line 4.*tnit"),
        (
            {
                "main.py": GAME.replace(
                    'open("quad.vert").read()', f'"""\n{VERTEX}"""'.replace("at, 0", "ta, 0")
                )
            },
            r"main\.py\", line 11.*'ta'",
        ),
    ],
)
def test_a_shaders_error_has_the_authors_file_and_line(tmp_path, files, place):
    with pytest.raises(UserError, match=place):
        built(write_folder(tmp_path / "tint", FILES | files))


@pytest.mark.parametrize("call", ["compute_shader(code)", "program(code, geometry_shader=code)"])
def test_a_stage_that_webgl_lacks_is_named_and_stops_no_game_that_never_uses_it(tmp_path, call):
    code = f"def unused(gl, code):\n    gl.{call}\n{SMALLEST_GAME}"
    [note] = build_site(find_games(write_folder(tmp_path / "old", {"main.py": code}))).findings
    assert "main.py, line 2: a browser has only vertex and fragment shaders" in note.text


def test_the_fixed_pipeline_is_refused_at_its_line(tmp_path):
    code = f"from OpenGL.GL import *\nglBegin(GL_QUADS)\n{SMALLEST_GAME}"
    with pytest.raises(UserError, match=r"line 2: .*no glBegin"):
        built(write_folder(tmp_path / "old", {"main.py": code}))


def test_a_game_with_no_opengl_gets_none_of_it(tmp_path):
    site = built(write_folder(tmp_path / "flat", {"main.py": SMALLEST_GAME}))
    assert [path for path in site if "opengl" in path or "translator" in path] == []
