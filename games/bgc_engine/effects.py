"""Particles and score pop-ups. They draw on their own generator, so they never disturb the rules."""

from typing import NamedTuple

import pygame

from .palette import PALETTE
from .rng import Rng
from .text import write

__all__ = ["Effects"]

_POPUP_TICKS = 45


class _Particle(NamedTuple):
    born: int
    dies: int
    x: float
    y: float
    dx: float
    dy: float
    gravity: float
    colour: str


class _Popup(NamedTuple):
    born: int
    text: str
    x: float
    y: float
    colour: str


class Effects:
    """The particles and pop-ups of one view."""

    def __init__(self, calm: bool = False) -> None:
        """Start with no effects.

        With `calm`, for reduced motion, there are no particles and pop-ups stand still.
        """
        self._calm = calm
        self._rng = Rng(0)
        self._now = 0
        self._particles: list[_Particle] = []
        self._popups: list[_Popup] = []

    def burst(
        self,
        at: tuple[float, float],
        colours: str,
        count: int = 10,
        speed: float = 1.2,
        gravity: float = 0.06,
        ticks: int = 30,
    ) -> None:
        """Throw particles outwards, in the given palette letters. `speed` is in pixels a tick."""
        rng = self._rng
        for _ in range(0 if self._calm else count):
            dx, dy = pygame.Vector2(speed * rng.between(30, 100) / 100, 0).rotate(rng.below(360))
            end = self._now + rng.between(ticks // 2, ticks)
            self._particles.append(
                _Particle(self._now, end, *at, dx, dy, gravity, PALETTE[rng.choice(colours)])
            )

    def popup(self, text: str, at: tuple[float, float], colour: str = "w") -> None:
        self._popups.append(_Popup(self._now, text, *at, colour))

    def tick(self) -> None:
        self._now += 1
        self._particles = [particle for particle in self._particles if particle.dies > self._now]
        self._popups = [popup for popup in self._popups if popup.born + _POPUP_TICKS > self._now]

    def draw(self, surface: pygame.Surface) -> None:
        for born, end, x, y, dx, dy, gravity, colour in self._particles:
            age = self._now - born
            size = 2 if end - self._now > 6 else 1
            pygame.draw.rect(surface, colour, (x + dx * age, y + (dy + gravity * age / 2) * age, size, size))
        for born, text, x, y, colour in self._popups:
            rise = 0 if self._calm else min(self._now - born, 24) // 2
            write(surface, text, (x, y - rise), colour)
