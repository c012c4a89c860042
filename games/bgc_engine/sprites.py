"""Pixel art kept as text: one palette letter a pixel, and a dot where there is none."""

from functools import lru_cache

import pygame

from .palette import PALETTE

__all__ = ["blank", "sprite"]

_CLEAR = "#ff00ff"
_COLOUR_OF_BYTE = [pygame.Color(PALETTE.get(chr(code), _CLEAR)) for code in range(128)]


def blank(size: tuple[int, int]) -> pygame.Surface:
    """Make a transparent surface. It uses a colour key, which blits far faster than alpha in a browser."""
    surface = pygame.Surface(size)
    surface.fill(_CLEAR)
    surface.set_colorkey(_CLEAR)
    return surface


@lru_cache(1024)
def sprite(art: str, *, flip: bool = False, swap: str = "", scale: int = 1) -> pygame.Surface:
    """Draw the picture that `art` spells. `swap="rb ow"` paints red as blue and orange as white.

    The surface is cached and shared, so copy it before changing it.
    """
    rows = art.translate({ord(pair[0]): pair[1] for pair in swap.split()}).split()
    letters = "".join(rows)
    width, height = len(rows[0]), len(rows)
    if any(len(row) != width for row in rows) or not set(letters) <= {".", *PALETTE}:
        raise ValueError(f"A sprite needs rows of one length, made of dots and palette letters:\n{art}")
    indexed = pygame.image.frombytes(letters.encode(), (width, height), "P")
    indexed.set_palette(_COLOUR_OF_BYTE)
    surface = blank((width, height))
    surface.blit(indexed)
    return pygame.transform.scale_by(pygame.transform.flip(surface, flip, False), scale)
