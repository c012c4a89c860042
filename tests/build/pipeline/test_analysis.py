"""Reading an author's Python: once, in any syntax that the browser has, and in little memory."""

import ast
import tracemalloc
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgc_build.analysis import Reachability, analyse, compacted, literals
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


ATOMS = st.sampled_from(
    [
        "1",
        "-2.5",
        "1e-3",
        "None",
        "'a, ]'",
        '"#é"',
        "b'\\''",
        "hero",
        "f'{hero}'",
        "len('ab')",
        "(3)",
        "'''\n'''",
    ]
)
SEPARATORS = st.sampled_from([",", ", ", ",\n", ",  # it's [here\n"])


def displays(items):
    pairs = st.tuples(ATOMS, items).map(": ".join)
    kinds = [
        ("[", "]", items),
        ("(", ")", items),
        ("{", "}", pairs),
        ("{", "}", ATOMS),
        ("pack(", ")", items),
    ]
    return st.one_of(
        st.builds(
            lambda parts, comma, last, ends=(start, end): (
                ends[0] + comma.join(parts) + comma * last + ends[1]
            ),
            st.lists(part, min_size=1, max_size=8),
            SEPARATORS,
            st.booleans(),
        )
        for start, end, part in kinds
    )


@given(st.recursive(ATOMS, displays, max_leaves=40))
def test_compacting_keeps_every_value_and_line_number(expression):
    def run(code):
        names = {"hero": 7, "eval": None, "pack": lambda *parts: parts}
        exec(code, names)
        return names["value"], names["line"].__code__.co_firstlineno

    code = f"value = {expression}\ndef line(): pass"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(literals, "MIN_RUN_BYTES", 3)
        patch.setattr(literals, "MAX_RUN_BYTES", 25)
        assert run(literals.with_compact_literals(code)) == run(code)


def test_a_large_script_of_data_is_compiled_in_little_memory():
    source = compacted(b"LEVEL = {'map': [" + b"(1, 2)," * 60_000 + b"]}")
    names = {}
    tracemalloc.start()
    try:
        exec(source, names)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
    assert names["LEVEL"] == {"map": [(1, 2)] * 60_000}


def test_code_that_is_nested_too_deeply_is_skimmed():
    assert external("import numpy\nx = " + " + ".join(["a"] * 5000)) == {"numpy": Reachability.POSSIBLE}
