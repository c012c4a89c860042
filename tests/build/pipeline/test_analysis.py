"""Reading an author's Python: once, in any syntax that the browser has, and in little memory."""

import ast
import tracemalloc
import uuid

import pytest

from bgc_build.analysis import Reachability, analyse
from bgc_build.analysis.graph import import_graph
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.project.code import facts_of
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder


def external(code):
    graph = import_graph(facts_of({"main.py": code.encode()}), "main.py")
    return {use.module: use.reachability for use in graph.external}


def test_a_build_parses_each_file_once_and_the_next_only_what_has_changed(tmp_path, monkeypatch):
    mark, parsed, parse = uuid.uuid4().hex, [], ast.parse

    def counting(source, *arguments, **options):
        text = source.decode() if isinstance(source, bytes) else source
        if mark in text:
            parsed.append(text.split()[2])
        return parse(source, *arguments, **options)

    monkeypatch.setattr(ast, "parse", counting)
    files = {"rocks.py": f"import part\n{SMALLEST_GAME}", "part.py": "", "tool.py": ""}
    folder = write_folder(
        tmp_path / "src", {name: f"# {mark} {name}\n{code}" for name, code in files.items()}
    )
    first = build_site(find_games(folder))
    assert sorted(parsed) == sorted(files)
    write_folder(folder, {"part.py": f"# {mark} edited"})
    build_site(find_games(folder), dev=True, earlier=first)
    assert parsed[len(files) :] == ["edited"]


def test_newer_syntax_is_read_whole():
    code = """
type Row = list[int]
def first[T](items: list[T]) -> T:
    return items[pygame.K_SPACE]
try:
    import numpy
except ImportError:
    load(f"../art/{names["hero"]}.png")
"""
    [facts] = facts_of({"main.py": code.encode()}).values()
    assert (facts.syntax_fault, dict(facts.keys)) == (None, {"K_SPACE": 1})
    assert "../art/*.png" in facts.paths
    assert external(code) == {"numpy": Reachability.GUARDED}


@pytest.mark.parametrize(
    "test", ["not platforms", "platform.rect.x > 3", "web", "tile == WEB", "self.on_platform", "cobweb_count"]
)
def test_an_ordinary_condition_is_no_test_of_the_platform(test):
    code = f"def update():\n if {test}:\n  import pymunk\n  return\n import numpy"
    assert external(code) == {"pymunk": Reachability.POSSIBLE, "numpy": Reachability.POSSIBLE}


@pytest.mark.parametrize(
    "code",
    [
        "from pygame import surfarray",
        "from pygame import draw, surfarray as pixels",
        "import pygame as game\ngame.surfarray.pixels3d(it)",
        "from pygame import *\nsurfarray.pixels3d(it)",
        "importlib.import_module('pygame.surfarray')",
    ],
)
def test_each_way_to_reach_an_array_module_is_seen(code):
    assert external(code)["pygame.surfarray"] > Reachability.GUARDED


def test_a_large_script_of_data_takes_little_memory_and_keeps_its_facts():
    source = b"import numpy as np\nART = 'art/tiles.png'\nLEVEL = [" + b"1," * 1_000_000 + b"]\n"
    tracemalloc.start()
    try:
        facts = analyse(source)
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()
    assert ([each.module for each in facts.imports], facts.paths) == (["numpy"], {"art/tiles.png"})


def test_code_that_is_nested_too_deeply_is_skimmed():
    assert external("import numpy\nx = " + " + ".join(["a"] * 5000)) == {"numpy": Reachability.POSSIBLE}
