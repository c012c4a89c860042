from itertools import count

import pytest

from tests.browser.long_play import AUTOPLAY, memory, sit


def test_half_an_hour_of_play_leaves_memory_flat(visitor):
    """The benchmark does this for every game. Here the leaks of the engine and the page are enough."""
    game, seeds = visitor.open("whack-a-mole", cranked=True, scripts=[AUTOPLAY]), count(1)
    game.page.keyboard.press("x")
    sit(game, "whack-a-mole", seeds, seconds=180)
    first = memory(game.page)
    sit(game, "whack-a-mole", seeds, seconds=9 * 180)
    last = memory(game.page)
    assert last == pytest.approx(first, rel=0.05)
    assert last["python"] == pytest.approx(first["python"], rel=0.01)
