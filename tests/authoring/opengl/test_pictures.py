"""The same programs draw the same pictures on WebGL 2 as on Mesa's desktop OpenGL."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bgc_build.packages import desktop_packages
from bgc_build.project.manifest import read_game
from bgc_build.project.source import read_source
from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built
from tests.browser.harness import GamePage, Visitor
from tests.browser.other_browsers import virtual_screen
from tests.servers import serving

pytestmark = pytest.mark.extended
HERE = Path(__file__).parent
TOLERANCE, MAX_SHARE_BEYOND = 3, 0.01
"""Of 255, in any channel. Two renderers may give a pixel on a triangle's edge to different sides."""
ACTUAL_SIZE = """#opengl {
  position: fixed !important; inset: 0;
  width: 96px !important; height: 64px !important; z-index: 9
}"""


def desktop_pictures(folder, out):
    packages, _ = desktop_packages(read_source(read_game(folder)))
    with virtual_screen() as env:
        env |= {"SDL_VIDEODRIVER": "x11", "PYGAME_HIDE_SUPPORT_PROMPT": "1", "LIBGL_ALWAYS_SOFTWARE": "1"}
        env["PYTHONPATH"] = os.pathsep.join(map(str, packages))
        command = [sys.executable, "-B", HERE / "on_a_desktop.py", out]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return {
        name: Image.open(out / f"{number}.png").convert("RGB")
        for number, name in enumerate(done.stdout.split())
    }


def share_beyond_tolerance(one, other):
    red, green, blue = ImageChops.difference(one, other).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[TOLERANCE + 1 :]) / sum(counts)


@pytest.mark.parametrize("name", ["with_moderngl", "with_zengl"])
def test_each_scene_looks_as_it_does_on_a_desktop(name, tmp_path, chromium):
    folder = shutil.copytree(HERE / "games" / name, tmp_path / name)
    write_site(built(folder), tmp_path / "site")
    expected = desktop_pictures(folder, tmp_path)
    assert expected
    assert all(len(picture.getcolors(10_000)) > 2 for picture in expected.values())
    shares = {}
    with serving(tmp_path / "site") as server:
        visitor = Visitor(chromium, server.url)
        page = visitor.new_page(scripts=["window.printed = []; console.log = (line) => printed.push(line)"])
        page.goto(visitor.url)
        GamePage(page).wait_for("playing")
        page.add_style_tag(content=ACTUAL_SIZE)
        for scene, picture in expected.items():
            page.wait_for_function(
                "it => printed.includes(it) || document.documentElement.dataset.state == 'error'", arg=scene
            )
            assert page.locator("#failure textarea").input_value() == ""
            ours = Image.open(io.BytesIO(page.locator("#opengl").screenshot())).convert("RGB")
            ours.save(tmp_path / f"{scene}.png")
            shares[scene] = share_beyond_tolerance(ours, picture)
            page.keyboard.press("Space")
        visitor.ignore_sound_warnings()
    print(shares)
    assert {scene: share for scene, share in shares.items() if share > MAX_SHARE_BEYOND} == {}
    assert [text for text in visitor.complaints if "GPU stall" not in text] == []
