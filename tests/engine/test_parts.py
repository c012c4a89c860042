"""Random numbers, grids, sprites, notes and markup."""

from collections import Counter
from html.parser import HTMLParser
from itertools import pairwise

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgc_engine._hosts.markup import menu_markup
from bgc_engine.effects import Effects
from bgc_engine.grid import Glider, distances, manhattan, shortest_path
from bgc_engine.menus import Button, Choice, Field, Menu, Table, Text
from bgc_engine.palette import PALETTE
from bgc_engine.rng import Rng
from bgc_engine.rules import Direction, Event
from bgc_engine.sound import Sound, Voice, notes_of, seconds_of
from bgc_engine.sprites import sprite


def test_random_numbers_are_even_and_streams_differ():
    rng = Rng(1)
    counts = Counter(rng.between(1, 6) for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9600 < count < 10_400 for count in counts.values())
    assert len({Rng(seed, level).below(2**32) for seed in range(50) for level in range(50)}) == 2500
    assert sorted(rng.shuffled(range(20))) == list(range(20)) != rng.shuffled(range(20))


def test_directions():
    for direction in Direction:
        assert (direction.opposite.dx, direction.opposite.dy) == (-direction.dx, -direction.dy)
        assert (direction.transposed.dx, direction.transposed.dy) == (direction.dy, direction.dx)


def test_events_are_equal_by_kind_and_fields():
    class Hit(Event):
        hole: int

    class Miss(Event):
        hole: int

    assert Hit(1) == Hit(hole=1) != Hit(2)
    assert Hit(1) != Miss(1)


class Moved(Event):
    x: int


class Jumped(Moved):
    height: int


class Hopped(Moved):
    height: int = 1


class Slid(Moved):
    pass


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        (Jumped(1, 2), {"x": 1, "height": 2}),
        (Jumped(1, height=2), {"x": 1, "height": 2}),
        (Hopped(5), {"x": 5}),
        (Slid(5), {"x": 5}),
    ],
)
def test_an_event_has_its_inherited_fields_first(event, fields):
    assert vars(event) == fields


def test_events_can_be_kept_in_a_set():
    assert {Moved(1), Moved(x=1), Moved(2), Slid(1)} == {Moved(1), Moved(2), Slid(1)} != {Moved(1)}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Jumped(1, heigth=2), r"Jumped has no field 'heigth', only \['x', 'height'\]"),
        (lambda: Moved(1, 9), "Moved was given 2 values"),
        (lambda: Jumped(2, x=1), "Jumped was given two values for 'x'"),
    ],
)
def test_a_value_that_fits_no_field_is_refused(make, cause):
    with pytest.raises(TypeError, match=cause):
        make()


@pytest.mark.parametrize(
    ("voice", "cause"),
    [
        (Voice("sine", "C4 H4"), "'H4' is not a note"),
        (Voice("sine", "c4"), "'c4' is not a note"),
        (Voice("sine", "C4 F#"), "'F#' is not a note"),
        (Voice("sine", "- C4"), "'-' is not a note"),
        (Voice("saw", "C4"), "'saw' is not a wave"),
    ],
)
def test_a_mistyped_sound_is_refused_where_it_is_written(voice, cause):
    with pytest.raises(ValueError, match=cause):
        Sound(voice)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=14))
def test_a_shortest_path_is_a_walk_of_the_least_length(cells):
    start, goal = min(cells), max(cells)
    path, steps = shortest_path(start, {goal}, cells), distances([goal], cells)
    assert (path is None) == (start not in steps)
    if path:
        assert (path[0], path[-1], len(path)) == (start, goal, steps[start] + 1)
        assert all(manhattan(one, other) == 1 and other in cells for one, other in pairwise(path))


def test_a_glider_is_in_its_new_cell_at_once_and_is_drawn_on_the_way():
    glider = Glider((1, 1))
    glider.move(Direction.LEFT, 4)
    glider.tick()
    assert (glider.cell, glider.position) == ((0, 1), (0.75, 1))


def test_a_sprite_has_its_colours_and_holes():
    surface = pygame.Surface((2, 1))
    surface.blit(sprite("r.", flip=True, swap="rb"))
    assert [surface.get_at((x, 0)) for x in (0, 1)] == [pygame.Color("black"), pygame.Color(PALETTE["b"])]


@pytest.mark.parametrize("art", ["rr r", "r?"])
def test_a_bad_sprite_says_what_is_wrong(art):
    with pytest.raises(ValueError, match="rows of one length"):
        sprite(art)


@pytest.mark.parametrize("calm", [False, True])
def test_there_are_no_particles_under_reduced_motion(calm):
    surface, effects = pygame.Surface((9, 9)), Effects(calm)
    effects.burst((4, 4), "w")
    effects.draw(surface)
    assert (surface.get_at((4, 4)) == pygame.Color("black")) == calm


def test_notes_hold_rest_and_take_accidentals():
    sound = Sound(Voice("sine", "A4 -\n - . Bb3 F#5", step=1))
    assert [note[1:4] for note in notes_of(sound)] == [(0, 3, 69), (4, 1, 58), (5, 1, 78)]
    assert seconds_of(sound) == 6


def tags(text):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, [name for name, _ in attributes]))
    items = [
        Text(text),
        Button(text, print),
        Choice(text, [text], 0, print),
        Field(text, text, text, print),
        Table([[text, text]], [text]),
    ]
    parser.feed("".join(menu_markup(Menu(text, items))))
    return found


@given(
    st.lists(st.sampled_from([*"<>\"'&{} =/", "b", "onclick", "{0}", "</td>", "<!--"]), min_size=1).map(
        "".join
    )
)
def test_text_never_becomes_markup(text):
    assert tags(text) == tags("plain")
