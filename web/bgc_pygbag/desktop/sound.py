"""pygame.mixer, kept clear of what hangs or crackles in a browser."""

from collections.abc import Callable
from typing import Any

import pygame

from ..patching import call_before, replace
from ..scheduler.yield_policy import YieldPolicy

MIN_BUFFER = 2048
"""SDL mixes on the main thread, so a smaller buffer runs dry during a slow frame."""
BUFFER_POSITION = 3


def _with_safe_buffer(function: Callable[..., None]) -> Callable[..., None]:
    def call(*args: Any, **kwargs: Any) -> None:
        if len(args) > BUFFER_POSITION:
            asked = args[BUFFER_POSITION]
            function(*args[:BUFFER_POSITION], max(asked, MIN_BUFFER), *args[BUFFER_POSITION + 1 :], **kwargs)
        else:
            function(*args, **kwargs | {"buffer": max(kwargs.get("buffer", 0), MIN_BUFFER)})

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

    replace(mixer, init=_with_safe_buffer(mixer.init), pre_init=_with_safe_buffer(mixer.pre_init))
    mixer.pre_init()
    call_before(music, "fadeout", note_fade)
    call_before(music, "load play unload", cut_fade)
    call_before(mixer, "quit", cut_fade)
    call_before(mixer, "quit", release_output)
    call_before(mixer, "get_busy", yield_policy.before_polling)
    call_before(music, "get_busy", yield_policy.before_polling)
    call_before(mixer.Channel, "get_busy", yield_policy.before_polling)
