"""pygame-ce's own tests, from the installed package, run as a plain game in Chromium."""

import io
import json
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pygame
import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder

pytestmark = pytest.mark.extended

HERE, PACKAGE = Path(__file__).parent, Path(pygame.__file__).parent
MISSES = tomllib.loads((HERE / "known_misses.toml").read_text(encoding="utf-8"))["miss"]
KNOWN = {name for miss in MISSES for name in miss["tests"]}
NEVER_RUN = {name for miss in MISSES if miss.get("stops_the_page") for name in miss["tests"]}
MODULES = sorted({path.stem for path in PACKAGE.glob("tests/*_test.py")} - {"camera_test", "midi_test"})
FEWEST_PASSING_ON_A_DESKTOP = 2200
RETRIES = 2
CONVERTED = (".flac", ".opus", ".tif", ".webp")

GAME = """
import json, os, platform, shutil, zipfile
import numpy, pygame, pygame.freetype, pygame.gfxdraw, pygame._sdl2
import driver

order = platform.window.order
if isinstance(order, str):
    zipfile.ZipFile("suite.dat").extractall(os.path.dirname(pygame.__file__))
    shutil.copytree("media", os.path.dirname(pygame.__file__), dirs_exist_ok=True)
    os.chdir("/tmp")
    platform.window.answer = json.dumps(driver.run(*json.loads(order)))
else:
    pygame.font.SysFont("arial", 9, bold=True, italic=True)
    pygame.display.set_mode((8, 8)).fill("green")
    pygame.display.flip()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as suite:
        for path in [*PACKAGE.glob("tests/**/*"), *PACKAGE.glob("examples/data/*")]:
            if path.is_file() and path.suffix != ".pyc":
                suite.write(path, path.relative_to(PACKAGE))
    files = {"main.py": GAME, "driver.py": (HERE / "driver.py").read_bytes(), "suite.dat": archive.getvalue()}
    # These must pass through the build, as a game's own would, since it converts them.
    for path in PACKAGE.glob("examples/data/*"):
        if path.suffix in CONVERTED:
            files[f"media/{path.relative_to(PACKAGE)}"] = path.read_bytes()
    files["game.toml"] = 'publish = ["media"]'
    out = tmp_path_factory.mktemp("site")
    write_site(built(write_folder(tmp_path_factory.mktemp("games") / "suite", files)), out)
    return out


def passing_on_a_desktop(module, folder):
    report = folder / "report.json"
    subprocess.run([sys.executable, "-P", HERE / "driver.py", module, report], cwd=folder, check=True)
    return {name for name, fault in json.loads(report.read_bytes()).items() if not fault}


def faults_in_a_browser(visitor, module, names):
    order = json.dumps([module, sorted(names - NEVER_RUN)])
    page = visitor.open("suite", wait=None, scripts=[f"window.order = {json.dumps(order)}"]).page
    page.wait_for_function("window.answer || document.documentElement.dataset.state === 'error'")
    outcomes = json.loads(page.evaluate("window.answer") or "{}")
    crash = page.get_by_label("Details").input_value() or "It did not run."
    visitor.ignore_errors()
    return {name: fault for name in names if (fault := outcomes.get(name, crash))}


def test_all_that_pass_on_a_desktop_pass_here_but_for_the_known_misses(visitor, tmp_path):
    passing, faults = set(), {}
    for module in MODULES:
        if names := passing_on_a_desktop(module, tmp_path):
            passing |= names
            found = faults_in_a_browser(visitor, module, names)
            # Some of these tests look at the clock, and a busy machine can fail one of those by chance.
            for _ in range(RETRIES):
                if found.keys() - KNOWN:
                    found = {
                        name: found[name]
                        for name in found.keys() & faults_in_a_browser(visitor, module, names)
                    }
            faults |= found
    assert {name: fault for name, fault in faults.items() if name not in KNOWN} == {}
    assert len(passing) >= FEWEST_PASSING_ON_A_DESKTOP
    assert len(faults) <= len(passing) / 100, sorted(faults)
    print(f"{len(passing) - len(faults)} of {len(passing)} pass.")
