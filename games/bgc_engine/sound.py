"""Sound effects and music, written as notes. The host synthesises them."""

from functools import cached_property
from typing import Literal, NamedTuple

_SEMITONES = "C.D.EF.G.A.B"

_Note = tuple[str, float, float, int, float, float]
"""Wave, start and length in seconds, MIDI pitch, slide in semitones, volume."""


class Voice(NamedTuple):
    """One line of notes, such as `"C4 E4 - . F#4"`: a dash holds the last note and a dot rests.

    Each takes `step` seconds, and bends by `slide` semitones. Noise is brighter the higher its note.
    """

    wave: Literal["square", "triangle", "sawtooth", "sine", "noise"]
    notes: str
    step: float = 0.06
    volume: float = 0.5
    slide: float = 0


class Sound:
    """Voices that play together. As music it loops at the end of its longest voice."""

    def __init__(self, *voices: Voice) -> None:
        self._voices = voices

    @cached_property
    def _seconds(self) -> float:
        return max(len(voice.notes.split()) * voice.step for voice in self._voices)

    @cached_property
    def _notes(self) -> list[_Note]:
        notes: list[_Note] = []
        for wave, line, step, volume, slide in self._voices:
            beat = 0
            for word in " ".join(line.split()).replace(" -", "-").split():
                name = word.rstrip("-")
                beats = 1 + len(word) - len(name)
                if name != ".":
                    pitch = (
                        _SEMITONES.index(name[0]) + ("#" in name) - ("b" in name) + 12 * int(name[-1]) + 12
                    )
                    notes.append((wave, beat * step, beats * step, pitch, slide, volume))
                beat += beats
        return sorted(notes, key=lambda note: note[1])
