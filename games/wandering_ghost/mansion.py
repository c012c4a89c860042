"""The house and the night around a room that does not fill the screen."""

import pygame

from bgc_engine.palette import PALETTE
from bgc_engine.rng import Rng
from bgc_engine.sprites import sprite

from .art import mirrored

_WINDOW = mirrored("..kk .koy koyY koyy kkkk koyy kooy kooo kkkk ssss")
_DARK = "on yN Yv"
_BAT = mirrored("k...k. kk..kk kkkkkk .k.kkk .....k")
_GRAVE = mirrored(".sss ssSs sSSS ssSs ssSs dsss dddd").replace("S", "d")
_PUMPKIN = mirrored("....g ..oog .oomo ookmo okkoo ooook okooo ookkk .oomo")
_RAILING = ".v... .v... vvvvv .v... .v... .v... vvvvv .v..."
_TOWER_WIDTH = 26


def _sky(surface: pygame.Surface, rng: Rng) -> None:
    width, height = surface.size
    for y in range(0, height, 8):
        surface.fill(pygame.Color(PALETTE["k"]).lerp(PALETTE["i"], 0.15 + 0.6 * y / height), (0, y, width, 8))
    for index in range(90):
        surface.fill(PALETTE["vVsSw"[index % 5]], (rng.below(width), rng.below(height * 3 // 4), 1, 1))


def _moon(surface: pygame.Surface) -> None:
    pygame.draw.circle(surface, PALETTE["N"], (20, 18), 16)
    pygame.draw.circle(surface, PALETTE["Y"], (20, 18), 12)
    for x, y, radius in ((16, 14, 3), (25, 20, 2), (18, 24, 2)):
        pygame.draw.circle(surface, PALETTE["f"], (x, y), radius)
    surface.blit(sprite(_BAT), (21, 10))


def _roof(surface: pygame.Surface, left: int, right: int, eaves: int, height: int, inset: int) -> None:
    """Draw rows of slates that close in by `inset` on each side."""
    for row in range(height):
        start = left + inset * row // height
        width, y = left + right - 2 * start, eaves - row - 1
        surface.fill(PALETTE["k"], (start - 1, y - 1, width + 2, 2))
        surface.fill(PALETTE["v" if row % 4 else "n"], (start, y, width, 1))
        for x in range(left + row // 4 % 2 * 3, right - 2, 6) if row % 4 else ():
            if start < x < start + width:
                surface.set_at((x, y), PALETTE["N"])
        surface.set_at((start, y), PALETTE["V"])


def _bricks(surface: pygame.Surface, wall: pygame.Rect, rng: Rng) -> None:
    surface.fill(PALETTE["k"], wall.inflate(2, 0).clip(surface.get_rect()))
    surface.fill(PALETTE["N"], wall.clip(surface.get_rect()))
    for y in range(wall.top + 2, wall.bottom - 2, 4):
        surface.fill(PALETTE[rng.choice("nnd")], (wall.x + rng.below(wall.width - 5), y, 5, 2))


def _tower(surface: pygame.Surface, left: int, width: int, room: pygame.Rect, rng: Rng) -> None:
    wall = pygame.Rect(left, room.top + 30, width, room.height - 30)
    _bricks(surface, wall, rng)
    _roof(surface, wall.left - 2, wall.right + 2, wall.top, 36, width // 2 + 2)
    for y in range(wall.top + 10, wall.bottom - 20, 30):
        surface.blit(sprite(_WINDOW, swap=rng.choice(("", "", _DARK))), (wall.centerx - 4, y))


def _tree(
    surface: pygame.Surface, foot: pygame.Vector2, branch: pygame.Vector2, depth: int, rng: Rng
) -> None:
    pygame.draw.line(surface, PALETTE["k"], foot, foot + branch, depth)
    for turn in (-1, 1) if depth > 1 else ():
        _tree(surface, foot + branch, branch.rotate(turn * rng.between(12, 38)) * 0.66, depth - 1, rng)


def _garden(surface: pygame.Surface, room: pygame.Rect, rng: Rng) -> None:
    width, height = surface.size
    lawn = pygame.Color(PALETTE["t"]).lerp(PALETTE["k"], 0.6)
    surface.blits([(sprite(_RAILING), (x, room.bottom - 12)) for x in range(0, width, 5)])
    surface.fill(lawn, (0, room.bottom - 4, width, height))
    for _ in range(120):
        surface.fill(PALETTE["t"], (rng.below(width), rng.between(room.bottom - 4, height), 2, 1))
    for index, x in enumerate(range(8, width - 20, 38) if height - room.bottom > 24 else ()):
        surface.blit(
            sprite(_GRAVE if index % 3 else _PUMPKIN), (x + rng.below(12), height - rng.between(10, 12))
        )


def draw_mansion(surface: pygame.Surface, room: pygame.Rect) -> None:
    """Draw the house and the night. The room is a cutaway, so its rectangle is left to be painted over."""
    rng = Rng(13)
    _sky(surface, rng)
    if room.left + room.top > 48:
        _moon(surface)
    if room.left > 40:
        for x in (14, surface.width - 14):
            _tree(surface, pygame.Vector2(x, room.bottom), pygame.Vector2(0, -34), 5, rng)
    _garden(surface, room, rng)
    if room.top:
        rise = min(room.top - 6, 34)
        for x in (room.left + 44, room.right - 54):
            _bricks(surface, pygame.Rect(x, room.top - rise - 5, 10, 12), rng)
        _roof(surface, room.left - 4, room.right + 4, room.top, rise - 2, rise)
        for step in (-2, -1, 0, 1, 2) if rise > 20 else ():
            x = room.centerx + step * room.width // 7
            surface.blit(sprite(_WINDOW, swap=_DARK if step % 2 else ""), (x - 4, room.top - rise // 2 - 5))
    if room.left:
        width = min(room.left - 4, _TOWER_WIDTH)
        for left in (room.left - width, room.right):
            _tower(surface, left, width, room, rng)
