"""pygame does in the browser what it does on a desktop, whichever wheel it came from."""

import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from tests.browser.other_browsers import OtherPage
from tests.build.runtime import sampler
from tests.build.runtime.tiny_site import game_bundle, tiny_site

PYGAME = Path(pygame.__file__).parent
SAMPLES = [
    "images",
    "sounds",
    "fonts",
    "freetype",
    "loading_file_objects",
    "saving_to_file_objects",
    "sdl2",
    "dropped_window",
]
TAKE_SAMPLES = (
    f"import json, sampler; answer = json.dumps({{name: sampler.sample(name) for name in {SAMPLES}}})"
)
REFUSE_SYNCHRONOUS_WEBASSEMBLY = """
const small = new WeakSet();
const refuse = () => { throw new RangeError("Over 4 KB is disallowed on the main thread"); };
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (bytes.byteLength > 4096) refuse();
    const module = new Module(bytes);
    small.add(module);
    return module;
  },
});
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct: (Instance, [module, imports]) => (small.has(module) ? new Instance(module, imports) : refuse()),
});
"""


def tracker_module():
    """The smallest MOD: one looped square wave, and one pattern that plays it."""
    wave = b"\x40" * 16 + b"\xc0" * 16
    instrument = bytes(22) + bytes([0, len(wave) // 2, 0, 64, 0, 0, 0, len(wave) // 2])
    pattern = bytes([0x01, 0xAC, 0x10, 0]).ljust(1024, b"\0")
    return bytes(20) + instrument + bytes(30 * 30) + bytes([1, 127]) + bytes(128) + b"M.K." + pattern + wave


@pytest.fixture(scope="module")
def files():
    """The sampler, and what it names of the media that desktop pygame-ce comes with."""
    code = Path(sampler.__file__).read_text(encoding="utf-8")
    media = [*(PYGAME / "examples/data").iterdir(), *(PYGAME / "tests/fixtures/fonts").iterdir()]
    named = {path.name: path.read_bytes() for path in media if path.name in code}
    return named | {"sampler.py": code.encode(), "tone.mod": tracker_module()}


@pytest.fixture(scope="module")
def on_a_desktop(files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sampler")
    for name, data in files.items():
        (folder / name).write_bytes(data)
    command = [sys.executable, "-c", f"{TAKE_SAMPLES}; print(answer)"]
    answer = subprocess.check_output(command, cwd=folder, text=True).splitlines()[-1]
    assert "false" not in answer
    return json.loads(answer)


@pytest.mark.extended(except_first=True)
def test_every_format_and_module_gives_what_it_gives_on_a_desktop(
    either_wheel, start, tab, files, on_a_desktop
):
    run, site = start(files, plain=True)
    tab.mouse.click(1, 1)
    found = json.loads(run(f"{TAKE_SAMPLES}; answer"))
    for name in SAMPLES:
        assert found[name] == on_a_desktop[name], name
    assert site.requests == []


@pytest.mark.extended
def test_it_starts_where_only_small_modules_can_be_instantiated_at_once(either_wheel, start, tab):
    """That is so in Chrome before 115."""
    tab.add_init_script(REFUSE_SYNCHRONOUS_WEBASSEMBLY)
    run, _ = start({"main.py": b"pygame.Font(None)"})
    assert run("import pygame; pygame.font.init(); pygame.Font(None).size('a')[0]") > 0


@pytest.mark.extended
def test_an_extra_that_nobody_foresaw_is_fetched_at_its_first_use(our_wheel, start, tab, files):
    run, site = start({f"{name}.hidden": data for name, data in files.items()})
    tab.mouse.click(1, 1)
    run("import pygame; pygame.init(); pygame.display.set_mode((8, 8)); pygame.Sound('house_lo.ogg.hidden')")
    assert site.requests == []
    run("import _bgc_font")
    uses = {
        "images.wasm": "pygame.image.load('alien1.png.hidden').width",
        "shaping.wasm": "pygame.Font(None).size('a')[0]",
        "mp3.wasm": "pygame.Sound('house_lo.mp3.hidden').get_length()",
        "trackers.wasm": "pygame.mixer.music.load('tone.mod.hidden'); 1",
        "sdl2.wasm": "from pygame._sdl2.video import Texture; 1",
    }
    for file, use in uses.items():
        site.requests.clear()
        assert run(use) > 0
        assert run(use) > 0
        assert site.requests == [file.replace(".wasm", "-wasm.wasm")]


@pytest.mark.extended
def test_the_page_hears_when_an_extra_cannot_be_fetched(our_wheel, start, tab):
    run, site = start()
    site.faults["shaping-wasm.wasm"] = lambda reply, _: reply.send_error(503)
    with pytest.raises(Exception, match="error 503"):
        run("import pygame; pygame.font.init(); pygame.Font(None)")
    assert "shaping-wasm.wasm" in tab.evaluate("missing")


@pytest.mark.extended
def test_firefox_and_webkit_give_the_same(runtime, other_browser, files, on_a_desktop):
    """No extra is foreseen here, so each is loaded in the middle of a call."""
    with tiny_site(runtime, runtime.startup_roles(["asyncio"]), game_bundle(files)) as site:
        page = OtherPage(other_browser, f"{site.url}index.html")
        page.until("window.python !== undefined")
        answer = page.evaluate(f"python.runPython({json.dumps(f'{TAKE_SAMPLES}; answer')})")
    assert json.loads(answer) == on_a_desktop
