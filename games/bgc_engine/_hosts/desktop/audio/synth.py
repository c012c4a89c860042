"""Notes to samples, as bgc_page/js/engine/audio.js has a browser make them.

Any stretch of a sound can be made on its own, so a tune is made a little at a time while it plays.
"""

import math
import random
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise
from operator import add, mul

from ....sound import Note

RATE = 44_100
_TABLE = 2048
_NOISE_RATE = 22_050
_ENVELOPE = (0, 0), (0.05, 1), (0.7, 0.5), (1, 0)
"""Corners: how far through the note, and how loud."""
_FLAT_TOP = 0.848
"""Web Audio scales a wave so that the ringing beside its jump peaks at 1."""

_SHAPES: dict[str, Callable[[float, float], float]] = {
    "sine": lambda turn, edge: math.sin(turn * math.tau),
    "triangle": lambda turn, edge: 1 - abs((turn + 0.25) % 1 * 4 - 2),
    "square": lambda turn, edge: _FLAT_TOP * max(-1, min(1, (0.25 - abs((turn + 0.25) % 1 - 0.5)) / edge)),
    "sawtooth": lambda turn, edge: _FLAT_TOP * ((turn + 0.5) % 1 * 2 - 1) * min(1, abs(turn - 0.5) / edge),
}


@cache
def _cycle(wave: str, octave: int) -> list[float]:
    """Tabulate one cycle of a wave.

    Jumps are spread over about two samples, or high notes would alias into a jangle.
    """
    edge = min(0.25, 1.5 * 2.0**octave / RATE)
    return [_SHAPES[wave](index / _TABLE, edge) for index in range(_TABLE)]


@cache
def _noise() -> list[float]:
    generator = random.Random(0)
    return [generator.random() * 2 - 1 for _ in range(_NOISE_RATE)]


def _travel(speed: float, bend: float, samples: range) -> list[float]:
    """Return a wave's phase at each sample, when its speed is multiplied by e**bend with every sample."""
    if not bend:
        return [speed * sample for sample in samples]
    return [speed / bend * math.expm1(bend * sample) for sample in samples]


def _wave(note: Note, semitones: int, samples: range) -> list[float]:
    wave, _, seconds, pitch, slide, _ = note
    bend = math.log(2) * slide / 12 / (seconds * RATE)
    if wave == "noise":
        noise = _noise()
        places = _travel(2 ** ((pitch + semitones - 96) / 12) * _NOISE_RATE / RATE, bend, samples)
        return [
            noise[(index := int(place) % _NOISE_RATE) - 1] * (1 - place % 1) + noise[index] * (place % 1)
            for place in places
        ]
    hertz = 440 * 2 ** ((pitch + semitones - 69) / 12)
    cycle = _cycle(wave, int(math.log2(hertz)))
    return [cycle[int(place) % _TABLE] for place in _travel(hertz * _TABLE / RATE, bend, samples)]


def _envelope(length: int, peak: float, samples: range) -> list[float]:
    levels: list[float] = []
    for (start, low), (end, high) in pairwise(_ENVELOPE):
        first, last = round(start * length), round(end * length)
        base, slope = peak * low, peak * (high - low) / max(1, last - first)
        wanted = range(max(first, samples.start) - first, min(last, samples.stop) - first)
        levels += [base + slope * sample for sample in wanted]
    return levels


def _span(note: Note) -> tuple[int, int]:
    """Return a note's start and length, in samples."""
    return round(note.start * RATE), round(note.seconds * RATE)


def length_of(notes: Iterable[Note]) -> int:
    return max((sum(_span(note)) for note in notes), default=0)


def render(notes: Sequence[Note], stretch: range, gain: float = 1, semitones: int = 0) -> "array[float]":
    """Synthesise the samples of a sound that `stretch` numbers, as 32-bit floats."""
    mix = [0.0] * len(stretch)
    for note in notes if gain else ():
        start, length = _span(note)
        own = range(max(0, stretch.start - start), min(length, stretch.stop - start))
        if own:
            levels = _envelope(length, note.volume * gain, own)
            part = slice(start + own.start - stretch.start, start + own.stop - stretch.start)
            mix[part] = map(add, mix[part], map(mul, _wave(note, semitones, own), levels))
    return array("f", mix)


def in_stereo(samples: "array[float]", pan: float) -> "array[float]":
    """Interleave left and right samples.

    A panned sound has equal power wherever it is, as in a browser's panner.
    """
    both = samples * 2
    angle = (max(-1, min(1, pan)) + 1) * math.pi / 4
    for ear, gain in enumerate((math.cos(angle), math.sin(angle))):
        both[ear::2] = array("f", [gain * sample for sample in samples]) if pan else samples
    return both
