"""From the starter to a published game, in all three engines."""

import base64
import io
import os
import subprocess
import sys
import wave
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from bgc_build.project.catalog import find_games
from tests.authoring.plain.folders import built
from tests.authoring.studio.page import Studio, middle_colour
from tests.browser.harness import GAMES, GamePage
from tests.browser.other_browsers import OtherPage
from tests.browser.test_accessibility import audit
from tests.servers import serving

GREEN = (0, 200, 0)
USE_MEDIA = 'print(pygame.image.load("hero.png").size, round(pygame.Sound("beep.wav").get_length(), 1))'
KEPT_FILES = """async () => {
  const names = await caches.keys();
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => url);
}"""
HEARD = "(7, 5) 0.5"


def media():
    Image.new("RGB", (7, 5), "red").save(picture := io.BytesIO(), "PNG")
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(200)) * 20)
    return {"hero.png": picture.getvalue(), "beep.wav": sound.getvalue()}


def replace_line(studio, old, new):
    studio.page.locator(".cm-line", has_text=old).click()
    for key in "End", "Shift+Home":
        studio.page.keyboard.press(key)
    studio.page.keyboard.insert_text(new)


def test_a_beginner_changes_breaks_mends_shares_and_publishes_the_starter(studio, visitor, tmp_path):
    page = studio.page
    replace_line(studio, "SKY = ", f"SKY = {GREEN}")
    replace_line(studio, "score = 0", "score = nothing")
    page.keyboard.press("Control+Enter")
    expect(studio.console).to_contain_text("""File "main.py", line 21, in main""")
    expect(studio.console).to_contain_text("NameError: name 'nothing' is not defined")
    expect(page.locator(".cm-lintRange-error")).to_have_text("score = nothing")

    replace_line(studio, "score = nothing", f"score = 0; {USE_MEDIA}")
    studio.add(media())
    expect(studio.files()).to_have_text(["main.py", "beep.wav", "hero.png"])
    studio.saved()
    studio.reload()
    studio.run()
    expect(studio.console).to_contain_text(HEARD)
    assert middle_colour(studio.game.locator("#canvas")) == GREEN

    link = studio.link()
    assert page.evaluate("navigator.clipboard.readText()") == link
    friend = Studio(visitor.new_page(), link)
    expect(friend.news).to_contain_text("Nothing in it runs until you press Run")
    friend.run()
    expect(friend.console).to_contain_text(HEARD)
    friend.page.close()

    studio.download("Download Site").extractall(tmp_path)
    with serving(tmp_path, prefix="/html/123/") as elsewhere:
        published = visitor.new_page(service_worker=True)
        published.goto(f"{elsewhere.url}index.html")
        GamePage(published).wait_for("playing")
        assert published.title() == "Star Catcher"
        assert middle_colour(published.locator("#canvas")) == GREEN
        published.close()


IN_OTHER_BROWSERS = """([name, value]) => {
  const code = document.querySelector(".cm-content");
  const steps = {
    replace([old, text]) {
      code.focus();
      getSelection().selectAllChildren([...code.children].find((line) => line.textContent.includes(old)));
      document.execCommand("insertText", false, text);
    },
    drop(files) {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))], name));
      }
      const input = Object.assign(document.querySelector("#add-files"), { files: dataTransfer.files });
      input.dispatchEvent(new Event("change"));
    },
    // These drivers cannot fetch a download, so the page reads it back.
    catchDownload() {
      HTMLAnchorElement.prototype.click = async function () {
        const reader = Object.assign(new FileReader(), { onload: () => (window.downloaded = reader.result) });
        reader.readAsDataURL(await (await fetch(this.href)).blob());
      };
    },
  };
  steps[name](value);
}"""


@pytest.mark.extended
def test_the_same_in_other_browsers(other_browser, server, tmp_path):
    def text(selector, words):
        return f"document.querySelector('{selector}').textContent.includes({words!r})"

    def open_studio(url):
        page = OtherPage(other_browser, url)
        page.until("document.documentElement.dataset.state === 'ready'")
        return page

    page = open_studio(f"{server.url}studio/")
    page.evaluate(IN_OTHER_BROWSERS, ["replace", ["score = 0", "    score = nothing"]])
    page.click("#run")
    page.until(text("#console", "NameError: name 'nothing'"))
    page.until("document.querySelector('.cm-lintRange-error')")
    page.evaluate(IN_OTHER_BROWSERS, ["replace", ["score = nothing", f"    score = 0; {USE_MEDIA}"]])
    files = [[name, base64.b64encode(data).decode()] for name, data in media().items()]
    page.evaluate(IN_OTHER_BROWSERS, ["drop", files])
    page.until(f"{text('#files', 'beep.wav')} && {text('#saved', 'Saved')}")

    page = open_studio(f"{server.url}studio/?again")
    page.click("#share")
    page = open_studio(page.until("document.querySelector('#news input').value"))
    assert page.evaluate("document.querySelector('#name').value") == "Star Catcher 2"
    page.click("#run")
    page.until(f"{text('#console', HEARD)} && {text('#progress', 'Playing')}")
    page.click("#stop")
    page.evaluate(IN_OTHER_BROWSERS, ["catchDownload", 0])
    page.click("#download-site")
    zipfile.ZipFile(
        io.BytesIO(base64.b64decode(page.until("window.downloaded").partition(",")[2]))
    ).extractall(tmp_path)
    with serving(tmp_path) as elsewhere:
        OtherPage(other_browser, elsewhere.url).wait_for("playing")


def runs_on_a_desktop(folder):
    """Runs `python main.py`, with nothing of BGC's to import, and closes its window after a few frames."""
    (folder.parent / "sitecustomize.py").write_text(
        "import sys, pygame\n"
        "sys.path[:] = [it for it in sys.path if not it.endswith(('games', 'web'))]\n"
        "get, frames = pygame.event.get, []\n"
        "def soon_quit(*kinds):\n"
        "    frames.append(print('playing'))\n"
        "    return [pygame.Event(pygame.QUIT)] if len(frames) > 5 else get(*kinds)\n"
        "pygame.event.get = soon_quit\n"
    )
    env = os.environ | {"PYTHONPATH": str(folder.parent)}
    done = subprocess.run(
        [sys.executable, "main.py"], cwd=folder, env=env, capture_output=True, text=True, timeout=60
    )
    return (done.returncode, done.stderr, "playing" in done.stdout) == (0, "", True) or pytest.fail(
        done.stderr
    )


@pytest.mark.extended
@pytest.mark.parametrize("name", ["Star Catcher", "Jumper", "Paint", "Empty Window"])
def test_each_starter_plays_and_its_source_runs_on_a_desktop_and_builds(studio, name, tmp_path):
    studio.press("Projects")
    studio.page.locator("#starters").get_by_role("button", name=name).click()
    expect(studio.page.get_by_role("dialog")).to_be_hidden()
    studio.run()
    studio.download("Download Source").extractall(tmp_path / "mine")
    assert runs_on_a_desktop(tmp_path / "mine")
    [game] = find_games(tmp_path / "mine")
    assert f"{game.id}/index.html" in built(tmp_path / "mine")
    assert f"{game.id}/index.html" in studio.download("Download Site").namelist()


@pytest.mark.extended
@pytest.mark.parametrize("game", GAMES)
def test_our_games_can_be_remixed_and_taken_away(visitor, game, tmp_path):
    page = visitor.open(game).page
    studio = Studio(page, page.get_by_role("link", name="Remix").evaluate("link => link.href"))
    studio.run()
    studio.game.get_by_role("button", name="Start Game").click()
    expect(studio.game.locator("html")).to_have_attribute("data-state", "playing")
    studio.press("Stop")
    studio.download("Download Source").extractall(tmp_path / "mine")
    assert runs_on_a_desktop(tmp_path / "mine")
    assert find_games(tmp_path / "mine")[0].id != game
    assert "index.html" in built(tmp_path / "mine")
    studio.download("Download Site").extractall(tmp_path / "site")
    with serving(tmp_path / "site") as elsewhere:
        page.goto(elsewhere.url)
        GamePage(page).wait_for("menu").start()
        visitor.close()


@pytest.mark.extended
def test_the_editor_indents_completes_searches_and_undoes(studio):
    keyboard = studio.page.keyboard
    studio.write("if True:")
    keyboard.press("Enter")
    keyboard.type("pygame.draw.cir")
    expect(studio.page.get_by_role("option", name="circle(surface").first).to_be_visible()
    assert studio.code.inner_text().splitlines() == ["if True:", "    pygame.draw.cir"]
    for key in ("Escape", *["Control+z"] * 20):
        keyboard.press(key)
    expect(studio.code).to_contain_text("Catch the falling stars")
    keyboard.press("Control+f")
    keyboard.type("SKY")
    expect(studio.page.locator(".cm-searchMatch").first).to_have_text("SKY")
    for key in "Escape", "Escape", "Tab":
        keyboard.press(key)
    expect(studio.page.get_by_role("button", name="Run")).to_be_focused()


@pytest.mark.extended
@pytest.mark.parametrize("viewport", [(1280, 800), (768, 1024)])
def test_axe_finds_nothing_and_nothing_is_wider_than_the_screen(visitor, viewport):
    studio = Studio(visitor.new_page(viewport=viewport, touch=viewport[0] < 800), f"{visitor.url}studio/")
    audit(studio.page)
    assert studio.page.evaluate("document.documentElement.scrollWidth") == viewport[0]
    studio.press("Projects")
    audit(studio.page)


@pytest.mark.extended
def test_a_visitor_who_never_opens_it_downloads_none_of_it(visitor):
    page = visitor.new_page(service_worker=True)
    page.goto(visitor.url)
    page.get_by_role("link", name="Play Mr. Do!").click()
    page.wait_for_selector("html[data-offline]", state="attached")
    kept = page.evaluate(KEPT_FILES)
    assert any("/mr-do/game." in url for url in kept)
    asked = [*visitor.requests, *kept]
    assert [
        it for it in asked if any(part in it for part in ("studio", "builder", "source.", "runner"))
    ] == []
