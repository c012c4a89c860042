import ast
import shutil

import pytest

from bgc_build import target
from bgc_build.runtime import prepare_runtime
from bgc_build.runtime.assemble import assemble
from bgc_build.runtime.boot_script import without_unused_aliases
from bgc_build.runtime.guest.precompile import defer_imports
from bgc_build.support.cache import CHECKSUMS, digest
from bgc_build.support.patching import replace_once
from bgc_build.support.tools import node_modules
from bgc_build.toolchain.pygame import pygame_wheel
from tests.authoring.plain.folders import features_of
from tests.bench.sizes import on_the_wire

ALWAYS = {"boot", "python-wasm", "pygame-wasm", "core"}


@pytest.mark.parametrize(("wheel", "budget"), [("our_wheel", 2_030_000), ("official_layout", 3_000_000)])
def test_start_up_fits_the_budget_for_its_wheel(request, wheel, budget):
    request.getfixturevalue(wheel)
    files = map(prepare_runtime().files.get, ALWAYS)
    assert sum(on_the_wire(file.name, file.read_bytes()) for file in files) <= budget


def test_files_are_named_by_their_content(runtime):
    for path in runtime.files.values():
        assert digest(path) in path.name


@pytest.mark.extended
def test_a_second_build_is_identical_even_from_a_cache_with_an_awkward_path(runtime, monkeypatch, tmp_path):
    packages = shutil.copytree(node_modules(), tmp_path / "caché (old) [2]/node_modules", symlinks=True)
    monkeypatch.setattr(target, "node_modules", lambda: packages)
    again = tmp_path / "again"
    again.mkdir()
    assemble(again, pygame_wheel())
    cached = runtime.files["boot"].parent
    assert {path.name: digest(path) for path in again.iterdir()} == {
        path.name: digest(path) for path in cached.iterdir() if path.name != CHECKSUMS
    }


@pytest.mark.parametrize(
    ("imports", "plain", "further"),
    [
        (["json", "os.path", "collections.abc", "pygame.sprite", "my_own_module", "numpy"], False, set()),
        ([], True, {"common"}),
        (["asyncio"], False, {"common"}),
        (["datetime"], False, {"common", "occasional"}),
        (["statistics", "hashlib"], False, {"common", "occasional", "utilities"}),
        (["xml.etree.ElementTree.parse"], True, {"common", "occasional", "utilities", "formats"}),
        (["json.tool"], False, {"common", "occasional", "utilities", "formats", "rest", "font"}),
    ],
)
def test_a_game_starts_with_the_parts_that_its_imports_need(runtime, imports, plain, further):
    pieces = {role for role in runtime.pieces if further and "-plain-" in role}
    if "rest" in further:
        pieces |= {role for role in runtime.pieces if role.removeprefix("python-")[0].isdigit()}
    assert set(runtime.startup_roles([*imports, *["asyncio"] * plain])) == ALWAYS | further | pieces


@pytest.mark.parametrize(
    ("files", "extras"),
    [
        ({"main.py": b"image = pygame.Surface(size); image.blit(font.glyph)", "hit.ogg": b""}, []),
        ({"main.py": b"hero = pygame.image.load('hero.png')"}, ["images-wasm"]),
        ({"main.py": b"font = pygame.font.SysFont(None, 20)"}, ["shaping-wasm", "pygame-text-wasm", "font"]),
        ({"main.py": b"hit = pygame.mixer.Sound('hit.ogg')"}, ["pygame-sound-wasm"]),
        ({"main.py": b"HIT = Sound('square', 'C4')"}, []),
        ({"main.py": b"", "music/THEME.MP3": b"", "music/boss.xm": b""}, ["mp3-wasm", "trackers-wasm"]),
        ({"lib/gpu.py": b"from pygame._sdl2 import video"}, ["sdl2-wasm"]),
        ({"game.pyw": b"pygame.mixer.Sound(pygame.image.load)"}, ["images-wasm", "pygame-sound-wasm"]),
    ],
)
def test_a_game_starts_with_the_extras_and_pieces_that_it_uses(our_wheel, files, extras):
    assert set(prepare_runtime().startup_roles([], features=features_of(files))) == {
        *ALWAYS,
        *extras,
    }


def test_provides_what_really_imports(either_wheel):
    runtime = prepare_runtime()
    present = (
        "sys math os.path asyncio hashlib decimal xml.dom js pyodide.http pygame.mixer.music pygame.gfxdraw"
        " pygame._sdl2.video"
    )
    absent = "numpy tkinter turtle sqlite3 ssl lzma curses pygame.surfarray pygame._sdl2.touch json.nothing"
    assert [name for name in present.split() if not runtime.provides(name)] == []
    assert [name for name in absent.split() if runtime.provides(name)] == []


def test_each_component_has_its_licence(runtime):
    expected = {
        "Pyodide": "Mozilla Public License",
        "CPython": "PYTHON SOFTWARE FOUNDATION",
        "Emscripten": "MIT",
        "pygame-ce": "LESSER GENERAL PUBLIC LICENSE",
        "SDL": "Sam Lantinga",
        "FreeType": "The FreeType Project LICENSE",
        "HarfBuzz": "Old MIT",
        "mpg123": "LESSER GENERAL PUBLIC LICENSE",
        "libmodplug": "public domain",
    }
    for component, words in expected.items():
        [path] = [path for name, path in runtime.licences.items() if name.startswith(component)]
        assert words in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ["none", "old old"])
def test_a_patch_that_no_longer_fits_is_an_error(text):
    with pytest.raises(ValueError, match="expects this text once"):
        replace_once(text, "old", "new")


def test_a_deferred_import_moves_into_the_functions_that_use_it():
    module = ast.parse(
        "import a, b\nimport c\nfrom d import e as f\ndef g(): return c.x\ndef h(c): return c, f"
    )
    defer_imports(module, ["c", "d"])
    expected = "import a, b\ndef g():\n import c\n return c.x\ndef h(c):\n from d import e as f\n return c, f"
    assert ast.unparse(module) == ast.unparse(ast.parse(expected))


@pytest.mark.parametrize(
    "use", ["x = c.y", "class A(c.B): pass", "@c.d\ndef f(): pass", "def f(x=c.y): pass"]
)
def test_an_import_that_is_used_at_once_cannot_be_deferred(use):
    with pytest.raises(ValueError, match="c cannot be imported late"):
        defer_imports(ast.parse(f"import c\n{use}"), ["c"])


def test_only_unused_aliases_leave_the_glue():
    a, b, c = (f'var _{name}=Module["_{name}"]=wasmExports["{name}"];' for name in "abc")
    d, e = (f'Module["_{name}"]=_{name};' for name in "de")
    assert without_unused_aliases(f"_a(_d);{a}{b}{c}{d}{e}", "_c(Module._e)") == f"_a(_d);{a}{c}{e}"
