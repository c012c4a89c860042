"""No work is lost, and no stranger's code reaches any."""

import base64
import json
import random
import re

import pytest
from playwright.sync_api import expect

from bgc_build.studio.remix import MAX_BYTES
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder
from tests.authoring.plain.samples import png
from tests.authoring.saves.games import ASYNC_LOOP, PUPPET
from tests.authoring.saves.tabs import Tab
from tests.authoring.saves.test_leaving_early import (
    IS_WAITING,
    NO_BLOCKING_REQUESTS,
    SLOW_LINE,
    saved_by_closing,
)
from tests.authoring.studio.page import Studio, zipped
from tests.browser.harness import RELEASED
from tests.servers import serving

pytestmark = pytest.mark.extended
REFUSE_WRITES = """() => {
  window.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
}"""
NEVER_COMMIT = "IDBDatabase.prototype.transaction = () => { throw new Error() }; 0"
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"
PRYING = """
import js
def attempt(name, code):
    try:
        print(name, "gave", js.eval(code))
    except Exception:
        print(name, "refused")
attempt("page", "parent.document.title")
attempt("records", "parent.localStorage.length")
attempt("projects", "indexedDB.open('bgc studio')")
attempt("cache", "caches.keys()")
attempt("cookies", "document.cookie")
attempt("leaving", "top.location.href = 'about:blank'")
attempt("own", "[localStorage.getItem('bgc_mr-do_highscore'), origin].join()")
js.localStorage.setItem("bgc_mr-do_highscore", "1")
"""


def link_to(url, data):
    return f"{url}studio/#project={base64.urlsafe_b64encode(data).decode().rstrip('=')}"


def project_names(studio):
    studio.press("Projects")
    expect(studio.page.get_by_role("dialog")).to_be_visible()
    names = studio.page.locator("#project-list li > :first-child").all_inner_texts()
    studio.press("Close")
    return names


def test_text_that_the_database_never_got_is_there_after_a_crash(studio, visitor):
    studio.saved()
    studio.page.evaluate(NEVER_COMMIT)
    studio.write("typed = 'last'")
    expect(Studio(studio.page.context.new_page(), f"{visitor.url}studio/").code).to_have_text(
        "typed = 'last'"
    )


def test_two_tabs_follow_each_other(studio, visitor):
    studio.saved()
    other = Studio(studio.page.context.new_page(), f"{visitor.url}studio/")
    studio.write("first = 1")
    expect(other.code).to_have_text("first = 1")
    other.write("second = 2")
    expect(studio.code).to_have_text("second = 2")
    expect(studio.files()).to_have_text(["main.py"])


def test_two_tabs_that_change_one_file_unawares_keep_both_texts(visitor):
    one = Studio(visitor.new_page(scripts=[DEAF]), f"{visitor.url}studio/")
    one.saved()
    other = Studio(one.page.context.new_page(), f"{visitor.url}studio/")
    one.write("first = 1")
    one.saved()
    other.write("second = 2")
    expect(other.news).to_contain_text("kept as main (other tab).py")
    source = other.download("Download Source")
    assert (source.read("main.py"), source.read("main (other tab).py")) == (b"second = 2", b"first = 1")


def test_a_full_store_is_said_at_once_with_a_download_and_saving_resumes(studio):
    studio.saved()
    studio.page.evaluate(REFUSE_WRITES)
    studio.write("precious = 1")
    expect(studio.page.get_by_role("alert")).to_contain_text("not being saved")
    assert studio.download("Download a copy").read("main.py") == b"precious = 1"
    studio.page.evaluate("IDBObjectStore.prototype.put = put; 0")
    studio.saved()


def test_projects_and_files_are_renamed_deleted_and_brought_back(studio):
    page = studio.page
    studio.write("mine = 1")
    page.get_by_role("textbox", name="Project name").fill("<i>Étoile</i>")
    studio.press("Rename file")
    page.get_by_role("textbox", name="File name").fill("game.py")
    page.keyboard.press("Enter")
    expect(studio.files()).to_have_text(["game.py"])
    studio.press("Delete file")
    studio.press("Undo")
    studio.add({"game.py": b"theirs = 2"})
    expect(studio.files()).to_have_text(["game (old).py", "game.py"])
    studio.press("Projects")
    studio.press("Delete: <i>Étoile</i>")
    expect(studio.code).to_contain_text("falling stars")
    studio.reload()
    studio.press("Projects")
    studio.press("Undo: <i>Étoile</i>")
    studio.press("<i>Étoile</i>")
    expect(studio.code).to_have_text("mine = 1")


def test_a_link_or_a_remix_is_a_new_project_once(studio, visitor):
    studio.write("mine = 1")
    link = studio.link()
    studio.write("mine = 2")
    studio.page.goto(link)
    expect(studio.code).to_have_text("mine = 1")
    studio = Studio(studio.page, f"{visitor.url}studio/?remix=mr-do")
    studio.saved()
    studio.reload()
    assert project_names(studio) == ["Mr. Do! Remix", "Star Catcher 2", "Star Catcher"]
    studio.press("Projects")
    studio.press("Star Catcher")
    expect(studio.code).to_have_text("mine = 2")


def test_a_folder_or_a_zip_is_a_project_without_its_clutter(studio, tmp_path):
    clutter = {".git/config": "", "env/pyvenv.cfg": "", "env/lib/a.py": "", "art/Thumbs.db": ""}
    files = {"main.py": "\ufeff" + SMALLEST_GAME.replace("\n", "\r\n"), "art/é.txt": "a", **clutter}
    studio.page.locator("#open-folder").set_input_files(write_folder(tmp_path / "My Rocks", files))
    expect(studio.page.locator("#name")).to_have_value("My Rocks")
    expect(studio.files()).to_have_text(["main.py", "art/é.txt"])
    studio.add({"rocks.zip": zipped({f"rocks-main\\{name}": text for name, text in files.items()})})
    expect(studio.page.locator("#name")).to_have_value("rocks-main")
    expect(studio.files()).to_have_text(["main.py", "art/é.txt"])
    studio.run()


def test_a_project_too_large_for_a_link_is_offered_as_a_download(studio):
    studio.add({"noise.bin": random.Random(1).randbytes(800_000)})
    expect(studio.files()).to_have_count(2)
    studio.press("Share")
    expect(studio.news).to_contain_text("too large for a link")
    assert "noise.bin" in studio.download("Download a copy").namelist()


def test_a_damaged_or_oversized_link_is_refused_and_makes_no_project(studio, visitor):
    whole, bomb = zipped({"main.py": SMALLEST_GAME}), zipped({"main.py": bytes(MAX_BYTES + 1)})
    understated = bomb.replace((MAX_BYTES + 1).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    for data, message in (
        (whole[:-30], "damaged or cut short"),
        (bomb, "too much for a project"),
        (whole[:60] + bytes([whole[60] ^ 1]) + whole[61:], "damaged or cut short"),
        (zipped({"../main.py": ""}), "cannot have a file called|damaged"),
        (understated, "damaged or cut short"),
    ):
        studio.page.goto(link_to(visitor.url, data))
        expect(studio.news).to_contain_text(re.compile(message))
        studio.press("OK")
    assert project_names(studio) == ["Star Catcher"]


@pytest.mark.parametrize("kind", ["", "import bgc_engine"], ids=["plain", "engine"])
def test_shared_code_waits_for_a_click_and_reaches_no_record_project_or_page(visitor, kind):
    page = visitor.new_page()
    page.goto(visitor.url)
    page.evaluate("values => Object.assign(localStorage, values) && 0", RELEASED)
    heard = []
    page.on("console", lambda line: heard.append(line.text))
    studio = Studio(page, link_to(visitor.url, zipped({"main.py": f"{kind}\n{PRYING}\n{SMALLEST_GAME}"})))
    expect(page.locator("#frames iframe")).to_have_count(2)
    studio.press("Download Site")
    expect(studio.news).to_contain_text("Press Run first")
    assert not [line for line in heard if "refused" in line]
    studio.press("Run")
    expect(page.locator("#progress")).not_to_have_text("Starting ...")
    # An engine game is first imported by the frame that builds it, which prints to the browser's console.
    if not kind:
        expect(studio.console).to_contain_text("own gave ,null")
    said = " ".join([*heard, studio.console.inner_text()])
    for name in "page", "records", "projects", "cache", "cookies", "leaving":
        assert f"{name} refused" in said
    assert json.loads(page.evaluate("JSON.stringify(localStorage)")) == RELEASED
    visitor.ignore_errors()


def test_a_downloaded_site_waits_for_all_that_saving_may_need(studio, visitor, tmp_path):
    studio.write(PUPPET.replace("art/dot.png", "dot.png") + ASYNC_LOOP)
    studio.add({"dot.png": png("lime")})
    expect(studio.files()).to_have_count(2)
    studio.download("Download Site").extractall(tmp_path)
    [game] = [bundle.parent.name for bundle in tmp_path.glob("*/game.*.tar.gz")]
    with serving(tmp_path) as elsewhere:
        page = visitor.new_page(scripts=[SLOW_LINE % "runtime", NO_BLOCKING_REQUESTS])
        tab = Tab(page, elsewhere.url).play(game)
        page.keyboard.press("a")
        tab.order("def on_quit(): write('save', str(__import__('cmath').sqrt(-4)))")
        tab.until(IS_WAITING)
        tab.evaluate("openLine()")
        tab.until("window.answer")
        assert saved_by_closing(tab, game) == "2j"
        visitor.close()
