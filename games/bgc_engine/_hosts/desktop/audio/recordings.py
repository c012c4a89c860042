"""Sound files to samples, at the pitch and the place that a game asks for."""

from array import array
from functools import lru_cache

import pygame


@lru_cache(64)
def frames_of(file: str) -> "array[float]":
    """Decode a file into the mixer's format, which is left and right in turn.

    One that cannot be is silent.
    """
    try:
        return array("f", pygame.mixer.Sound(file).get_raw())
    except pygame.error:
        return array("f")


def resampled(
    frames: "array[float]", stretch: range, speed: float, gain: float, pan: float
) -> "array[float]":
    gains = gain * min(1, 1 - pan), gain * min(1, 1 + pan)
    return array("f", (frames[2 * int(at * speed) + ear] * gains[ear] for at in stretch for ear in (0, 1)))
