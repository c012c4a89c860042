"""`bgc dev`, as an author uses it: a terminal, a browser, and files being saved."""

import os
import queue
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from bgc_build.cli import main
from bgc_build.kinds import PLAIN_KIND
from bgc_build.project.catalog import ENGINE
from bgc_build.site.output import write_site
from bgc_build.support.server import PagesHandler
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.browser.harness import GamePage, Visitor
from tests.servers import serving

# Any connection that the server opens, and any name that it looks up, ends it.
WITHOUT_NETWORK = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
OUTWARD = "socket.connect", "socket.getaddrinfo", "urllib.Request"
sys.addaudithook(lambda event, _: event in OUTWARD and os._exit(9))
from bgc_build.cli import main
sys.exit(main())
"""


class Terminal:
    def __init__(self, folder, port):
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-c",
                WITHOUT_NETWORK,
                "dev",
                folder.name,
                "--games",
                folder,
                "--port",
                str(port),
            ],
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join([str(ENGINE.parent), str(PLAIN_KIND.library.parent)])},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self._lines.put, self.process.stdout)), daemon=True).start()

    def shows(self, text):
        while text not in (line := self._lines.get(timeout=300)):
            print(line, end="")
        return line


@pytest.fixture
def dev():
    started = []

    def dev(folder, port=0):
        started.append(terminal := Terminal(folder, port))
        terminal.url = re.search(r"http://127\.0\.0\.1:\d+/", terminal.shows("Serving HTTP"))[0]
        return terminal

    yield dev
    for terminal in started:
        terminal.process.terminate()
        terminal.process.wait(60)


@pytest.fixture
def author(chromium):
    visitor = Visitor(chromium, "")
    yield visitor
    visitor.close()
    assert all(url.startswith("http://127.0.0.1:") for url in visitor.requests if url.startswith("http"))


def test_a_plain_game_is_edited_broken_and_mended_without_touching_the_browser(tmp_path, dev, author):
    folder = write_folder(tmp_path / "mon jeu é", {"main.py": "print('first <run>')\n" + SMALLEST_GAME})
    terminal = dev(folder)
    page = author.new_page(service_worker=True)
    with page.expect_console_message(lambda line: line.text == "first <run>"):
        page.goto(f"{terminal.url}?seed=1")
    game = GamePage(page).wait_for("playing")
    assert page.url == f"{terminal.url}mon-jeu-e/?seed=1"
    terminal.shows("first <run>")

    write_folder(
        folder, {"main.py": "import os\nprint(sorted(os.listdir('art')))\n" + SMALLEST_GAME, "art/a": b""}
    )
    terminal.shows("['a']")
    write_folder(folder, {"art/new": b""})
    terminal.shows("['a', 'new']")

    write_folder(folder, {"rules.py": "# <b>\ndef move(:\n", "main.py": "import rules\nrules.move()"})
    terminal.shows(f"{folder / 'rules.py'}, line 2: SyntaxError")
    expect(page.get_by_role("alert")).to_contain_text(f"{folder / 'rules.py'}, line 2: SyntaxError")

    write_folder(folder, {"rules.py": "# a comment\n\ndef move():\n    raise ValueError('<b>no</b>')"})
    place = f'File "{folder / "rules.py"}", line 4, in move'
    terminal.shows(place)
    terminal.shows("ValueError: <b>no</b>")
    expect(page.locator("#traceback")).to_contain_text([place])
    expect(page.get_by_text("ValueError: <b>no</b>")).to_be_visible()

    write_folder(folder, {"game.toml": 'titel = "New"'})
    terminal.shows('Did you mean "title"?')
    write_folder(folder, {"game.toml": 'id = "new"\ntitle = "New"', "main.py": SMALLEST_GAME})
    expect(page.get_by_role("heading", level=1)).to_have_text("New")
    game.wait_for("playing")
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None

    # Windows cannot send Ctrl+C to a single process.
    if os.name != "nt":
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(60) == 0
    assert sorted(path.name for path in folder.iterdir()) == ["art", "game.toml", "main.py", "rules.py"]


@pytest.mark.extended
def test_an_engine_game_starts_broken_then_fails_in_play_at_the_authors_line(tmp_path, dev, author):
    folder = shutil.copytree(ENGINE.parent / "whack_a_mole", tmp_path / "mine")
    source = (folder / "main.py").read_text()
    (folder / "main.py").write_text(f"{source}\nnonsense")
    terminal = dev(folder)
    page = author.new_page()
    page.goto(f"{terminal.url}?seed=5")
    expect(page.get_by_role("alert")).to_contain_text("NameError: name 'nonsense'")

    trap = "import sys\nif sys.platform == 'emscripten':\n"
    trap += "    real = GAME.new_run\n    GAME.new_run = lambda it: 1 / 0 if it.seed == 5 else real(it)\n"
    (folder / "main.py").write_text(source + trap)
    GamePage(page).wait_for("menu").button("Start Game").click()
    terminal.shows(f'File "{ENGINE}')
    place = f'File "{folder / "main.py"}", line {len(source.splitlines()) + 4}'
    terminal.shows(place)
    expect(page.locator("#traceback")).to_contain_text(place)


@pytest.mark.slow
def test_it_is_pygbags_server_and_serves_only_its_own_files_and_page(tmp_path, dev):
    terminal = dev(write_folder(tmp_path / "game", {"main.py": SMALLEST_GAME}))
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(terminal.url) as answer:
        assert answer.headers["cross-origin-embedder-policy"] == "require-corp"
    report = urllib.request.Request(f"{terminal.url}.dev/report", b"", {"Origin": "http://localhost:1"})
    for request, status in [(f"{terminal.url}sw.js", 404), (f"{terminal.url}main.py", 404), (report, 403)]:
        with pytest.raises(urllib.error.HTTPError, match=str(status)):
            opener.open(request)


@pytest.mark.extended
def test_it_takes_over_a_port_from_serve_and_its_service_worker(tmp_path, dev, author):
    folder = write_folder(tmp_path / "game", {"main.py": SMALLEST_GAME})
    write_site(built(folder), tmp_path / "dist")
    page = author.new_page(service_worker=True)
    # A connection that was kept alive would outlast this server, as it does not outlast a process.
    closing = type("Closing", (PagesHandler,), {"protocol_version": "HTTP/1.0"})
    with serving(tmp_path / "dist", prefix="/", handler=closing) as server:
        page.goto(server.url)
        page.wait_for_selector("html[data-offline]", state="attached")
    page.goto("about:blank")
    terminal = dev(write_folder(folder, {"main.py": "print('edited')\n" + SMALLEST_GAME}), server.server_port)
    page.goto(f"{terminal.url}game/")
    terminal.shows("edited")
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None


def test_a_port_in_use_or_a_mistyped_name_gets_one_message(tmp_path, capsys):
    games = ["--games", str(write_folder(tmp_path / "snake", {"main.py": SMALLEST_GAME}))]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["dev", "snake", *games, "--port", str(port)]) == 1
    assert (
        capsys.readouterr().err
        == f"error: Port {port} is in use. Choose another, such as --port {port + 1}.\n"
    )
    assert main(["dev", "snak", *games]) == 1
    assert capsys.readouterr().err == 'error: There is no game called "snak". Did you mean "snake"?\n'
