"""The window: the board in whole pixels, the score lines around it, and a line for notices."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from ....menus import Stat
from ....palette import PALETTE
from .panel import MIN_EM
from .text import render_pixel_text, render_text, wrapped

MIN_WINDOW_SIZE = 400, 360
_ABOVE, _BELOW, _BAR = 3, 2, 6
"""Heights in ems: of the two score lines, and of a replay's controls."""


def em_for(size: tuple[int, int]) -> int:
    return max(MIN_EM, min(size[0] // 26, size[1] // 38, max(16, size[1] // 52)))


def opening_size(canvas: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    """Choose a window size around the largest whole multiple of the canvas that leaves some desktop."""
    room = desktop[0] * 9 // 10, desktop[1] * 9 // 10
    lines = (_ABOVE + _BELOW) * em_for(room)
    scale = max(1, min(room[0] // canvas[0], (room[1] - lines) // canvas[1]))
    return min(room[0], max(640, canvas[0] * scale + 48)), min(room[1], max(620, canvas[1] * scale + lines))


class WindowLayout:
    """Where the board and the score lines go in a window of some size, and how they are drawn."""

    def __init__(self, size: tuple[int, int], canvas: Surface, with_bar: bool) -> None:
        self.area = Rect((0, 0), size)
        self.em = em = em_for(size)
        self._canvas = canvas
        room = Rect(0, _ABOVE * em, size[0], size[1] - (_ABOVE + _BELOW + (_BAR if with_bar else 0)) * em)
        fit = min(room.width / canvas.width, room.height / canvas.height)
        self._scale = int(fit) or fit
        self.board = Rect(0, 0, canvas.width * self._scale, canvas.height * self._scale)
        self.board.center = room.center

    def place_of(self, on_canvas: tuple[int, int, int, int]) -> Rect:
        return Rect([round(measure * self._scale) for measure in on_canvas]).move(self.board.topleft)

    def draw(self, surface: Surface, stats: Sequence[Stat]) -> None:
        surface.fill(PALETTE["n"])
        pygame.draw.rect(surface, PALETTE["k"], self.board.inflate(8, 8))
        resize = pygame.transform.scale if self._scale >= 1 else pygame.transform.smoothscale
        surface.blit(resize(self._canvas, self.board.size), self.board)
        line = Rect(
            0, 0, min(self.area.width - self.em, max(self.board.width, 34 * self.em)), _ABOVE * self.em
        )
        line.midbottom = self.board.midtop
        self._draw_stats(surface, line, [stat for stat in stats if not stat.below], larger=1)
        line = Rect(line.x, self.board.bottom + 2, line.width, _BELOW * self.em - 2)
        self._draw_stats(surface, line, [stat for stat in stats if stat.below], larger=0)

    def _draw_stats(self, surface: Surface, line: Rect, stats: Sequence[Stat], larger: int) -> None:
        dot = round(self.em / 8)
        for scale, extra in ((dot, larger), (dot, 0), (dot - 1, larger), (dot - 1, 0)):
            pairs = [_stat_pictures(stat, scale, scale + extra) for stat in stats]
            widths = [name.width + scale * 4 + value.width for name, value in pairs]
            if sum(widths) + self.em * len(stats) <= line.width:
                break
        # Each has an equal share of the line where it can, so that one does not move when another grows.
        if max(widths, default=0) * len(stats) + self.em * len(stats) <= line.width:
            slots = [line.width / len(stats) for _ in stats]
        else:
            slots = [width + (line.width - sum(widths)) / len(stats) for width in widths]
        foot = line.centery + (scale + extra) * 7 // 2
        for index, (stat, (name, value), width) in enumerate(zip(stats, pairs, widths, strict=True)):
            left = line.x + sum(slots[:index]) + (slots[index] - width) // 2
            surface.blit(name, _standing(name, left, foot))
            surface.blit(value, _standing(value, left + width - value.width, foot))
            if stat.meter is not None:
                meter = Rect(left, foot + dot * 2, width, dot + 1)
                pygame.draw.rect(surface, PALETTE["d"], meter)
                meter.width = round(width * max(0, min(1, stat.meter)))
                pygame.draw.rect(surface, PALETTE["R" if stat.warn else "l"], meter)

    def draw_notice(self, surface: Surface, text: str) -> None:
        lines = wrapped(
            text, self.area.width - self.em, partial(render_text, size=self.em * 7 // 8, colour="k")
        )
        for index, line in enumerate(lines):
            strip = Rect(0, index * line.height, self.area.width, line.height + 6)
            pygame.draw.rect(surface, PALETTE["Y"], strip.move(0, 3 if index else 0))
            surface.blit(line, line.get_rect(center=strip.center))


def _stat_pictures(stat: Stat, name_scale: int, value_scale: int) -> tuple[Surface, Surface]:
    name, value = "RR" if stat.warn else "Sw" if stat.below else "SB" if stat.meter is None else "Sl"
    return render_pixel_text(stat.label, name_scale, name), render_pixel_text(
        f"{stat.value}!" if stat.warn else str(stat.value), value_scale, value
    )


def _standing(picture: Surface, left: float, foot: int) -> Rect:
    """Place a picture of text on a baseline. Only the system's fonts have room for descenders under it."""
    descent = picture.height // 4 if picture.get_flags() & pygame.SRCALPHA else 0
    return picture.get_rect(bottomleft=(left, foot + descent))
