"""The vector code draws what desktop pygame-ce draws, pixel for pixel."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bgc_build.runtime import prepare_runtime
from tests.browser.other_browsers import OtherPage
from tests.build.runtime import drawing
from tests.build.runtime.tiny_site import game_bundle, tiny_site

FILES = {"drawing.py": Path(drawing.__file__).read_bytes()}
DRAW = "import json, drawing; answer = json.dumps(drawing.checksums())"
CANVAS = "[...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data]"


@pytest.fixture(scope="module")
def on_a_desktop():
    command = [sys.executable, "-B", "-c", f"{DRAW}; print(answer)"]
    output = subprocess.check_output(command, cwd=Path(drawing.__file__).parent, text=True)
    return json.loads(output.splitlines()[-1])


def differences(answer, expected):
    found = json.loads(answer)
    return [
        f"{group}: {name}"
        for group in expected
        for name, it in expected[group].items()
        if found[group][name] != it
    ]


def test_our_wheel_draws_a_desktops_pixels(our_wheel, start, on_a_desktop):
    run, _ = start(FILES, plain=True)
    assert differences(run(f"{DRAW}; answer"), on_a_desktop) == []
    assert run("import pygame; pygame.transform.get_smoothscale_backend()") == "SSE2"


@pytest.mark.extended
def test_so_it_does_in_firefox_and_webkit(our_wheel, other_browser, on_a_desktop):
    runtime = prepare_runtime()
    with tiny_site(runtime, runtime.startup_roles(["asyncio"]), game_bundle(FILES)) as site:
        page = OtherPage(other_browser, f"{site.url}index.html")
        page.until("window.python !== undefined")
        answer = page.evaluate(f"python.runPython({json.dumps(f'{DRAW}; answer')})")
    assert differences(answer, on_a_desktop) == []


@pytest.mark.extended
def test_the_canvas_shows_the_screen_at_any_size_and_after_memory_has_grown(either_wheel, start, tab):
    run, _ = start(FILES, plain=True)
    for size in ((7, 3), (33, 21), (2, 1)):
        expected = run(f"""
            import drawing, pygame
            screen = pygame.display.set_mode({size})
            screen.blit(drawing.noise({size}, 1), (0, 0))
            held = bytearray({size[0]} * 1_000_000)
            pygame.display.flip()
            pygame.image.tobytes(screen, "RGBA").hex()
        """)
        assert bytes(tab.evaluate(CANVAS)).hex() == expected
    assert tab.evaluate("canvas.getContext('2d').getContextAttributes().alpha") is False


@pytest.mark.extended
def test_a_wheel_without_vector_code_blends_with_sdl_and_comes_close(official_layout, start):
    run, _ = start(FILES, plain=True)
    errors = run("""
        import drawing, pygame
        pygame.init()
        screen = pygame.display.set_mode((64, 64))
        screen.fill((10, 200, 90))
        sprite = drawing.noise((64, 64), 1).convert_alpha()
        screen.blit(sprite, (0, 0))
        points = [(x, y) for x in range(64) for y in range(64)]
        def by_pygames_rule(source, channel, under):
            return under + ((source[channel] - under) * source.a + source[channel] >> 8)
        max(
            abs(screen.get_at(at)[channel] - by_pygames_rule(sprite.get_at(at), channel, under))
            for at in points for channel, under in enumerate((10, 200, 90))
        )
    """)
    assert errors == 1
    assert run("pygame.transform.get_smoothscale_backend()") == "GENERIC"
