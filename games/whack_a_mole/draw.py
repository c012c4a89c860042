"""The garden, seen from the player's side of the fence."""

from functools import cache

import pygame

from bgc_engine.palette import PALETTE
from bgc_engine.rng import Rng
from bgc_engine.sprites import blank, sprite

from . import art
from .rules import HOLES, MOLE_TICKS

CELL = 48
SKY = 16
MOLE_HEIGHT = 26
SWING_TICKS = 14
BONK_TICKS = 16
_RISE = (10, 17, 23, 26, 26, 25)
_SINK = (5, 10, 15, 19, 22)


def cell_rect(hole: int) -> tuple[int, int, int, int]:
    return hole % 3 * CELL, SKY + hole // 3 * CELL, CELL, CELL


def mouth(hole: int) -> tuple[int, int]:
    """Return the middle of a hole's opening."""
    x, y, _, _ = cell_rect(hole)
    return x + CELL // 2, y + 32


@cache
def _mound() -> pygame.Surface:
    mound = blank((44, 24))
    for colour, rect in (
        ("g", (0, 3, 44, 21)),
        ("E", (1, 1, 42, 21)),
        ("M", (2, 0, 40, 19)),
        ("m", (2, 1, 40, 19)),
        ("E", (6, 3, 32, 13)),
        ("e", (6, 5, 32, 11)),
        ("k", (9, 8, 26, 8)),
    ):
        pygame.draw.ellipse(mound, PALETTE[colour], rect)
    for x, y in ((4, 8), (8, 15), (15, 18), (26, 17), (35, 15), (38, 7)):
        mound.fill(PALETTE["M"], (x, y, 2, 1))
    return mound


@cache
def _lip() -> pygame.Surface:
    """Draw the near edge of a mound, which a mole rises behind."""
    lip = _mound().copy()
    pygame.draw.ellipse(lip, lip.get_colorkey() or 0, (6, 3, 32, 13))
    return lip.subsurface((0, 10, 44, 14))


@cache
def garden() -> pygame.Surface:
    lawn = pygame.Surface((3 * CELL, SKY + 3 * CELL))
    lawn.fill(PALETTE["G"])
    rng = Rng(5)
    for index in range(170):
        lawn.fill(PALETTE["glg"[index % 3]], (rng.below(lawn.width), rng.below(lawn.height), 1, 1))
    lawn.fill(PALETTE["B"], (0, 0, lawn.width, SKY))
    for x in range(0, lawn.width + 12, 12):
        top = rng.between(10, 13)
        pygame.draw.circle(lawn, PALETTE["g"], (x, top), 8)
        pygame.draw.circle(lawn, PALETTE["t"], (x + 2, top + 2), 6)
    lawn.fill(PALETTE["G"], (0, SKY + 1, lawn.width, 6))
    lawn.fill(PALETTE["g"], (0, SKY, lawn.width, 2))
    lawn.blits([(sprite(art.PICKET), (x, 7)) for x in range(1, lawn.width, 8)])
    for hole in range(HOLES):
        x, y = mouth(hole)
        lawn.blit(_mound(), (x - 22, y - 10))
        lawn.blit(sprite(art.TUFT), (x - rng.between(19, 23), y - rng.between(13, 27)))
        flower = sprite(art.FLOWER, swap=rng.choice(("", "wP", "wy yo")))
        lawn.blit(flower, (x + rng.between(14, 19), y - rng.between(17, 28)))
    return lawn


def _in_hole(surface: pygame.Surface, hole: int, image: pygame.Surface, height: int) -> None:
    x, y = mouth(hole)
    surface.blit(image, (x - image.width // 2, y + 5 - height), (0, 0, image.width, height + 1))
    surface.blit(_lip(), (x - 22, y))


def mole(surface: pygame.Surface, hole: int, age: int) -> None:
    """Draw a mole that has been up for `age` ticks. It rises, looks both ways, grins, and sinks."""
    left = MOLE_TICKS - 1 - age
    height = _RISE[age] if age < len(_RISE) else _SINK[left] if left < len(_SINK) else MOLE_HEIGHT - 1
    face = art.MOLE if age < 14 else art.MOLE_GLANCING if age < 46 else art.MOLE_SMUG
    _in_hole(surface, hole, sprite(face, flip=(age < 30) == (hole % 2 == 0)), height)
    if height > 20:
        x, y = mouth(hole)
        surface.blits([(sprite(art.PAW), (x + offset, y + 2)) for offset in (-12, 5)])


def bonked_mole(surface: pygame.Surface, hole: int, age: int) -> None:
    squashed = pygame.transform.scale(sprite(art.MOLE_BONKED), (28, 20))
    _in_hole(surface, hole, squashed, min(17, (BONK_TICKS - age) * 2))
    x, y = mouth(hole)
    for star in range(3):
        dx, dy = pygame.Vector2(15, 0).rotate(age * 14 + star * 120)
        surface.blit(sprite(art.STAR), (x - 2 + dx, y - 16 + dy / 3))


def mallet(surface: pygame.Surface, hole: int, age: int) -> None:
    """Draw the mallet. It lands at once, so that a press shows in the very next frame, and then swings up."""
    x, y = mouth(hole)
    angle = max(0, age - 4) * 7
    image = pygame.transform.rotate(sprite(art.MALLET), -angle)
    centre = pygame.Vector2(x + 23, y - 17) + pygame.Vector2(-14, 0).rotate(angle)
    surface.blit(image, image.get_rect(center=centre))
