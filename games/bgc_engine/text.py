"""Short labels on the canvas, in the pixel font. Words that players type belong in menus instead."""

from functools import lru_cache

import pygame

from ._font import GLYPHS
from .sprites import blank, sprite

__all__ = ["label", "write"]


@lru_cache(128)
def label(text: str, colour: str = "w", scale: int = 1) -> pygame.Surface:
    """Render `text` in capitals, in a palette colour, with a dark outline."""
    glyphs = [GLYPHS.get(letter, GLYPHS["?"]).split() for letter in text.upper() or " "]
    # An accent or a Chinese character is taller than the rest, and all stand on one line.
    height = max(map(len, glyphs))
    glyphs = [["." * len(rows[0])] * (height - len(rows)) + rows for rows in glyphs]
    art = " ".join(".".join(row) for row in zip(*glyphs, strict=True))
    outline = sprite(art, swap="#k")
    surface = blank((outline.width + 2, height + 2))
    surface.blits([(outline, (x, y)) for x in range(3) for y in range(3)])
    surface.blit(sprite(art, swap="#" + colour), (1, 1))
    return pygame.transform.scale_by(surface, scale)


def write(
    surface: pygame.Surface, text: str, centre: tuple[float, float], colour: str = "w", scale: int = 1
) -> None:
    """Draw a label around `centre`, nudged so that it stays on the surface. A large one shrinks to fit."""
    image = label(text, colour, scale)
    if scale > 1 and image.width > surface.width:
        image = label(text, colour, max(1, surface.width * scale // image.width))
    surface.blit(image, image.get_rect(center=centre).clamp(surface.get_rect()))
