"""Each way to ask for NumPy brings all of it. The trial run is on the browser's own Python."""

import pytest

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder

# The first build compiles NumPy.
pytestmark = pytest.mark.extended


@pytest.mark.parametrize(
    "code",
    [
        "from pygame import Surface, surfarray; surfarray.array3d(Surface((1, 1)))",
        "from numpy import *; testing.assert_equal(arange(2), [0, 1]); f2py.__name__",
        "def update(platforms):\n if not platforms:\n  import numpy\nupdate([])",
    ],
)
def test_the_game_gets_numpy_and_runs(tmp_path, code):
    site = build_site(find_games(write_folder(tmp_path, {"main.py": f"{code}\n{SMALLEST_GAME}"})))
    assert site.findings == []
    assert [package.pin.name for package in site.games[0].packages] == ["numpy"]
