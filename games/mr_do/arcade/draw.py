"""What Arcade adds to the picture: the den, the visitors, ice, the diamond and the word in the sky."""

from functools import cache

import pygame

from bgc_engine.language import tr
from bgc_engine.palette import PALETTE
from bgc_engine.rules import Direction
from bgc_engine.sprites import sprite
from bgc_engine.text import label, write

from ..art import STAR
from ..board import CENTRE, Monster
from ..draw import Painter, banner, corner, turned
from ..state import Win
from ..terrain import TILE, WIDTH
from . import art
from .den import PATIENCE_MOVES, Den
from .layouts import layout_name
from .parade import EXTRA, PARADE_TICKS, WORD, AppleEater, LetterMonster, Letters, Parade
from .scoring import DIAMOND, DIAMOND_TICKS, Diamonds

PEEK_TICKS = 30
"""Eyes show in the den for this long before a monster comes out."""
_TILE_WIDTH = 13


@cache
def _letter_monster(letter: str, facing: Direction, stride: bool) -> pygame.Surface:
    image = sprite(art.DRUM, flip=stride).copy()
    image.blit(label(letter, "Y"), (4, 4))
    for x in 4, 11:
        image.set_at((x + facing.dx, 1 + facing.dy), PALETTE["k"])
    return image


@cache
def _sign(held: str) -> pygame.Surface:
    """Draw the EXTRA sign. A letter that is held is lit, and has a frame."""
    sign = pygame.Surface((len(WORD) * _TILE_WIDTH + 1, 13))
    sign.fill(PALETTE["k"])
    for index, letter in enumerate(WORD):
        box = pygame.Rect(1 + index * _TILE_WIDTH, 1, _TILE_WIDTH - 1, 11)
        sign.fill(PALETTE["r" if letter in held else "N"], box)
        if letter in held:
            pygame.draw.rect(sign, PALETTE["y"], box, 1)
        write(sign, letter, box.center, "w" if letter in held else "s")
    return sign


class ArcadePainter(Painter):
    """Draws a run of Arcade as it stands."""

    def cast(self, surface: pygame.Surface, now: int) -> None:
        game = self._game
        if game.board.den and not game.win:
            self._den(surface)
        self._diamond(surface, 0 if self._calm else now)
        sign = _sign(game.part(Letters).held)
        box = surface.blit(sign, ((WIDTH - sign.width) // 2, 0))
        if left := game.part(Parade).ticks_left:
            surface.fill(PALETTE["k"], (box.x, box.bottom, box.width, 3))
            surface.fill(PALETTE["C"], (box.x + 1, box.bottom, 1 + (box.width - 3) * left // PARADE_TICKS, 2))
        super().cast(surface, now)

    def _den(self, surface: pygame.Surface) -> None:
        game = self._game
        x, y = corner(CENTRE)
        surface.blit(sprite(art.DEN), (x, y))
        if game.part(Den).wait < PEEK_TICKS:
            surface.blit(sprite(art.EYES), (x + 5, y + 8))
        else:
            write(surface, str(game.board.den), (x + 8, y + 10), "u")

    def _diamond(self, surface: pygame.Surface, beat: int) -> None:
        diamonds = self._game.part(Diamonds)
        if diamonds.cell:
            x, y = corner(diamonds.cell)
            surface.blit(sprite(art.DIAMOND), (x, y + 2 - beat // 20 % 2))
            surface.blit(sprite(STAR, swap="yC Yw"), (x + (1, 12, 6)[beat // 12 % 3], y + beat // 12 % 3 * 3))
            surface.fill(PALETTE["C"], (x + 1, y + 15, 1 + 13 * diamonds.ticks_left // DIAMOND_TICKS, 1))

    def _monster(self, surface: pygame.Surface, monster: Monster, beat: int) -> None:
        x, y = self.place(monster)
        if monster.frozen:
            ice = pygame.Rect(x, y, TILE, TILE)
            surface.fill(PALETTE["b"], ice)
        super()._monster(surface, monster, beat)
        if monster.frozen:
            surface.fill((30, 70, 90), ice, pygame.BLEND_RGB_ADD)
            pygame.draw.rect(surface, PALETTE["C"], ice, 1)
            pygame.draw.line(surface, PALETTE["w"], (x + 2, y + 6), (x + 6, y + 2))
        elif 2 * monster.thwarted >= PATIENCE_MOVES:
            write(surface, "!!", (x + 8, y - 3), "R")

    def portrait(self, kind: str, facing: Direction, stride: bool) -> pygame.Surface:
        if kind == LetterMonster.kind:
            return _letter_monster(self._game.part(Letters).carried, facing, stride)
        if kind == AppleEater.kind:
            return turned(art.EATER[stride], facing)
        return super().portrait(kind, facing, stride)

    def _victory(self, surface: pygame.Surface, win: Win, y: int) -> None:
        if win == EXTRA:
            banner(surface, "E X T R A !", tr("One more life") + f"  +{win.bonus}", y)
        elif win == DIAMOND:
            banner(surface, tr("Diamond!"), tr("Level clear") + f"  +{win.bonus}", y)
            surface.blits([(sprite(art.DIAMOND), (x, y - 6)) for x in (40, WIDTH - 55)])
        else:
            super()._victory(surface, win, y)

    def _level_intro(self, surface: pygame.Surface) -> None:
        """Write the level's opening words above and below the den, which stays in view."""
        write(surface, tr("Level {level}", level=self._game.level), (WIDTH / 2, 96), "y", 2)
        write(surface, tr(layout_name(self._game.level)), (WIDTH / 2, 114), "C")
        write(surface, tr("Move to start"), (WIDTH / 2, 158))
