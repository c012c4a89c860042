"""What a game can do once the runtime has started, above all where the runtime is trimmed."""

from pathlib import Path

import pygame
import pytest

EXAMPLES = Path(pygame.__file__).parent / "examples/data"
MEDIA = ("house_lo.ogg", "boom.wav", "alien1.png", "alien1.jpg", "alien1.gif", "sans.ttf")


def test_a_game_draws_prints_and_fails_with_the_core_alone(start, tab):
    main = b"""
import enum, functools, json, math, sys, typing, pygame
slow = {"asyncio", "ast", "inspect", "platform", "shutil", "tarfile", "traceback", "zipfile"}
print("slow imports:", sorted(slow & sys.modules.keys()))
pygame.display.set_mode((8, 8)).fill("red")
pygame.display.flip()
"""
    run, site = start({"main.py": main, "a b/été.txt": b"summer"})
    tab.evaluate("python.pyimport('main').destroy()")
    assert tab.evaluate("[...canvas.getContext('2d').getImageData(4, 4, 1, 1).data]") == [255, 0, 0, 255]
    assert run("import os, sys; f'{os.getcwd()} {sys.path[0]}'") == "/game /game"
    assert run("open('a b/été.txt').read()") == "summer"
    assert tab.evaluate(
        "dispatchEvent(new KeyboardEvent('keydown', {code: 'Tab', key: 'Tab', keyCode: 9, cancelable: true}))"
    )
    assert run("import pygame; len(pygame.event.get(pygame.KEYDOWN))") == 0

    run("import bisect, binascii, contextlib, heapq, pickle, struct, unicodedata, zlib")
    with pytest.raises(Exception, match="Did you mean: 'sqrt'"):
        run("import math; math.sqr(2)")
    with pytest.raises(Exception, match="No module named 'numpy'"):
        run("import numpy")
    assert site.requests == []
    assert tab.logged == ["slow imports: []"]


def test_a_plain_game_has_images_fonts_sound_and_sprites(start, tab):
    code = {"main.py": b"image.load(name), Font(None)"}
    run, site = start(code | {name: (EXAMPLES / name).read_bytes() for name in MEDIA}, plain=True)
    tab.mouse.click(1, 1)
    run("""
        import asyncio, platform, pygame, pygame.freetype, pygame.gfxdraw
        from pygame import *
        assert pygame.init()[1] == 0
        screen = display.set_mode((64, 64))
        for name in ("alien1.png", "alien1.jpg", "alien1.gif"):
            picture = image.load(name).convert_alpha()
            assert mask.from_surface(transform.rotozoom(picture, 30, 2)).count()
        for name in ("saved.png", "saved.jpg", "saved.bmp"):
            image.save(picture, name)
            assert image.load(name).get_size() == picture.get_size()

        for face in (Font(None, 20), Font("sans.ttf", 20), font.SysFont("arial", 20, bold=True)):
            assert mask.from_surface(face.render("Hé", True, "white")).count()
        for face in (freetype.Font(None, 20), freetype.Font("sans.ttf", 20), freetype.SysFont("arial", 20)):
            assert mask.from_surface(face.render("Hé", "white")[0]).count()

        for name in ("house_lo.ogg", "boom.wav"):
            assert Sound(name).get_length() > 0.5
            assert Sound(name).play().get_busy()
            mixer.music.load(name)
            mixer.music.play()
            assert mixer.music.get_busy()

        group = sprite.Group(sprite.Sprite())
        assert len(group) == 1
        mouse.set_cursor(cursors.arrow)
    """)
    assert site.requests == []


@pytest.mark.extended
def test_imports_that_nobody_foresaw_fetch_their_part_once(start):
    run, site = start()
    assert run("'é'.encode('cp850').hex()") == "82"
    assert run("import ctypes; ctypes.sizeof(ctypes.POINTER(ctypes.c_char))") == 4
    assert run("import importlib; importlib.import_module('statistics').median([1, 5, 9])") == 5
    assert run("import xml.etree.ElementTree as tree; tree.fromstring('<a>b</a>').text") == "b"
    assert run("import ctypes; ctypes.CDLL(None).abs(-3)") == 3
    assert sorted(site.requests) == ["common.gz", "formats.gz", "occasional.gz", "rest.gz", "utilities.gz"]


@pytest.mark.extended
def test_the_default_font_is_fetched_if_nobody_foresaw_its_use(start):
    run, site = start()
    assert run("import pygame; pygame.font.init(); pygame.Font('freesansbold.ttf', 20).get_height()") > 0
    assert site.requests.count("font.gz") == 1


@pytest.mark.extended
def test_an_import_whose_part_cannot_be_fetched_stops_python_and_the_game_cannot_catch_that(start, tab):
    run, site = start(plain=True)
    site.faults["utilities.gz"] = lambda reply, _: reply.send_error(503)
    run("import js\ntry: import statistics\nexcept BaseException: js.caught = True")
    assert tab.evaluate("window.caught") is None
    assert "gave error 503" in tab.evaluate("missing")


@pytest.mark.extended
def test_a_part_that_the_browser_has_decompressed_is_used_as_it_is(start):
    run, site = start(plain=True)
    site.faults["utilities.gz"] = lambda reply, body: reply.reply(body, {"Content-Encoding": "gzip"})
    assert run("import statistics; statistics.mean([1, 3])") == 2


@pytest.mark.extended
def test_awaiting_works_though_asyncio_is_imported_late(start, tab):
    start()
    assert tab.evaluate("python.runPythonAsync('import js; await js.Promise.resolve(7)')") == 7
    sleeper = """
import asyncio
async def nap(value):
    await asyncio.sleep(0.001)
    return value
sum(await asyncio.gather(nap(1), nap(2)))
"""
    assert tab.evaluate("code => python.runPythonAsync(code)", sleeper) == 3
    assert tab.evaluate("python.globals.get('nap')(5)") == 5
    assert tab.logged == []


def test_edited_modules_behave_as_ever(start):
    run, _ = start()
    run("""
        import dataclasses, pyodide, typing
        from typing import ClassVar

        @dataclasses.dataclass(slots=True)
        class Point:
            x: int
            origin: "ClassVar[int]" = 0
            tags: list = dataclasses.field(default_factory=list)
        assert dataclasses.asdict(Point(1, [{2}])) == {"x": 1, "tags": [{2}]}

        assert pyodide.code.run_js("(a, b) => a + b.c")(1, c=2) == 3
        assert pyodide.code.relaxed_call(lambda a: a, 1, 2) == 1
        assert callable(pyodide.http.pyfetch)
    """)


@pytest.mark.extended
def test_the_page_hears_when_the_interpreter_dies(start, tab):
    run, _ = start()
    with pytest.raises(Exception, match=r"Abort|unreachable"):
        run("import os; os.abort()")
    assert "Error" in tab.evaluate("fatal")
