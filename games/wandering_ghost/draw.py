"""Draws a run as it stands. Only the flicker and the bobbing come from outside its state."""

from functools import lru_cache

import pygame

from bgc_engine.grid import Cell
from bgc_engine.palette import PALETTE
from bgc_engine.rules import TICKS_PER_SECOND
from bgc_engine.sprites import sprite
from bgc_engine.text import write

from . import art, figures
from .backdrop import TILE, Backdrop, RoomLayout, backdrop_for
from .levels import UNIT
from .room import CAT, Patrol
from .rules import ENDING_TICKS, ESCAPED, INVISIBLE_TICKS, GhostRun, seconds
from .tiles import SIGHT_SQUARED, cell_of, each

_HOLD_TICKS = 35
"""A loss holds the picture on its cause for this long before the ghost fades."""
_BLINK_TICKS = 90


def draw_run(
    surface: pygame.Surface,
    run: GhostRun,
    now: int,
    upright: bool,
    rival: GhostRun | None = None,
    close_up: bool = False,
) -> None:
    backdrop = backdrop_for(run.seed, run.level, upright, close_up)
    layout = backdrop.layout
    backdrop.draw(surface, run.found, layout.centre(run.ghost.position))
    _doors(surface, run, backdrop, now)
    _flames(surface, run, layout, now)
    if rival and rival.level == run.level and not rival.ending:
        facing = layout.turned(rival.ghost.facing.dx, rival.ghost.facing.dy)
        at = layout.centre(rival.ghost.position)
        figures.ghost(surface, at, now + 20, facing=facing, swap="wB ub", alpha=120)
    _mobs(surface, run, layout)
    _ghost(surface, run, layout, now)


def _doors(surface: pygame.Surface, run: GhostRun, backdrop: Backdrop, now: int) -> None:
    room, layout = run.room, backdrop.layout
    for door in each(room.secret_doors & ~run.found):
        figures.shimmer(surface, layout.centre(cell_of(door)), now, backdrop.theme.lit_trim)
    at = layout.centre(room.exit)
    figures.put(surface, sprite(art.EXIT_OPEN if run.exit_open else art.EXIT_LOCKED), at)
    if run.exit_open and not run.ending:
        figures.arrow(surface, at, layout.turned(1, 0), now)


def _flames(surface: pygame.Surface, run: GhostRun, layout: RoomLayout, now: int) -> None:
    room, (x, y) = run.room, run.ghost.position
    showing = (room.floor | run.found) & ~run.taken
    for kind, flames in enumerate((room.flames, room.time_flames, room.invisibility_flames)):
        for cell in map(cell_of, each(flames & showing)):
            if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= SIGHT_SQUARED:
                figures.flame(surface, layout.centre(cell), now, kind)


def _towards(layout: RoomLayout, cell: Cell, onward: Cell) -> tuple[int, int]:
    return layout.turned(onward[0] - cell[0], onward[1] - cell[1])


@lru_cache(32)
def _step(
    patrol: Patrol, steps: int, layout: RoomLayout
) -> tuple[Cell, Cell, list[tuple[pygame.Surface, pygame.Rect]]]:
    """Return what holds for a whole step of a mob: where it began, its facing, and the marks ahead of it."""
    last, onward, after = (patrol.cell(steps * UNIT, ahead) for ahead in range(3))
    facing, colour = _towards(layout, last, onward), "SM"[patrol.kind == CAT]
    marks = [figures.heading_mark(layout.centre(onward), facing, colour)]
    if after != last:
        marks.append(figures.heading_mark(layout.centre(after), _towards(layout, onward, after), colour))
    return layout.centre(last), facing, marks


def _mobs(surface: pygame.Surface, run: GhostRun, layout: RoomLayout) -> None:
    steps, part = divmod(run.walked(), UNIT)
    pixels, stride = round(part * TILE / UNIT), part * 8 // UNIT
    for patrol in run.room.patrols:
        (x, y), facing, marks = _step(patrol, steps, layout)
        surface.fblits(marks)
        draw = figures.cat if patrol.kind == CAT else figures.bunny
        draw(surface, (x + facing[0] * pixels, y + facing[1] * pixels), facing, stride)


def _ghost(surface: pygame.Surface, run: GhostRun, layout: RoomLayout, now: int) -> None:
    glider = run.ghost
    x, y = at = layout.centre(glider.position)
    if run.ending:
        won = run.ending == ESCAPED
        fading = max(0, run.ending_age - _HOLD_TICKS) * 5 // (ENDING_TICKS - _HOLD_TICKS)
        face = art.FACE_HAPPY if won else art.FACE_SHOCKED if run.frozen else art.FACE_SAD
        figures.ghost(surface, at, now * 3 if won else 0, face, alpha=255 - 51 * fading)
    elif run.frozen:
        figures.ghost(surface, at, 0, art.FACE_SHOCKED, swap="wC uB PB")
        figures.ice(surface, at, cracked=run.frozen < TICKS_PER_SECOND)
        write(surface, str(seconds(run.frozen)), (x, y - 19 if y > 28 else y + 19), "B", 2)
    else:
        alpha = 170 if run.immune else 255
        if run.invisible:
            alpha = 200 if run.invisible < _BLINK_TICKS and run.invisible // 12 % 2 else 80
        face = art.FACE_BLINKING if now % 200 > 192 else art.FACE
        facing = layout.turned(glider.facing.dx, glider.facing.dy)
        figures.ghost(surface, at, now, face, facing, moving=glider.ticks_left > 0, alpha=alpha)
        if safe_for := max(run.immune, run.invisible):
            surface.fill(PALETTE["k"], (x - 9, y - 14, 18, 4))
            surface.fill(
                PALETTE["P" if run.invisible else "B"],
                (x - 8, y - 13, 1 + safe_for * 15 // INVISIBLE_TICKS, 2),
            )
