"""Each way to ask for NumPy brings all of it. The trial run is on the browser's own Python."""

import textwrap

import pygame
import pytest

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from tests.authoring.habits.trying import tried
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder

# The first build compiles NumPy.
pytestmark = pytest.mark.extended

WHOLE_NUMBERS = """
    import pickle, numpy as np
    made = np.arange(3), np.array([1]), np.zeros(1, int), np.full(1, 7), np.indices((2, 2)), np.int_(1)
    made += np.random.randint(9, size=2), np.random.default_rng().integers(9, size=2), np.ones(1).astype(int)
    made += np.ones(2, np.uint8).sum(), np.ones(2, bool).cumsum(), np.ones(2, bool) * 2, np.int16(2).prod()
    assert [it.dtype.itemsize for it in made] == [8] * len(made), [it.dtype for it in made]
    assert np.arange(100_000).sum() == 4_999_950_000 and np.array([100_000]) ** 2 == 10**10
    assert np.dot([100_000], [100_000]) == 10**10 and np.array([1]) << 40 == 2**40
    assert np.array([2**31 - 1], np.int32) + 1 == -(2**31)

    picks = np.array([2, 0, 2])
    assert picks.take(picks).tolist() == picks[picks].tolist() == [2, 2, 2]
    assert np.bincount(picks).tolist() == [1, 0, 2] and np.repeat(picks, picks).size == 4
    assert np.choose(picks, [5, 6, 7]).tolist() == [7, 5, 7] and np.add.reduceat(picks, picks[1:]).size == 2
    assert np.unravel_index(picks, (2, 2))[0].tolist() == [1, 0, 1] and np.ravel_multi_index([picks], 3).size
    assert np.delete(picks, picks[:1]).size == 2 and np.insert(picks, picks, 1).size == 6
    assert np.unique(picks, return_counts=True)[1].tolist() == [1, 2] and np.median(picks) == 2
    assert np.histogram(picks, 2)[0].tolist() == [1, 2] and np.partition(picks, picks[1:])[0] == 0
    assert np.pad(picks, 1).size == 5 and np.roll(picks, 1)[0] == 2 and np.ldexp(1.0, picks)[0] == 4
    assert np.random.choice(picks, 2, replace=False).size == 2 and np.random.permutation(4).sum() == 6
    assert np.random.default_rng().choice(5, 2, replace=False).size == 2 and np.random.poisson(3, 2).size == 2
    assert np.random.binomial(picks, 0.5).size == 3 and np.random.multinomial(5, [0.5, 0.5]).sum() == 5
    np.put(picks, picks, 1)
    assert pickle.loads(pickle.dumps(picks)).tolist() == [1, 0, 1]

    assert pygame.surfarray.make_surface(np.full((2, 2, 3), 9)).get_at((0, 0))[:3] == (9, 9, 9)
    assert pygame.Rect(np.arange(4)) == (0, 1, 2, 3)
"""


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


def test_whole_numbers_have_64_bits_as_on_a_desktop(tmp_path):
    tried(tmp_path, WHOLE_NUMBERS)
    exec(textwrap.dedent(WHOLE_NUMBERS), {"pygame": pygame})


def test_an_index_has_32_bits_and_its_overflow_is_an_error(tmp_path):
    code = """
        import numpy as np
        [places] = np.nonzero(np.ones(70_000))
        assert places.sum() == 2_449_965_000 and (places * 2)[-1] == 139_998
        for overflow in lambda: places * places, lambda: places**2, lambda: places[-1] * places[-1]:
            try:
                overflow()
            except OverflowError as error:
                assert "astype(np.int64)" in str(error)
            else:
                raise AssertionError
    """
    tried(tmp_path, code)
