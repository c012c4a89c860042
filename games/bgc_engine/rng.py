"""Seeded random numbers that are the same on every platform and in every Python version."""

from collections.abc import Sequence
from typing import TypeVar

__all__ = ["Rng"]

_T = TypeVar("_T")
_MASK = 0xFFFFFFFF


def _scramble(value: int) -> int:
    value = (value ^ value >> 16) * 0x21F0AAAD & _MASK
    value = (value ^ value >> 15) * 0x735A2D97 & _MASK
    return value ^ value >> 15


class Rng:
    """A 32-bit counter and a mixing function. `Rng(seed, level)` gives each level a stream of its own."""

    def __init__(self, *seeds: int) -> None:
        self._state = 0
        for seed in seeds:
            self._state = _scramble((self._state + seed + 1) & _MASK)

    def below(self, count: int) -> int:
        """Draw a whole number from 0 to `count` - 1."""
        self._state = (self._state + 0x9E3779B9) & _MASK
        return _scramble(self._state) * count >> 32

    def between(self, low: int, high: int) -> int:
        """Draw a whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, options: Sequence[_T]) -> _T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[_T]) -> list[_T]:
        left = list(options)
        return [left.pop(self.below(count)) for count in range(len(left), 0, -1)]
