"""What cannot work is named at build time, with its file, line and remedy. What can work is not refused."""

import pytest

from bgc_build.checks import check_code
from bgc_build.cli import main
from bgc_build.packages import Packages
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.project.manifest import read_game
from bgc_build.project.source import read_source
from bgc_build.runtime import prepare_runtime
from bgc_build.support.errors import UserError
from bgc_build.support.findings import BuildStopped
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder

EVENTS = "for event in pygame.event.get():"


@pytest.fixture(scope="module")
def runtime():
    return prepare_runtime()


@pytest.fixture
def check(tmp_path, runtime):
    """Checks a working game with `code` in a module that it imports, and gives the notes."""

    def check(code, files=()):
        write_folder(tmp_path, {"main.py": f"import part\n{SMALLEST_GAME}", "part.py": code, **dict(files)})
        findings = check_code(read_source(read_game(tmp_path)), Packages(), runtime)
        if any(finding.is_error for finding in findings):
            raise BuildStopped(findings)
        return [finding.text for finding in findings]

    return check


@pytest.mark.parametrize(
    "code",
    [
        f"def menu(once):\n while True:\n  {EVENTS} pass\n  if once: return\nmenu(True)",
        f"class App:\n def run(self):\n  while True:\n   {EVENTS} pass\nasyncio.run(App().run_in_browser())",
        "self.surfarray = []",
        "if __name__ == '__main__': import numpy",
        "try: import numpy\nexcept ImportError: numpy = None",
        "try: import ujson as json\nexcept ImportError: import json",
        "try: import tool\nexcept ImportError: pass",
        "with contextlib.suppress(ImportError): import numpy",
        "if sys.platform != 'emscripten': import curses",
        "if sys.platform in ('emscripten', 'wasi'): import js\nelse: import requests",
        "if sys.platform.startswith('win') and debug: import winreg",
        "from settings import WEB\nif not WEB: import requests",
        "def save():\n if platform.system() == 'Emscripten': return\n import appdirs\nsave()",
        "from settings import SANDBOXED\nif not SANDBOXED: import requests",
        "def hosted(): return hasattr(sys, '_emscripten_info')\nif not hosted(): import requests",
        "IS_BROWSER = True\nif not IS_BROWSER: import requests",
        "if TYPE_CHECKING: from numpy import ndarray",
        "import os.path, decimal, zipfile, xml.etree.ElementTree, pygame.gfxdraw, pygame.locals, pygbag.aio",
        "sys.path.append('src')\nimport hidden\nfrom src import hidden",
        "sounds = [name for name in names if name.endswith(('.ogg', '.mp3'))]",
        "type Spot = tuple[int, int]\nprint(f'{scores['best']}')",
    ],
)
def test_working_code_is_not_refused(check, code):
    others = {
        "settings.py": "WEB = True\nSANDBOXED = sys.platform == 'emscripten'",
        "tool.py": "import PIL",
        "old.py": "print 'never imported'",
        "src/hidden.py": "",
    }
    assert check(code, others) == []


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("x = 1\nimport numpy as np", r"line 2: .* no module numpy\. If it comes from PyPI, name its"),
        ("from pytmx.util_pygame import load", "line 1: .* no module pytmx.util_pygame"),
        ("import pygame.surfarray", "line 1: .* no module pygame.surfarray"),
        ("from pygame import surfarray", "line 1: .* no module pygame.surfarray"),
        ("type Row = list[int]\nimport numpy", "line 2: .* no module numpy"),
        ("type Row = list[int]\nprint 'old'", "line 2: SyntaxError"),
        ("x = 1\n\ndef broken(:", "line 3: SyntaxError"),
        ("def main():\n await asyncio.sleep(0)", "line 2: SyntaxError: 'await' outside async function"),
        ("x = 1".encode("utf-16"), "line 1: .*Save the file as UTF-8"),
    ],
)
def test_a_missing_package_or_a_syntax_error(check, code, complaint):
    with pytest.raises(UserError, match=rf"part\.py, {complaint}"):
        check(code)


def test_a_module_of_the_game_in_other_capitals_is_named_and_pypi_is_not(check):
    with pytest.raises(UserError, match=r"no module Hero, but there is hero\.py"):
        check("import Hero", {"hero.py": ""})


def test_what_only_might_fail_is_a_note(check):
    code = "if DEBUG: import debugpy\nload('Art/hero.PNG')\ntry: load('a.wma')\nexcept pygame.error: pass"
    notes = check(code, {"art/hero.png": b"", "a.wma": b"", "spare.wma": b""})
    expected = "no module debugpy", "line 3: pygame cannot load WMA", "spare.wma: "
    assert [wanted in note for wanted, note in zip(expected, notes, strict=True)] == [True] * 3


def test_an_import_that_may_never_run_is_noted_once(check):
    code = "def add():\n import formats\nif find_spec('yaml'): add()"
    [note] = check(code, {"formats.py": "import yaml\nfrom yaml.loader import Loader"})
    assert "formats.py, line 1: the browser's Python has no module yaml" in note


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("def load():\n import curses\nload()", r"main\.py, line 2: .* no module curses"),
        (
            "import pygame; pygame.init(); name = 'a b'; pygame.mixer.music.load(f'sfx/{name}.wma')",
            r'WMA.*ffmpeg -i "sfx/a b\.wma" "sfx/a b\.ogg"',
        ),
    ],
    ids=["module", "file"],
)
def test_a_doubt_is_refused_once_the_trial_run_fails_on_it(tmp_path, code, complaint):
    with pytest.raises(UserError, match=complaint):
        built(write_folder(tmp_path, {"main.py": f"{code}\n{SMALLEST_GAME}", "sfx/a b.wma": b"fLaC"}))


def test_the_command_lists_every_fault_and_writes_nothing(tmp_path, capsys):
    game = write_folder(tmp_path / "game", {"main.py": "import msvcrt\nimport winreg\nimport curses"})
    assert main(["build", "--games", str(game), "--out", str(tmp_path / "out")]) == 1
    lines = capsys.readouterr().err.removeprefix("error: ").splitlines()
    assert [line.split(": ")[0] for line in lines] == [f"{game / 'main.py'}, line {n}" for n in (1, 2, 3)]
    assert not (tmp_path / "out").exists()


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("start", "needs_jspi"),
    [
        ("while not pygame.event.get(pygame.KEYDOWN): pygame.display.flip()", True),
        ("for _ in range(90): pygame.event.get(); pygame.display.flip(); clock.tick(30)", False),
    ],
    ids=["a menu", "a logo"],
)
def test_the_build_says_when_an_async_game_needs_jspi(tmp_path, start, needs_jspi):
    code = SMALLEST_GAME.replace(
        "    while True:",
        f"    screen.fill('red', (0, 0, 9, 9)); clock = pygame.Clock()\n    {start}\n    while True:",
    )
    site = build_site(find_games(write_folder(tmp_path / "game", {"main.py": code})))
    note = "main.py, line 7: this loop never awaits, so the game needs a browser with JSPI"
    assert any(note in finding.text for finding in site.findings) == needs_jspi
    assert (b'"needsJspi":true' in site.files["game/index.html"]) == needs_jspi
