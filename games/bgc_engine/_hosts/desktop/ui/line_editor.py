"""The text in a menu's field."""

import pygame

MAX_CHARACTERS = 200


class LineEditor:
    """One line of text with a caret. The text that it opens with is selected, so typing replaces it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.caret = len(text)
        self.all_selected = bool(text)
        self.composing = ""
        """What an input method is still working on."""

    def insert(self, typed: str) -> None:
        if self.all_selected:
            self._clear()
        typed = " ".join(typed.splitlines())[: max(0, MAX_CHARACTERS - len(self.text))]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)
        self.composing = ""

    def press(self, key: int) -> None:
        text, caret = self.text, self.caret
        moves = {
            pygame.K_LEFT: caret - 1,
            pygame.K_RIGHT: caret + 1,
            pygame.K_HOME: 0,
            pygame.K_END: len(text),
        }
        if self.all_selected and key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self._clear()
        elif key in moves:
            self.all_selected = False
            self.caret = max(0, min(len(text), moves[key]))
        elif key == pygame.K_BACKSPACE and caret:
            self.text, self.caret = text[: caret - 1] + text[caret:], caret - 1
        elif key == pygame.K_DELETE:
            self.text = text[:caret] + text[caret + 1 :]

    def _clear(self) -> None:
        self.text, self.caret, self.all_selected = "", 0, False
