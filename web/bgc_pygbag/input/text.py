"""pygame's text input, through the real text field that a phone's keyboard and input methods need."""

from itertools import pairwise
from typing import Any

import pygame

from ..patching import call_before, replace
from .events import EventHooks
from .presses import Presses

SCANCODES = 512


def _give_keys_their_text(events: list[pygame.Event]) -> None:
    """Mend `unicode`. pygame keeps one text for each key, so a quick "Dd" would read as "dd"."""
    for event, following in pairwise(events):
        if event.type == pygame.KEYDOWN and following.type == pygame.TEXTINPUT and hasattr(event, "scancode"):
            event.unicode = following.text


def install(field: Any, keys: Presses, hooks: EventHooks) -> None:
    """Connect pygame's text input to `field`, the object of js/plain/input/text-input.js."""

    def place(rect: Any) -> None:
        if rect is not None:
            field.place(*pygame.Rect(rect))

    def show_unfinished(text: str) -> None:
        if pygame.display.get_init():
            pygame.event.post(pygame.Event(pygame.TEXTEDITING, text=text, start=len(text), length=0))

    def type_character(character: str) -> None:
        """Press and release the key that has this character, as if the player's layout had one."""
        if not pygame.display.get_init():
            return
        key = ord(character.lower()[0])
        scancode: Any = pygame.key.ScancodeWrapper(range(SCANCODES))[key]  # type: ignore[arg-type]
        mod = pygame.KMOD_LSHIFT if character.isupper() else pygame.KMOD_NONE
        fields = {"unicode": character, "key": key, "mod": mod, "scancode": scancode, "window": None}
        pygame.event.post(pygame.Event(pygame.KEYDOWN, fields))
        if character >= " ":
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=character, window=None))
        pygame.event.post(pygame.Event(pygame.KEYUP, dict(fields)))
        keys.typed |= {scancode} - {0}

    call_before(pygame.key, "start_text_input", field.start)
    call_before(pygame.key, "stop_text_input", field.stop)
    replace(pygame.key, set_text_input_rect=place)
    hooks.on_read.append(_give_keys_their_text)
    field.onComposing, field.onTyped = show_unfinished, type_character
