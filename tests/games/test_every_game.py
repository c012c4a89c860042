"""What must be true of any game on the engine."""

import statistics

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bgc_build.kinds.engine.guest import QuietStage
from bgc_engine._core.replay import Replay, decode, encode
from bgc_engine._core.session import Session, pack
from bgc_engine.rules import TICKS_PER_SECOND, Direction, Input
from bgc_engine.testing import play_out
from tests.games.definitions import ENGINE_GAMES, definition, run_and_bot, setup_of

pytestmark = pytest.mark.parametrize("game_id", ENGINE_GAMES)

INPUTS = st.builds(
    Input, st.none() | st.sampled_from(Direction), st.booleans(), st.none() | st.integers(0, 9)
)
STRETCHES = st.tuples(st.none() | INPUTS, st.integers(1, 200), st.integers(0, 300))
"""An input to hold, or None for the bot's; for how many ticks; and how many to rewind afterwards."""
ADDRESS = "https://some-long-user-name.github.io/browser-game-collection/some-games-name/"


def state(value):
    """Everything that a run holds, in a form that can be compared."""
    if isinstance(value, dict):
        return [(key, state(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [state(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(value)
    return value if isinstance(value, int | float | str | None) else state(vars(value))


@settings(max_examples=30)
@given(seed=st.integers(0, 2**32 - 1), stretches=st.lists(STRETCHES, min_size=4, max_size=16), data=st.data())
def test_rewinding_seeking_and_replaying_all_reach_the_same_state(game_id, seed, stretches, data):
    game = definition(game_id)
    setup = setup_of(game_id, seed, data.draw(st.sampled_from(game.modes)).id)
    played, bot = Session(game, setup, stride=12), game.new_bot(seed)
    seen = {0: state(played.run)}
    for held, ticks, back in stretches:
        for _ in range(ticks):
            if not played.run.over:
                played.step(held or (bot(played.run) if bot else Input()))
                seen[played.tick] = state(played.run) if played.tick % 7 == 0 else None
        if back % 2:
            target = max(0, played.tick - back) // 7 * 7
            played.seek(target)
            assert state(played.run) == seen[target]

    replay = decode(encode(Replay(game_id, setup, True, played.codes[: played.tick])))
    watched = Session(game, replay.setup, replay.codes, stride=300)
    for target in played.tick, played.tick // 14 * 7, played.tick:
        watched.seek(target)
        assert state(watched.run) == (state(played.run) if target == played.tick else seen[target])


def test_a_usual_run_fits_a_link_of_2000_characters(game_id):
    """A usual run is the bot's, of up to three minutes."""
    lengths = []
    for seed in range(5):
        inputs = play_out(*run_and_bot(game_id, seed), ticks=180 * TICKS_PER_SECOND)
        fragment = encode(Replay(game_id, setup_of(game_id, seed), False, [pack(each) for each in inputs]))
        lengths.append(len(ADDRESS + fragment))
    assert statistics.median(lengths) < 2000


def luminances(surface):
    """Of 6x6 patches. Each is about the area that WCAG counts as a flash."""
    patches = pygame.image.tobytes(pygame.transform.smoothscale(surface, (6, 6)), "RGB")
    linear = [(value / 255) ** 2.2 for value in patches]
    return [0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in zip(*[iter(linear)] * 3, strict=True)]


def swings(series):
    """The ticks at which the brightness has turned round and moved by a tenth."""
    low = high = series[0]
    rising = None
    for tick, value in enumerate(series):
        low, high = min(low, value), max(high, value)
        if (value - low >= 0.1 and rising is not True) or (high - value >= 0.1 and rising is not False):
            rising, low, high = value - low >= 0.1 and rising is not True, value, value
            yield tick


def test_nothing_flashes_more_than_three_times_a_second(game_id):
    assert len(list(swings([0, 0.5] * 4))) == 7
    run, bot = run_and_bot(game_id, 2, definition(game_id).modes[-1].id)
    view = definition(game_id).new_view(run, QuietStage())
    surface, frames = pygame.Surface(ENGINE_GAMES[game_id].size, depth=32), []
    while not run.over and len(frames) < 4500:
        # The bot gives up after a while, so that warnings and losses are seen too.
        idle = not bot or (len(frames) > 1000 and run.started and not run.waiting)
        view.tick(run.step(Input() if idle else bot(run)))
        view.draw(surface)
        frames.append(luminances(surface))
    for patch in zip(*frames, strict=True):
        ticks = list(swings(patch))
        assert all(last - first >= TICKS_PER_SECOND for first, last in zip(ticks, ticks[6:], strict=False))
