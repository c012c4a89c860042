"""Keeps the mixer fed. Sound is never a reason for a game to stop."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

import pygame

from ....sound import Note, Recording, Sound, notes_of, playable, seconds_of
from ..storage import SoundSettings
from .recordings import frames_of, resampled
from .synth import RATE, in_stereo, length_of, render

CHANNELS = 16
_MUSIC_CHANNEL = 0
_STDERR = 2
_FILE_GAIN = 2
"""A slider at its top halves the notes, to leave room for chords. A file is then played as it is."""
_PIECE = RATE // 10
"""Samples made at a time: few enough to fit in a frame, and enough to outlast several slow ones."""


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """Silence standard error. Without a sound card, ALSA writes eight lines there that read like a crash."""
    stderr, nowhere = os.dup(_STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(stderr, _STDERR)
        os.close(stderr)
        os.close(nowhere)


def open_mixer() -> bool:
    """Open the mixer, and return False if there is no audio device."""
    try:
        with _silenced_stderr():
            pygame.mixer.init(RATE, 32, 2, 512, allowedchanges=0)
        pygame.mixer.set_num_channels(CHANNELS)
    except (pygame.error, NotImplementedError):
        return False
    return True


def _stretches(length: int, *, loops: bool) -> Iterable[range]:
    # Pieces are of one size, as a short last one could end before the next frame has queued another.
    count = max(1, length // _PIECE)
    stretches = [range(length * at // count, length * (at + 1) // count) for at in range(count)]
    return cycle(stretches) if loops else stretches


class Speaker:
    """Plays effects and music through pygame's mixer, a short piece at a time."""

    def __init__(self, settings: SoundSettings) -> None:
        self._settings = settings
        self._tune: Sound | None = None
        self._pieces: dict[int, Iterator[pygame.mixer.Sound]] = {}
        """What each channel has still to play."""
        self._channels = [pygame.mixer.Channel(index) for index in range(CHANNELS)] if open_mixer() else []

    def play(self, sound: list[Note] | Recording, semitones: int, pan: float) -> None:
        if not self._settings.gain("effects"):
            return
        for index, channel in enumerate(self._channels):
            if index != _MUSIC_CHANNEL and index not in self._pieces and not channel.get_busy():
                self._pieces[index] = (
                    self._stream("effects", sound, length_of(sound), semitones, pan)
                    if isinstance(sound, list)
                    else self._stream_file("effects", sound, semitones, pan)
                )
                return

    def loop(self, tune: Sound | None) -> None:
        if tune is self._tune or not self._channels:
            return
        self._tune = tune
        self._pieces.pop(_MUSIC_CHANNEL, None)
        # Stopping a channel starts whatever is queued on it.
        for _ in range(2):
            self._channels[_MUSIC_CHANNEL].stop()
        if tune and isinstance(recording := playable(tune), dict):
            self._pieces[_MUSIC_CHANNEL] = self._stream_file("music", recording)
        elif tune and notes_of(tune):
            self._pieces[_MUSIC_CHANNEL] = self._stream(
                "music", notes_of(tune), round(seconds_of(tune) * RATE)
            )

    def feed(self) -> None:
        """Queue the next piece on each channel that needs one. Call it every frame."""
        for index, pieces in list(self._pieces.items()):
            channel = self._channels[index]
            if channel.get_busy() and channel.get_queue():
                continue
            if not (piece := next(pieces, None)):
                del self._pieces[index]
            elif channel.get_busy():
                channel.queue(piece)
            else:
                channel.play(piece)

    def _stream(
        self, bus: str, notes: Sequence[Note], length: int, semitones: int = 0, pan: float = 0
    ) -> Iterator[pygame.mixer.Sound]:
        for stretch in _stretches(length, loops=bus == "music"):
            samples = render(notes, stretch, self._settings.gain(bus), semitones)
            yield pygame.mixer.Sound(buffer=in_stereo(samples, pan))

    def _stream_file(
        self, bus: str, recording: Recording, semitones: int = 0, pan: float = 0
    ) -> Iterator[pygame.mixer.Sound]:
        frames, speed = frames_of(recording["file"]), 2 ** (semitones / 12)
        length = int(len(frames) // 2 / speed)
        for stretch in _stretches(length, loops=bus == "music") if length else ():
            gain = self._settings.gain(bus) * recording["volume"] * _FILE_GAIN
            yield pygame.mixer.Sound(buffer=resampled(frames, stretch, speed, gain, pan))
