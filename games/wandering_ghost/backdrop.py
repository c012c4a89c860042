"""A room's walls and floor, painted once in the dark and once in the light."""

from functools import cache, lru_cache

import pygame

from bgc_engine.grid import Cell
from bgc_engine.palette import PALETTE
from bgc_engine.rng import Rng
from bgc_engine.sprites import sprite

from . import art
from .furniture import DECAY, Theme, theme_of
from .generator import room_for
from .mansion import draw_mansion
from .room import Room
from .tiles import ROW, Tiles, cell_of, each, square

TILE = 16
SCREEN = 368, 240
LIGHT_RADIUS = 60
_MARGIN = 12
"""What a close-up leaves around the room, which is just enough for a caption."""
_FACE_TOP = 6
"""A wall with floor below it shows its front from this row down."""
_DIM_FLOOR = 58, 58, 92
_DIM_WALL = 140, 136, 176
_SECRET_DOOR = 200, 200, 215
_DOWN, _ALL_ROUND = 4, 15
"""A wall's open sides are bits: up, right, down, left."""
_BARE, _SHADED = -1, -2
"""In place of those bits: floor, and floor in the shadow of a wall."""


@cache
def _light() -> pygame.Surface:
    """Make the light's mask, which is black, and ever more transparent towards its rim."""
    mask = pygame.Surface((2 * LIGHT_RADIUS, 2 * LIGHT_RADIUS), pygame.SRCALPHA)
    for radius in range(LIGHT_RADIUS, 33, -2):
        depth = (LIGHT_RADIUS + 2 - radius) / 28
        alpha = round(255 * depth * depth * (3 - 2 * depth))
        pygame.draw.circle(mask, (0, 0, 0, alpha), (LIGHT_RADIUS, LIGHT_RADIUS), radius)
    return mask


def _shade(colour: str, darkness: float) -> pygame.Color:
    return pygame.Color(PALETTE[colour]).lerp(PALETTE["k"], darkness)


def _floor(theme: Theme) -> pygame.Surface:
    """Draw a floor tile. Its pattern is softened, so that whatever stands on it is easy to make out."""
    image, pattern = pygame.Surface((TILE, TILE)), sprite(theme.floor)
    image.blits([(pattern, (x, y)) for x in range(0, TILE, pattern.width) for y in (0, 8)])
    wash = pygame.Surface(image.size)
    wash.fill(pygame.transform.average_color(image))
    wash.set_alpha(110)
    image.blit(wash)
    return image


def _rug(theme: Theme) -> pygame.Surface:
    """Draw nine tiles of floor with a rug on them. It is round, so that nobody takes it for a wall."""
    image, floor = pygame.Surface((3 * TILE, 3 * TILE)), _floor(theme)
    image.blits([(floor, (x, y)) for x in (0, 16, 32) for y in (0, 16, 32)])
    ground, figure = theme.rug
    for radius, colour in (
        (19, "M"),
        (18, ground),
        (15, figure),
        (14, ground),
        (7, figure),
        (5, ground),
        (2, "M"),
    ):
        pygame.draw.circle(image, PALETTE[colour], (24, 24), radius)
    for petal in range(12):
        x, y = pygame.Vector2(10.5, 0).rotate(30 * petal)
        image.fill(PALETTE[figure], (round(23 + x), round(23 + y), 2, 2))
    return image.subsurface(5, 5, 38, 38)


def _wall(theme: Theme, sides: int, hanging: str) -> pygame.Surface:
    image = pygame.Surface((TILE, TILE))
    image.fill(PALETTE[theme.top])
    for joint in ((0, 3, 16, 1), (0, 11, 16, 1), (4, 4, 1, 7), (12, 12, 1, 4), (12, 0, 1, 3)):
        image.fill(_shade(theme.top, 0.2), joint)
    if sides & _DOWN:
        ground, stripe = theme.paper
        image.fill(PALETTE[ground], (0, _FACE_TOP, TILE, TILE))
        for x in range(1, TILE, 4):
            image.fill(pygame.Color(PALETTE[ground]).lerp(PALETTE[stripe], 0.4), (x, _FACE_TOP, 2, TILE))
        image.fill(_shade(ground, 0.5), (0, _FACE_TOP, TILE, 1))
        if hanging:
            image.blit(sprite(hanging), ((TILE - sprite(hanging).width) // 2, _FACE_TOP + 1))
    elif hanging:
        image.blit(sprite(hanging, swap=f"1{theme.dim_trim}"), (3, 3))
    return image


def _trim(image: pygame.Surface, colour: str, sides: int) -> None:
    """Draw the bright edge that keeps a wall plain to see in the dark."""
    edges = (0, 0, TILE, 1), (TILE - 1, 0, 1, TILE), (0, TILE - 1, TILE, 1), (0, 0, 1, TILE)
    for side, edge in enumerate(edges):
        if sides >> side & 1:
            image.fill(PALETTE[colour], edge)
    if sides & _DOWN:
        image.fill(_shade(colour, 0.25), (0, _FACE_TOP - 1, TILE, 1))


def _dimmed(image: pygame.Surface, light: tuple[int, int, int]) -> pygame.Surface:
    image = image.copy()
    image.fill(light, special_flags=pygame.BLEND_RGB_MULT)
    return image


class RoomLayout:
    """Where a room's cells are on the screen. An upright phone swaps x and y."""

    def __init__(self, room: Room, upright: bool, close_up: bool = False) -> None:
        """Centre a room on the screen.

        In a `close_up`, the screen is little more than the room, so that a phone shows its tiles large.
        """
        self._upright = upright
        self.screen = pygame.Rect(0, 0, *self.turned(*SCREEN))
        self.rect = pygame.Rect(0, 0, *self.turned(room.size[0] * TILE, room.size[1] * TILE))
        if close_up:
            self.screen = self.screen.clip((0, 0), self.rect.inflate(2 * _MARGIN, 2 * _MARGIN).size)
        self.rect.center = self.screen.center

    def turned(self, x: int, y: int) -> tuple[int, int]:
        return (y, x) if self._upright else (x, y)

    def centre(self, position: tuple[float, float]) -> tuple[int, int]:
        x, y = self.turned(round(position[0] * TILE), round(position[1] * TILE))
        return self.rect.x + x + TILE // 2, self.rect.y + y + TILE // 2

    def corner(self, cell: Cell) -> tuple[int, int]:
        x, y = self.centre(cell)
        return x - TILE // 2, y - TILE // 2


class Backdrop:
    """The parts of a room that never move, and the pool of light that shows them."""

    def __init__(self, room: Room, level: int, upright: bool, close_up: bool = False) -> None:
        self.room, self.theme, self.layout = room, theme_of(level), RoomLayout(room, upright, close_up)
        self.dim = pygame.Surface(self.layout.screen.size)
        if self.layout.rect != self.layout.screen:
            draw_mansion(self.dim, self.layout.rect)
        self._lit = self.dim.copy()
        self._tiles: dict[tuple[int, str], tuple[pygame.Surface, pygame.Surface]] = {}
        self._floor, self._rug = _floor(self.theme), _rug(self.theme)
        self._strides = (1, ROW) if upright else (ROW, 1)
        """The bits from a tile to the one below it on the screen, and to the one on its right."""
        self._found: Tiles = 0
        self._glow, self._glow_area = _light(), pygame.Rect()
        width, height = room.size
        self._paint(sum((1 << width) - 1 << y * ROW for y in range(height)))

    def draw(self, surface: pygame.Surface, found: Tiles, light_at: tuple[int, int] | None) -> None:
        """Draw the room, with a pool of light at `light_at`. `found` holds the secret rooms that lie open."""
        if changed := found ^ self._found:
            self._found = found
            self._paint(square(changed))
            self._glow_area = pygame.Rect()
        surface.blit(self.dim)
        if light_at:
            area = _light().get_rect(center=light_at)
            if area != self._glow_area:
                self._glow, self._glow_area = _light().copy(), area
                self._glow.blit(self._lit, (-area.x, -area.y), special_flags=pygame.BLEND_RGB_ADD)
            # In a browser, SDL's blending takes an eighth of the time of pygame's own.
            surface.blit(self._glow, area, special_flags=pygame.BLEND_ALPHA_SDL2)

    def _paint(self, tiles: Tiles) -> None:
        room, theme = self.room, self.theme
        opened = room.floor | self._found
        down, right = self._strides
        beside = opened << down, opened >> right, opened >> down, opened << right
        rng = Rng(0)
        dice = [rng.below(600) for _ in range(47)]
        for one in each(tiles):
            roll, sides, furnishing = dice[(one.bit_length() + room.seconds) % 47], 0, ""
            if one & opened:
                sides = _BARE if one & beside[0] else _SHADED
            else:
                for side, neighbours in enumerate(beside):
                    sides |= bool(one & neighbours) << side
                if sides == _ALL_ROUND and not one & room.secret_doors:
                    furnishing = theme.pieces[roll % len(theme.pieces)]
                elif sides & _DOWN and roll >= 240:
                    furnishing = theme.hangings[roll % len(theme.hangings)]
                elif not sides and roll < 70:
                    furnishing = DECAY[roll % len(DECAY)]
            images = self._tile(sides, furnishing)
            if one & room.secret_doors & ~opened:
                images = _dimmed(images[0], _SECRET_DOOR), _dimmed(images[1], _SECRET_DOOR)
            self._put(images, self.layout.corner(cell_of(one)))
        for middle in each(room.halls | room.flames & self._found):
            x, y = self.layout.corner(cell_of(middle))
            self._put((_dimmed(self._rug, _DIM_FLOOR), self._rug), (x - TILE + 5, y - TILE + 5))
        self._put((sprite(art.ENTRANCE), sprite(art.ENTRANCE)), self.layout.corner(room.entrance))

    def _put(self, images: tuple[pygame.Surface, pygame.Surface], at: tuple[int, int]) -> None:
        self.dim.blit(images[0], at)
        self._lit.blit(images[1], at)

    def _tile(self, sides: int, furnishing: str) -> tuple[pygame.Surface, pygame.Surface]:
        key = sides, furnishing
        if key not in self._tiles:
            self._tiles[key] = self._floor_tile(sides == _SHADED) if sides < 0 else self._wall_tile(*key)
        return self._tiles[key]

    def _floor_tile(self, shaded: bool) -> tuple[pygame.Surface, pygame.Surface]:
        lit = self._floor.copy()
        if shaded:
            lit.fill((160, 150, 180), (0, 0, TILE, 3), pygame.BLEND_RGB_MULT)
        return _dimmed(lit, _DIM_FLOOR), lit

    def _wall_tile(self, sides: int, furnishing: str) -> tuple[pygame.Surface, pygame.Surface]:
        theme = self.theme
        stands = furnishing in theme.pieces
        lit = _wall(theme, 0 if stands else sides, furnishing)
        if stands:
            lit.fill(_shade(theme.top, 0.35))
            lit.fill(PALETTE[theme.top], (0, 12, TILE, 4))
            lit.blit(sprite(furnishing), (3, 13 - sprite(furnishing).height))
        dim = _dimmed(lit, _DIM_WALL)
        for image, colour in ((dim, theme.dim_trim), (lit, theme.lit_trim)):
            if stands:
                pygame.draw.rect(image, PALETTE[colour], image.get_rect(), 1)
            else:
                _trim(image, colour, sides)
        return dim, lit


@lru_cache(2)
def backdrop_for(seed: int, level: int, upright: bool, close_up: bool) -> Backdrop:
    return Backdrop(room_for(seed, level), level, upright, close_up)
