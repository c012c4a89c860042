"""Keeps the page's two sliders apart, though SDL mixes effects and music into one stream.

The page plays that stream at the louder slider's level. What belongs to the other is turned down here.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import pygame

from ..patching import call_before, replace

LONGEST_EFFECT_SECONDS = 15
"""Many games play their music as a Sound."""


class Volumes:
    """Holds the volumes that the game has set, and gives SDL a share of each."""

    def __init__(self) -> None:
        self._effects_share = self._music_share = self._music = 1.0
        self._sounds: WeakKeyDictionary[pygame.Sound, float] = WeakKeyDictionary()
        sound, music = pygame.mixer.Sound, pygame.mixer.music
        self._set_sound, self._set_music = sound.set_volume, music.set_volume
        initialise, get_sound, get_music = sound.__init__, sound.get_volume, music.get_volume

        def make_sound(made: pygame.Sound, *args: Any, **kwargs: Any) -> None:
            initialise(made, *args, **kwargs)
            self._apply_to_sound(made, 1.0)

        # SDL rounds and clamps a volume, and ignores a negative one, so each goes through it first.
        def set_sound_volume(changed: pygame.Sound, value: float, /) -> None:
            self._set_sound(changed, self._sounds.get(changed, 1.0))
            self._set_sound(changed, value)
            self._apply_to_sound(changed, get_sound(changed))

        def set_music_volume(value: float, /) -> None:
            self._set_music(self._music)
            self._set_music(value)
            self._music = get_music()
            self._apply_to_music()

        def get_sound_volume(asked: pygame.Sound) -> float:
            return self._sounds.get(asked, get_sound(asked))

        def get_music_volume() -> float:
            get_music()
            return self._music

        replace(sound, __init__=make_sound, set_volume=set_sound_volume, get_volume=get_sound_volume)
        replace(music, set_volume=set_music_volume, get_volume=get_music_volume)
        call_before(music, "play", self._apply_to_music)
        call_before(pygame.mixer, "quit", lambda: setattr(self, "_music", 1.0))

    def set_shares(self, effects: float, music: float) -> None:
        self._effects_share, self._music_share = effects, music
        if pygame.mixer.get_init():
            self._apply_to_music()
            for sound, volume in list(self._sounds.items()):
                self._apply_to_sound(sound, volume)

    def _apply_to_music(self) -> None:
        self._set_music(self._music * self._music_share)

    def _apply_to_sound(self, sound: pygame.Sound, volume: float) -> None:
        self._sounds[sound] = volume
        is_music = sound.get_length() > LONGEST_EFFECT_SECONDS
        self._set_sound(sound, volume * (self._music_share if is_music else self._effects_share))


def install() -> Callable[[float, float], None]:
    """Give the function that js/plain/audio.js calls with the shares of effects and music."""
    return Volumes().set_shares
