"""pygame's text input, through the real text field that a phone's keyboard and input methods need."""

from typing import Any

import pygame

from ..patching import call_before, replace


def install(field: Any) -> None:
    """Connect pygame's text input to `field`, the object of js/plain/text-input.js."""

    def place(rect: Any) -> None:
        if rect is not None:
            field.place(*pygame.Rect(rect))

    def show_unfinished(text: str) -> None:
        if pygame.display.get_init():
            pygame.event.post(pygame.Event(pygame.TEXTEDITING, text=text, start=len(text), length=0))

    call_before(pygame.key, "start_text_input", field.start)
    call_before(pygame.key, "stop_text_input", field.stop)
    replace(pygame.key, set_text_input_rect=place)
    field.onComposing = show_unfinished
