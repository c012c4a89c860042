"""pygame.mixer, kept clear of what hangs or crackles in a browser."""

from collections.abc import Callable
from typing import Any

import pygame

from ..patching import call_before, replace
from ..scheduler.yield_policy import YieldPolicy

MIN_BUFFER = 2048
"""SDL mixes on the main thread, so a smaller buffer runs dry during a slow frame."""
PARAMETERS = ("frequency", "size", "channels", "buffer", "devicename", "allowedchanges")
CONVERTED = (".flac", ".opus", ".mid", ".midi")
"""The build has made OGG Vorbis of the files with these endings."""


def _with_safe_settings(function: Callable[..., None]) -> Callable[..., None]:
    def call(*args: Any, **kwargs: Any) -> None:
        settings = dict(zip(PARAMETERS, args, strict=False)) | kwargs
        # The browser's own rate would change the pitch and the length of a sound that the game has made.
        function(**settings | {"buffer": max(settings.get("buffer", 0), MIN_BUFFER), "allowedchanges": 0})

    return call


def _taking_converted_files(load: Callable[..., None]) -> Callable[..., None]:
    def call(filename: Any, namehint: str = "", *args: Any, **kwargs: Any) -> None:
        is_converted = (
            f"{getattr(filename, 'name', filename)}.{namehint}".rstrip(".").lower().endswith(CONVERTED)
        )
        load(filename, "ogg" if is_converted else namehint, *args, **kwargs)

    return call


def install(yield_policy: YieldPolicy, release_output: Callable[[], None]) -> None:
    mixer, music = pygame.mixer, pygame.mixer.music
    fading = False

    def note_fade() -> None:
        nonlocal fading
        fading = True

    def cut_fade() -> None:
        """Stop fading music. SDL would wait for the fade to end, which it cannot while this code runs."""
        nonlocal fading
        if fading and mixer.get_init():
            music.stop()
        fading = False

    replace(mixer, init=_with_safe_settings(mixer.init), pre_init=_with_safe_settings(mixer.pre_init))
    mixer.pre_init()
    replace(music, load=_taking_converted_files(music.load), queue=_taking_converted_files(music.queue))
    call_before(music, "fadeout", note_fade)
    call_before(music, "load play unload", cut_fade)
    call_before(mixer, "quit", cut_fade)
    call_before(mixer, "quit", release_output)
    call_before(mixer, "get_busy", yield_policy.before_polling)
    call_before(music, "get_busy", yield_policy.before_polling)
    call_before(mixer.Channel, "get_busy", yield_policy.before_polling)
