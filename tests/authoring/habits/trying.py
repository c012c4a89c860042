"""Runs a game's own assertions on the browser's Python, by giving it a trial run."""

import textwrap

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from tests.authoring.plain.folders import write_folder

START = "import pygame\npygame.init()\n"
END = "\npygame.display.set_mode((8, 8)).fill('green')\npygame.display.flip()\n"
RECURSION = (
    """
    import functools, sys, maze
    sys.setrecursionlimit(20000)
    def plain(left): return left and plain(left - 1)
    @functools.cache
    def cached(left): return left and cached(left - 1)
    class Node:
        def __init__(self, left): self.next = left and Node(left - 1)
    plain(15000), cached(2500), Node(2500), maze.reveal(2500)
    class Unforeseen:
        def __lt__(self, other): return sorted([self, other])
    def one(): return any(other() for _ in "a")
    def other(): return list(map(lambda _: one(), "a"))
    for endless in lambda: Node(-1), lambda: maze.reveal(-1), lambda: Unforeseen() < Unforeseen(), one:
        try:
            endless()
        except RecursionError:
            continue
        raise AssertionError
    assert maze.reveal(100) is False
    """,
    {"maze.py": "def reveal(left): return left and any(reveal(left - 1) for _ in 'a')"},
)
"""A game's code and its other files."""


def tried(folder, code, files=()):
    """Build a game of this code. It must reach its end, and the build may say only that it blocks."""
    write_folder(folder, {"main.py": START + textwrap.dedent(code) + END, **dict(files)})
    site = build_site(find_games(folder), dev=False)
    notes = [finding.text for finding in site.findings if "JSPI" not in finding.text]
    assert not notes, notes
    assert site.games[0].preview.size == (8, 8)
    return site
