"""`build --archive` against itch.io's rules, and on a server that behaves as its documentation says."""

import re
import zipfile
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bgc_build.cli import main
from bgc_build.support.server import PagesHandler
from tests.browser.harness import GamePage, Visitor
from tests.servers import serving

PREFIX = "/html/12345/"


class ItchHandler(PagesHandler):
    """It refuses folders, and has the browser decompress whatever is gzipped."""

    def do_GET(self):
        file = self.server.find(urlsplit(self.path).path)
        if not file or not file.is_file():
            self.answer(HTTPStatus.FORBIDDEN)
        elif file.suffix == ".gz":
            self.answer(HTTPStatus.OK, file.read_bytes(), Content_Encoding="gzip")
        else:
            self.send_file(file)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("itch")
    assert main(["build", "--out", str(folder / "dist"), "--archive", str(folder / "site.zip")]) == 0
    with zipfile.ZipFile(folder / "site.zip") as archive:
        yield archive


@pytest.mark.extended
def test_the_zip_is_within_the_limits_and_every_path_is_relative(archive):
    names = archive.namelist()
    assert "index.html" in names
    assert len(names) < 1000
    assert max(map(len, names)) <= 240
    assert sum(member.file_size for member in archive.infolist()) < 200_000_000
    pages = [archive.read(name).decode() for name in names if name.endswith((".html", ".webmanifest"))]
    paths = re.findall(r'(?:href=|src=|"url": ?|"src": ?)"([^"]*)"', "".join(pages))
    assert len(paths) > 50
    assert [path for path in paths if re.match("/|https?:", path)] == []


@contextmanager
def on_itch(archive, folder, chromium):
    """Gives the store's page, and its frame that holds the zip's index.html."""
    archive.extractall(folder)
    (folder / "store.html").write_text(
        '<link rel="icon" href="data:,">'
        '<iframe name="game" src="index.html" width="960" height="720"></iframe>'
    )
    with serving(folder, PREFIX, handler=ItchHandler) as server:
        visitor = Visitor(chromium, server.url)
        try:
            page = visitor.new_page(service_worker=True)
            page.goto(server.url + "store.html")
            yield page, page.frame("game")
        finally:
            visitor.close()
    assert visitor.complaints == []
    assert all(url.startswith(server.url) for url in visitor.requests if url.startswith("http"))


@pytest.mark.extended
def test_it_plays_in_a_frame_on_a_host_that_refuses_folders(archive, tmp_path, chromium):
    with on_itch(archive, tmp_path, chromium) as (page, frame):
        frame.get_by_role("link", name="Play Mr. Do!").click()
        GamePage(page, frame).wait_for("menu").start()
        for link, heading in [
            ("Back to Home", "Browser Game Collection"),
            ("Notices", "Notices"),
            ("Back to Home", "Browser Game Collection"),
            ("Daily run of Mr. Do!", "Mr. Do!"),
        ]:
            frame.wait_for_load_state()
            frame.get_by_role("link", name=link).click()
            expect(frame.get_by_role("heading", level=1)).to_have_text(heading)
        expect(frame.get_by_role("button", name="Daily Run")).to_be_visible()


@pytest.mark.extended
def test_a_single_game_is_the_top_page_and_its_zip_is_not_packed_into_the_next(
    tmp_path, monkeypatch, chromium
):
    assert main(["new", "pond", "--games", str(tmp_path)]) == 0
    monkeypatch.chdir(tmp_path / "pond")
    zips = []
    for _ in range(2):
        assert main(["build", "--games", ".", "--archive", "site.zip"]) == 0
        zips.append(Path("site.zip").read_bytes())
    assert zips[0] == zips[1]
    with (
        zipfile.ZipFile("site.zip") as archive,
        on_itch(archive, tmp_path / "www", chromium) as (page, frame),
    ):
        GamePage(page, frame).wait_for("menu").start()
        assert frame.url.endswith(f"{PREFIX}index.html")
        expect(frame.get_by_role("link", name="Back to Home")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "cause"), [("main.py", "does not end in .zip"), ("art.zip", "not written by")]
)
def test_the_archive_replaces_nothing_of_the_authors(tmp_path, capsys, name, cause):
    with zipfile.ZipFile(tmp_path / name, "w") as own:
        own.writestr("hero.png", "mine")
    before = (tmp_path / name).read_bytes()
    assert main(["build", "--out", str(tmp_path / "dist"), "--archive", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == before
