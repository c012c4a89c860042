"""Sound effects and music, written as notes for the host to synthesise, or kept in files."""

import os
import sys
from functools import lru_cache
from typing import Literal, NamedTuple, TypedDict

__all__ = ["Sound", "Voice"]

_SEMITONES = "C.D.EF.G.A.B"
_WAVES = "square", "triangle", "sawtooth", "sine", "noise"


class Note(NamedTuple):
    """One note, as a host plays it. A page gets these fields as a JSON array, so their order matters."""

    wave: str
    start: float
    """In seconds from the start of the sound."""
    seconds: float
    pitch: int
    """A MIDI note number."""
    slide: float
    """In semitones."""
    volume: float


class Voice(NamedTuple):
    """One line of notes, such as `"C4 E4 - . F#4"`: a dash holds the last note and a dot rests.

    Each takes `step` seconds, and bends by `slide` semitones. Noise is brighter the higher its note.
    """

    wave: Literal["square", "triangle", "sawtooth", "sine", "noise"]
    notes: str
    step: float = 0.06
    volume: float = 0.5
    slide: float = 0


class Recording(TypedDict):
    """A sound file, as a host plays it."""

    file: str
    volume: float


FILES: dict[str, int] = {}
"""The size of each sound's file. A browser decodes the small ones before they are first played."""


class Sound:
    """Voices that play together. As music it loops at the end of its longest voice."""

    def __init__(self, *voices: Voice) -> None:
        """Check the voices, so that a mistake raises `ValueError` on its own line and not during play."""
        for voice in voices:
            if voice.wave not in _WAVES:
                raise ValueError(f"{voice.wave!r} is not a wave. Use one of: {', '.join(_WAVES)}.")
            for word in dict.fromkeys(_words(voice)):
                _pitch(word)
        self._voices = voices
        self._recording: Recording | None = None

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], volume: float = 1) -> "Sound":
        """Use a WAV, OGG or MP3 file.

        `path` starts from the folder of the Python file that makes this call.
        """
        # pathlib is slow to import in a browser.
        folder = os.path.dirname(sys._getframe(1).f_code.co_filename)  # noqa: PTH120
        file = os.path.abspath(os.path.join(folder, path))  # noqa: PTH100, PTH118
        if not os.path.isfile(file):  # noqa: PTH113
            raise FileNotFoundError(f"There is no sound file {file}.")
        sound = cls()
        sound._recording = {"file": file, "volume": volume}
        FILES[file] = os.path.getsize(file)  # noqa: PTH202
        return sound


def _words(voice: Voice) -> list[str]:
    """Split a voice into its notes and rests, each with the dashes that hold it joined to its end."""
    return " ".join(voice.notes.split()).replace(" -", "-").split()


def _pitch(word: str) -> int | None:
    """Return the MIDI pitch of a note, or None for a rest."""
    name = word.rstrip("-")
    if name == ".":
        return None
    if not name or name[0] not in _SEMITONES or not name[-1].isdecimal():
        raise ValueError(
            f"{name or word!r} is not a note. Write a capital from A to G, perhaps # or b, and an octave: "
            "C4, F#4, Bb3. A dot rests, and a dash holds the note before it."
        )
    return _SEMITONES.index(name[0]) + ("#" in name) - ("b" in name) + 12 * int(name[-1]) + 12


def seconds_of(sound: Sound) -> float:
    return max(len(voice.notes.split()) * voice.step for voice in sound._voices) if sound._voices else 0


def playable(sound: Sound) -> list[Note] | Recording:
    return sound._recording or notes_of(sound)


@lru_cache(256)
def notes_of(sound: Sound) -> list[Note]:
    """List the notes that a host plays for a sound, in the order in which they begin."""
    notes: list[Note] = []
    for voice in sound._voices:
        wave, _, step, volume, slide = voice
        beat = 0
        for word in _words(voice):
            beats = 1 + len(word) - len(word.rstrip("-"))
            if (pitch := _pitch(word)) is not None:
                notes.append(Note(wave, beat * step, beats * step, pitch, slide, volume))
            beat += beats
    return sorted(notes, key=lambda note: note.start)
