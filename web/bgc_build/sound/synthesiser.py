"""Plays a MIDI file with simple tones. Each family of General MIDI's instruments has one sound."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

RATE = 32000
MAX_SECONDS = 20 * 60
RELEASE_SECONDS = 0.08
DRUM_CHANNEL = 9
VOLUME, PAN, EXPRESSION, SUSTAIN = 7, 10, 11, 64
"""The numbers of the controllers that are followed."""
BASS_DRUMS, TOMS, CYMBALS = (35, 36), (41, 43, 45, 47, 48, 50), (46, 49, 51, 52, 55, 57, 59)
PEAK = 0.8


class Voice(NamedTuple):
    """How an instrument sounds."""

    harmonics: tuple[float, ...]
    attack: float
    """The seconds that a note takes to grow."""
    decay: float
    """How fast a held note dies away, as a rate for each second."""


PIANO, BELL = Voice((1, 0.5, 0.3, 0.15, 0.08), 0.003, 1.8), Voice((1, 0, 0, 0.35), 0.002, 4)
ORGAN, GUITAR = Voice((1, 0.7, 0.5, 0.4, 0, 0.2), 0.01, 0), Voice((1, 0.7, 0.45, 0.3, 0.2, 0.1), 0.003, 2.5)
BASS, STRINGS = Voice((1, 0.45, 0.15), 0.005, 1.2), Voice((1, 0.5, 0.33, 0.25, 0.2, 0.16), 0.05, 0)
BRASS, REED = Voice((1, 0.8, 0.6, 0.45, 0.3, 0.2), 0.025, 0.2), Voice((1, 0.1, 0.5, 0.1, 0.3), 0.02, 0)
PIPE, SQUARE = Voice((1, 0.15, 0.05), 0.03, 0), Voice((1, 0, 0.33, 0, 0.2, 0, 0.14), 0.003, 0)
FAMILIES = (
    *(PIANO, BELL, ORGAN, GUITAR, BASS, STRINGS, STRINGS, BRASS),
    *(REED, PIPE, SQUARE, STRINGS, PIPE, GUITAR, BELL, BELL),
)
"""General MIDI has eight programs in each, in this order."""


class Note(NamedTuple):
    """A key that has been pressed. A drum has no voice."""

    start: float
    key: int
    voice: Voice | None
    loudness: float
    pan: float


def render(messages: Iterable[Any]) -> Any:
    """Give the stereo samples of a tune. Each message has the seconds since the one before."""
    played = list(_notes(messages))
    length = max((end for _, end in played), default=0)
    samples = np.zeros((round((length + RELEASE_SECONDS) * RATE), 2), np.float32)
    noise = np.random.default_rng(1).uniform(-1, 1, RATE)
    for note, end in played:
        wave = _tone(note.key, note.voice, end - note.start) if note.voice else _drum(note.key, noise)
        place = samples[round(note.start * RATE) :][: len(wave)]
        place += np.outer(wave[: len(place)] * note.loudness, np.sqrt([1 - note.pan, note.pan]))
    return samples * (PEAK / max(float(np.abs(samples).max()), PEAK))


def _notes(messages: Iterable[Any]) -> Iterator[tuple[Note, float]]:
    """Give each note with the time at which it ends, and last a silent one for the end of the tune."""
    now, programs = 0.0, [0] * 16
    controls = [{VOLUME: 100, PAN: 64, EXPRESSION: 127, SUSTAIN: 0} for _ in programs]
    sounding: dict[tuple[int, int], Note] = {}
    pressed: set[tuple[int, int]] = set()
    for message in messages:
        now += message.time
        if now > MAX_SECONDS:
            now = MAX_SECONDS
            break
        if message.type == "program_change":
            programs[message.channel] = message.program
        elif message.type == "control_change":
            controls[message.channel][message.control] = message.value
        elif message.type in ("note_on", "note_off"):
            place, settings = (message.channel, message.note), controls[message.channel]
            pressed.discard(place)
            if message.type == "note_on" and message.velocity:
                if place in sounding:
                    yield sounding[place], now
                voice = None if message.channel == DRUM_CHANNEL else FAMILIES[programs[message.channel] // 8]
                level = message.velocity * settings[VOLUME] * settings[EXPRESSION] / 127**3
                sounding[place] = Note(now, message.note, voice, level**1.5 / 2, settings[PAN] / 127)
                pressed.add(place)
        for place in sorted(sounding.keys() - pressed):
            if controls[place[0]][SUSTAIN] < 64:
                yield sounding.pop(place), now
    yield from ((note, now) for note in [*sounding.values(), Note(now, 0, None, 0, 0)])


def _tone(key: int, voice: Voice, seconds: float) -> Any:
    times = np.arange(round((seconds + RELEASE_SECONDS) * RATE)) / RATE
    pitch = 440 * 2 ** ((key - 69) / 12)
    wave = np.zeros(len(times))
    for number, strength in enumerate(voice.harmonics, 1):
        # A harmonic above half the rate would come back as a false note.
        if strength and number * pitch < RATE / 2:
            wave += strength * np.sin(2 * np.pi * number * pitch * times)
    shape = np.minimum(times / voice.attack, 1) * np.exp(-voice.decay * times)
    return wave * shape * np.clip((seconds - times) / RELEASE_SECONDS + 1, 0, 1) / sum(voice.harmonics)


def _drum(key: int, noise: Any) -> Any:
    times = np.arange(RATE // 2) / RATE
    if key in (*BASS_DRUMS, *TOMS):
        pitch = 50 if key in BASS_DRUMS else 80 + 10 * (key - TOMS[0])
        # A skin's pitch starts high, and drops as it settles.
        return np.sin(2 * np.pi * pitch * (times + (1 - np.exp(-30 * times)) / 20)) * np.exp(-14 * times)
    return noise[: len(times)] * np.exp(-(9 if key in CYMBALS else 35) * times) / 2
