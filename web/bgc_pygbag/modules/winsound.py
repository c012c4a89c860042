"""`winsound`, played through pygame's mixer."""

import io
import math
import time
import wave
from array import array
from pathlib import Path
from types import ModuleType

import pygame

from ..files.paths import real_path
from ..patching import replace

FLAGS = {
    "SND_SYNC": 0,
    "SND_ASYNC": 1,
    "SND_NODEFAULT": 2,
    "SND_MEMORY": 4,
    "SND_LOOP": 8,
    "SND_NOSTOP": 16,
    "SND_PURGE": 64,
    "SND_APPLICATION": 128,
    "SND_NOWAIT": 8192,
    "SND_ALIAS": 65536,
    "SND_FILENAME": 131072,
    "MB_OK": 0,
    "MB_ICONHAND": 16,
    "MB_ICONQUESTION": 32,
    "MB_ICONEXCLAMATION": 48,
    "MB_ICONASTERISK": 64,
}
RATE, LOUDNESS = 22050, 8000
SYSTEM_BEEP = (750, 120)
"""The pitch in hertz and the length in milliseconds of what stands in for each of Windows' own sounds."""

_playing: list[pygame.Sound] = []


def _sound(source: str | io.BytesIO) -> pygame.Sound:
    if not pygame.mixer.get_init():
        pygame.mixer.init()
    return pygame.mixer.Sound(source)


def _tone(frequency: int, duration: int) -> pygame.Sound:
    steps = range(RATE * duration // 1000)
    samples = array("h", (int(LOUDNESS * math.sin(math.tau * frequency * at / RATE)) for at in steps))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, samples.itemsize, RATE, 0, "NONE", ""))
        writer.writeframes(samples)
    return _sound(io.BytesIO(file.getvalue()))


def beep(frequency: int, duration: int) -> None:
    _tone(frequency, duration).play()
    time.sleep(duration / 1000)


def message_beep(type: int = 0) -> None:
    _tone(*SYSTEM_BEEP).play()


def play_sound(sound: str | bytes | None, flags: int) -> None:
    """Play one sound at a time. As on Windows, a file that is missing gives the system's beep."""
    while _playing:
        _playing.pop().stop()
    if sound is None or flags & FLAGS["SND_PURGE"]:
        return
    if isinstance(sound, str):
        path = next((it for it in map(real_path, (sound, f"{sound}.wav")) if Path(it).is_file()), None)
        _playing.append(_sound(path) if path else _tone(*SYSTEM_BEEP))
    else:
        _playing.append(_sound(io.BytesIO(sound)))
    _playing[0].play(-1 if flags & FLAGS["SND_LOOP"] else 0)
    if not flags & FLAGS["SND_ASYNC"]:
        time.sleep(_playing[0].get_length())


def fill(module: ModuleType) -> None:
    replace(module, Beep=beep, MessageBeep=message_beep, PlaySound=play_sound, **FLAGS)
