"""A staged moment, at twice the size, for the game's card."""

import pygame

from bgc_engine.rules import Direction, Setup

from .ball import Ball
from .board import Board, Monster
from .draw import Painter
from .rules import Dig

_SET = ".w#.cc#. #.#.cc#A #.A##### #..C.o.w #d###.## cc#A#.cc cc###dcc"


def draw_poster(surface: pygame.Surface) -> None:
    places = {(x, y): mark for y, row in enumerate(_SET.split()) for x, mark in enumerate(row)}

    def where(marks: str) -> list[tuple[int, int]]:
        return [cell for cell, mark in places.items() if mark in marks]

    game = Dig(Setup(1, "standard"))
    game.started, game.stun = True, 0
    monsters = [Monster(cell, places[cell] == "d") for cell in where("wd")]
    game.board = Board(set(where(".wdCo")), set(where("c")), where("A"), monsters)
    for monster, facing in zip(monsters, (3, 4, 1, 1), strict=True):
        monster.facing = Direction(facing)
    game.board.player.cell = where("C")[0]
    game.board.player.facing = Direction.RIGHT
    game.ball = Ball(where("o")[0])
    painter = Painter(game, calm=True)
    painter.ground(surface)
    painter.cast(surface, 0)
    surface.blit(pygame.transform.scale_by(surface.subsurface((0, 0, 128, 128)), 2), (-8, 0))
