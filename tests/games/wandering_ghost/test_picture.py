import copy
from types import SimpleNamespace

import pygame
import pytest

from bgc_engine.grid import Glider, neighbours
from bgc_engine.rules import Event, Input, Setup
from bgc_engine.sound import notes_of
from tests.games.wandering_ghost.fairness import cells
from wandering_ghost import rules, sounds
from wandering_ghost.backdrop import Backdrop, RoomLayout
from wandering_ghost.draw import draw_run
from wandering_ghost.room import CAT
from wandering_ghost.rules import GhostRun
from wandering_ghost.tiles import tile
from wandering_ghost.view import GhostView


def picture(run, upright=False, rival=None, now=0):
    surface = pygame.Surface(RoomLayout(run.room, upright).screen.size)
    draw_run(surface, run, now, upright, rival)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def patch(surface, run, cell, upright=False):
    return surface.subsurface(*RoomLayout(run.room, upright).corner(cell), 16, 16)


def shows_flame(run, cell, upright=False):
    without = copy.copy(run)
    without.taken |= tile(cell)
    return pixels(picture(run, upright)) != pixels(picture(without, upright))


def view_of(run, calm=False):
    heard = []
    stage = SimpleNamespace(
        calm=calm,
        upright=False,
        small_screen=False,
        rival=None,
        say=str,
        play=lambda *sound: heard.append(sound),
    )
    return GhostView(run, stage), heard


def drawn(view):
    surface = pygame.Surface((368, 240))
    view.draw(surface)
    return pixels(surface)


def luminance(colour):
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in pygame.Color(colour).normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("upright", [False, True])
def test_flames_show_only_in_the_light(upright):
    run = GhostRun(Setup(3, "normal"))
    x, y = run.ghost.cell
    shown = {cell for cell in cells(run.room.flames) if shows_flame(run, cell, upright)}
    near = {
        cell
        for cell in cells(run.room.flames & run.room.floor)
        if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= 10
    }
    assert shown == near != set()


def test_a_secret_room_is_hidden_until_found_and_again_after_a_rewind():
    run = GhostRun(Setup(3, "normal"))
    [flame] = cells(run.room.flames & run.room.secret_tiles)
    run.ghost = Glider(min(cells(run.room.secret_doors)))
    before = pixels(picture(run))
    assert not shows_flame(run, flame)
    run.found = run.room.secret_tiles
    assert shows_flame(run, flame)
    run.found = 0
    assert pixels(picture(run)) == before


@pytest.mark.parametrize("level", range(7, 13))
@pytest.mark.parametrize("upright", [False, True])
def test_walls_mobs_and_the_exit_stand_out_of_the_dark_at_three_to_one(level, upright):
    run = GhostRun(Setup(1, "normal", level))
    room, backdrop = run.room, Backdrop(run.room, level, upright)
    floor, dark = cells(room.floor), backdrop.dim

    def contrast(colour, cell):
        return (luminance(colour) + 0.05) / (
            luminance(pygame.transform.average_color(patch(dark, run, cell, upright))) + 0.05
        )

    for cell in floor:
        for wall in set(neighbours(cell)) - floor - cells(room.secret_doors) - {room.entrance}:
            edge = backdrop.layout.centre(wall)
            dx, dy = backdrop.layout.turned(cell[0] - wall[0], cell[1] - wall[1])
            assert contrast(dark.get_at((edge[0] + min(8 * dx, 7), edge[1] + min(8 * dy, 7))), cell) >= 3
    scene = picture(run, upright)
    for cell in (room.exit, *(patrol.cell(0) for patrol in room.patrols)):
        image = patch(scene, run, cell, upright)
        assert sum(contrast(image.get_at((x, y)), room.start) >= 3 for x in range(16) for y in range(16)) > 60


def test_a_rival_shows_only_in_the_same_level():
    run, rival = GhostRun(Setup(3, "normal")), GhostRun(Setup(3, "normal"))
    rival.ghost = Glider((7, 1))
    assert pixels(picture(run, rival=rival)) != pixels(picture(run))
    rival.level = 2
    assert pixels(picture(run, rival=rival)) == pixels(picture(run))


@pytest.mark.parametrize("calm", [False, True])
def test_decoration_stands_still_under_reduced_motion(calm):
    view, _ = view_of(GhostRun(Setup(3, "normal")), calm)
    view.tick(())
    before = drawn(view)
    for _ in range(25):
        view.tick(())
    assert (drawn(view) == before) == calm


SAMPLES = {
    rules.FlameTaken: (100,),
    rules.Caught: (CAT, 50),
    rules.Ended: (rules.TIMED_OUT,),
}
SHOWN_BY_THE_STATE = rules.Entered, rules.SecondPassed
EVENTS = [kind for kind in Event.__subclasses__() if kind.__module__ == rules.__name__]


@pytest.mark.parametrize("kind", [kind for kind in EVENTS if kind not in SHOWN_BY_THE_STATE])
def test_an_event_alone_makes_a_sight_and_a_sound(kind):
    run = GhostRun(Setup(3, "normal", 2))
    run.started = True
    (view, heard), (uninformed, _) = view_of(run), view_of(run)
    view.tick([kind(*SAMPLES.get(kind, ()))])
    uninformed.tick(())
    for each in [view, uninformed] * 6:
        each.tick(())
    assert notes_of(heard[0][0])
    assert drawn(view) != drawn(uninformed)


@pytest.fixture
def captions(monkeypatch):
    written = []
    monkeypatch.setattr("wandering_ghost.view.write", lambda surface, text, *where: written.append(text))
    return written


def test_entering_a_room_is_heard_and_the_room_is_named(captions):
    run = GhostRun(Setup(3, "normal", 2))
    run.started = True
    view, heard = view_of(run)
    view.tick(())
    view.tick(run.step(Input(pick=rules.RETRY_NOW)))
    drawn(view)
    assert (heard, captions[0][:8]) == ([(sounds.ENTER,)], "Level 2:")


def test_each_of_the_last_seconds_is_heard_and_counted_down(captions):
    run = GhostRun(Setup(3, "normal", 2))
    run.started, run.ticks_left = True, 9 * 60 + 1
    view, heard = view_of(run)
    view.tick(run.step(Input()))
    drawn(view)
    assert (heard, captions) == ([(sounds.TICK, 1)], ["9"])


def test_the_music_follows_the_state_of_play():
    run = GhostRun(Setup(3, "normal"))
    view, _ = view_of(run)
    tunes = [view.music()]
    for change in (
        {"started": True},
        {"taken": run.room.flames},
        {"ticks_left": 600},
        {"ending": rules.ESCAPED},
    ):
        vars(run).update(change)
        tunes.append(view.music())
    assert tunes == [*map(sounds.waltz, range(4)), None]


@pytest.mark.parametrize("mood", range(4))
def test_every_voice_of_the_waltz_fills_its_sixteen_bars(mood):
    voices = sounds.waltz(mood)._voices
    assert {round(len(voice.notes.split()) * voice.step / voices[0].step) for voice in voices} == {16 * 6}
    assert notes_of(sounds.waltz(mood))


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("level", range(1, 7))
def test_a_close_up_holds_the_whole_room_as_the_full_picture_has_it(level, upright):
    run = GhostRun(Setup(3, "normal", level))
    layout = RoomLayout(run.room, upright, close_up=True)
    close = pygame.Surface(layout.screen.size)
    draw_run(close, run, 0, upright, close_up=True)
    for cell in run.ghost.cell, run.room.exit, run.room.entrance:
        assert pixels(close.subsurface(*layout.corner(cell), 16, 16)) == pixels(
            patch(picture(run, upright), run, cell, upright)
        )
