"""Writing an author's folder, and reading what a build makes of it."""

import io
import os
import subprocess
import sys
import tarfile
import textwrap
from pathlib import Path

from bgc_build.analysis.features import features_of_files
from bgc_build.kinds import PLAIN_KIND
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.project.code import facts_of
from bgc_build.project.source import read_source

SMALLEST_GAME = """\
import asyncio
import pygame

async def main():
    screen = pygame.display.set_mode((64, 48))
    while True:
        screen.fill("red", (0, 0, 32, 48))
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""


def write_folder(folder, files):
    for name, content in files.items():
        data = textwrap.dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def stepped(folder, preamble, code, *, cost=0, jspi=True, modules=()):
    """The lines that a game prints in five seconds under stepper.py."""
    files = {f"{name}.py": text for name, text in dict(modules).items()}
    write_folder(folder, {"main.py": preamble + textwrap.dedent(code).lstrip("\n"), **files})
    result = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("stepper.py"), "5", str(cost), str(int(jspi))],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(PLAIN_KIND.library.parent), "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.stderr == ""
    return result.stdout.splitlines()


def built(folder, **options):
    return build_site(find_games(folder), **options).files


def source_of(folder):
    [game] = find_games(folder)
    return read_source(game)


def features_of(files):
    """The optional parts of pygame that a game of these files uses."""
    return features_of_files(files).union(*(facts.features for facts in facts_of(files).values()))


def packed(site):
    """The author's files in the bundle of a site's one game."""
    [bundle] = [data for path, data in site.items() if path.endswith(".tar.gz") and "/game." in path]
    with tarfile.open(fileobj=io.BytesIO(bundle)) as archive:
        files = {it.name.removeprefix("assets/"): archive.extractfile(it).read() for it in archive}
    return {name: data for name, data in files.items() if not name.startswith("bgc_pygbag/")}
