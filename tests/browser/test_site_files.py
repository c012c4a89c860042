"""The files of the site that the other tests here play: their sizes, names and contents."""

import hashlib
import io
import os
import re
import subprocess
import sys
import tarfile

import pytest

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.runtime.pygame_files import read_wheel
from bgc_build.site.output import write_site
from bgc_build.support.cache import cache_root, digest
from bgc_build.toolchain.pygame import pygame_wheel
from tests.bench.sizes import (
    FIRST_DOWNLOAD,
    OWN_BYTES,
    fetched_before_ready,
    on_the_wire,
    startup_paths,
    weigh,
)
from tests.browser.harness import GAMES

# Pyodide's wheel is one module, so every game fetches all of its codecs.
TOTAL_BUDGETS = {"ours": FIRST_DOWNLOAD, "official": 3_700_000}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def files(site):
    return contents(site)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_fits_its_byte_budgets(files, visitor, game_id):
    weight = weigh(files, game_id)
    layout = "ours" if read_wheel(pygame_wheel()).extras else "official"
    assert weight.own <= OWN_BYTES[game_id]
    assert weight.own + weight.runtime <= TOTAL_BUDGETS[layout]
    unforeseen = fetched_before_ready(visitor.open(game_id, lucky_seed=1).page, visitor.url)
    unforeseen -= set(startup_paths(files, game_id))
    assert not unforeseen, "If these are pieces of the runtime, run `python3 build.py bench profile`."
    assert not any(path.startswith("runtime/packages/") for path in files)


def test_the_embed_script_is_under_5_kb(files):
    assert on_the_wire("embed.js", files["embed.js"]) < 5000


def test_all_but_the_entry_points_are_named_by_their_content(files):
    unhashed = {path for path, data in files.items() if f".{digest(data)}." not in path}
    assert {path for path in unhashed if not path.endswith((".html", ".xml", "robots.txt", "CNAME"))} == {
        *("embed.js", "sw.js", "manifest.webmanifest", ".nojekyll", ".bgc-files.json")
    }


def test_every_address_is_relative(files):
    for path, data in files.items():
        if path.endswith(".html"):
            assert re.findall(r'(?<!"canonical" )(?:href|src)="(?:/|https?:)[^"]*', data.decode()) == [], path


def test_a_bundle_is_pygbags_archive_with_the_game_alone(files):
    [bundle] = [data for path, data in files.items() if path.startswith("mr-do/game.")]
    with tarfile.open(fileobj=io.BytesIO(bundle)) as archive:
        names = archive.getnames()
    assert {"assets/main.py", "assets/rules.py"} <= set(names)
    assert [name for name in names if "bgc_engine" in name] == []


def test_the_engine_is_served_once_and_has_no_desktop_code(files):
    [engine] = [data for path, data in files.items() if path.startswith("runtime/engine.")]
    with tarfile.open(fileobj=io.BytesIO(engine)) as archive:
        names = archive.getnames()
    assert any(name.endswith("bgc_engine/_hosts/browser.py") for name in names)
    assert [name for name in names if "desktop" in name or "testing" in name] == []


@pytest.mark.extended
@pytest.mark.skipif(os.name == "nt", reason="Windows lets only an administrator make links.")
def test_a_second_build_is_identical(tmp_path):
    """Its cache has only the downloads and the runtime, whose own test builds that twice."""
    (tmp_path / "cache").mkdir()
    for entry in cache_root().iterdir():
        if entry.is_dir() and entry.name.startswith(("npm-", "pygame-", "runtime-", "font-")):
            (tmp_path / "cache" / entry.name).symlink_to(entry)
    env = {**os.environ, "BGC_CACHE": str(tmp_path / "cache"), "TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7"}
    # The command would compile the studio's shelf anew.
    build = (
        "import sys, pathlib; from bgc_build import pipeline; from bgc_build.project import catalog;"
        "from bgc_build.site.output import write_site; games = catalog.find_games(catalog.default_folder());"
        "write_site(pipeline.build_site(games).files, pathlib.Path(sys.argv[1]))"
    )
    command = [sys.executable, "-c", build, tmp_path / "again"]
    write_site(build_site(find_games(default_folder())).files, tmp_path / "first")
    subprocess.run(command, env=env, check=True, capture_output=True)

    def hashes(site):
        return {path: hashlib.sha256(data).hexdigest() for path, data in site.items()}

    assert hashes(contents(tmp_path / "again")) == hashes(contents(tmp_path / "first"))


def test_no_page_needs_a_selector_that_the_oldest_firefox_named_in_the_docs_lacks(files):
    assert [
        path for path, data in files.items() if path.endswith((".html", "embed.js")) and b":has(" in data
    ] == []
