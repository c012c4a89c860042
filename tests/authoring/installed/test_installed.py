"""One long test for each way to install, as an installation is too slow to make twice."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from tests.browser.harness import GAMES, Visitor
from tests.servers import serving

pytestmark = pytest.mark.extended

PLAIN_GAME = """
import asyncio
import pygame

async def main():
    screen = pygame.display.set_mode((64, 64))
    while True:
        screen.fill("red")
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""


@contextmanager
def bgc_serve(installation, folder):
    command = [installation.bgc, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def games_at(url):
    with urlopen(url) as home:
        return re.findall(r'class="button" href="([^"/]+)/', home.read().decode())


def test_serve_new_and_build_work_and_write_nothing_into_the_installation(installation, tmp_path, chromium):
    before = installation.files()
    elsewhere, project = tmp_path / "elsewhere", tmp_path / "mes jeux é"
    elsewhere.mkdir()
    project.mkdir()

    assert re.fullmatch(r"bgc [\d.]+\n", installation.run("--version", cwd=elsewhere))
    with bgc_serve(installation, elsewhere) as url:
        assert set(games_at(url)) >= set(GAMES)

    advice = installation.run("new", "deep-dive", cwd=project)
    assert "bgc dev deep-dive" in advice
    assert "set BGC_SOURCE" in advice
    assert "${{ vars.BGC_SOURCE }}" in (project / ".github/workflows/pages.yml").read_text()
    installation.run("new", "second", cwd=project)
    with bgc_serve(installation, project) as url:
        assert games_at(url) == ["deep-dive", "second"]

    (project / "plain").mkdir()
    (project / "plain/main.py").write_text(PLAIN_GAME)
    installation.run("build", "--games", project, "--out", "site", cwd=elsewhere)
    shutil.unpack_archive(shutil.make_archive(tmp_path / "site", "zip", elsewhere / "site"), tmp_path / "www")
    with serving(tmp_path / "www") as server:
        visitor = Visitor(chromium, server.url)
        try:
            assert games_at(server.url) == ["deep-dive", "plain", "second"]
            visitor.open("deep-dive").start()
        finally:
            visitor.close()
    assert visitor.complaints == []
    assert installation.files() == before
