"""The fairground's sky, the dirt under it, and the tunnels in the dirt."""

from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from bgc_engine.grid import Cell
from bgc_engine.palette import PALETTE
from bgc_engine.rng import Rng
from bgc_engine.sprites import blank, sprite

from . import art
from .board import SIZE

TILE = 16
SKY = 16
WIDTH = SIZE * TILE
TUNNEL = PALETTE["k"]


class Theme(NamedTuple):
    """A level's colours, as palette letters."""

    dirt: str
    seam: str
    highlight: str
    sky: str
    cloud: str


_THEMES = [
    Theme(*letters) for letters in ("mEMBw", "ctCoY", "vNVnv", "MmfBw", "biBPw", "gtGRY", "sdSiV", "EemVP")
]
_WAVE = (0, 0, 1, 2, 3, 3, 2, 1, 0, 1, 1, 0)
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))


def theme(level: int) -> Theme:
    return _THEMES[(level - 1) % len(_THEMES)]


@lru_cache(2)
def _ground(colours: Theme) -> pygame.Surface:
    dirt, seam, light, sky, _ = (pygame.Color(PALETTE[letter]) for letter in colours)
    rng = Rng(*"".join(colours).encode())
    # A strip is drawn and repeated, which is five times less work at the start of a level.
    strip = pygame.Surface((48, SKY + WIDTH))
    strip.fill(dirt)
    for layer, top in enumerate(range(SKY + 26, SKY + WIDTH, 30)):
        shade = dirt.lerp(seam, 0.3 * (1 - layer % 2) + 0.04 * layer)
        strip.fill(shade, (0, top + 3, 48, 30))
        for step in range(12):
            x, y = step * 4, top + _WAVE[(step + layer * 5) % 12]
            strip.fill(shade, (x, y, 4, 4))
            strip.fill(shade.lerp(light, 0.3), (x, y, 4, 1))
    grit = dirt.lerp(seam, 0.9), dirt.lerp(light, 0.4)
    for index in range(70):
        strip.fill(grit[index % 2], (rng.below(47), SKY + rng.below(WIDTH), 1 + (index % 3 == 0), 1))
    strip.fill(sky, (0, 0, 48, SKY))
    strip.fill(PALETTE["G"], (0, SKY - 3, 48, 3))
    for x in range(0, 48, 4):
        strip.fill(PALETTE["l"], (x, SKY - 3, 3, 1))
        strip.fill(PALETTE["g"], (x, SKY - 1, 2, 1))
    ground = pygame.Surface((WIDTH, SKY + WIDTH))
    ground.blits([(strip, (x, 0)) for x in range(0, WIDTH, 48)])
    for index in range(6):
        fossil = sprite(art.FOSSILS[index % 3]).copy()
        fossil.set_alpha(60)
        ground.blit(fossil, (index * 40 + rng.below(30), rng.between(2 * SKY + 8, WIDTH)))
    _fairground(ground, colours.cloud)
    return ground


def _fairground(ground: pygame.Surface, cloud: str) -> None:
    ground.blits([(sprite(art.CLOUD, swap="w" + cloud), at) for at in ((3, 3), (50, 8), (170, 8), (222, 2))])
    for left in 34, 124:
        sag = [(left + 7 * index, 2 + drop) for index, drop in enumerate((0, 0, 1, 1, 2, 2, 2, 1, 1, 0, 0))]
        for index, at in enumerate(sag):
            ground.blit(sprite(art.PENNANT, swap="w" + "ryb"[index % 3]), (at[0] + 3, at[1]))
        pygame.draw.lines(ground, PALETTE["w"], False, [(x + 5, y) for x, y in sag])
    for x, swap in (18, "rb"), (107, ""), (197, "rp"):
        ground.blit(sprite(art.TENT, swap=swap), (x, 1))


@cache
def _joint(dug: tuple[bool, ...], rim: str) -> pygame.Surface:
    """Draw the tile where four cells meet, in the order of `_CORNERS`.

    Tiles that straddle cells can round a corner either way.
    """
    tile = blank((TILE, TILE))
    cells = [pygame.Rect(x * TILE - 8, y * TILE - 8, TILE, TILE) for x, y in _CORNERS]
    holes = [cell for cell, is_dug in zip(cells, dug, strict=True) if is_dug]
    if len(holes) > 2:
        tile.fill(TUNNEL)
        for cell in cells:
            if cell not in holes:
                pygame.draw.rect(tile, PALETTE[rim], cell, border_radius=6)
                pygame.draw.rect(tile, tile.get_colorkey() or 0, cell.inflate(-2, -2), border_radius=5)
        return tile
    if len(holes) == 2 and dug[0] != dug[3]:
        holes = [holes[0].union(holes[1])]
    for colour, grow, radius in (PALETTE[rim], 2, 7), (TUNNEL, 0, 6):
        for hole in holes:
            pygame.draw.rect(tile, colour, hole.inflate(grow, grow), border_radius=radius)
    return tile


class Terrain:
    """A picture of the ground that is repainted only where it has changed."""

    def __init__(self) -> None:
        self._colours: Theme | None = None

    def picture(self, level: int, tunnels: frozenset[Cell]) -> pygame.Surface:
        colours = theme(level)
        ground = _ground(colours)
        if colours != self._colours:
            self._colours = colours
            self._picture = ground.copy()
            self._picture.set_clip((0, SKY, WIDTH, WIDTH))
            self._tunnels: frozenset[Cell] = frozenset()
        changed, self._tunnels = tunnels ^ self._tunnels, tunnels
        for x, y in {(x + dx, y + dy) for x, y in changed for dx, dy in _CORNERS}:
            area = x * TILE - 8, SKY + y * TILE - 8, TILE, TILE
            dug = (x - 1, y - 1) in tunnels, (x, y - 1) in tunnels, (x - 1, y) in tunnels, (x, y) in tunnels
            self._picture.blit(ground, area, area)
            self._picture.blit(_joint(dug, colours.highlight), area)
        return self._picture
