"""pygame.scrap, on the browser's clipboard. A page may read that only when the player pastes."""

from typing import Any

import pygame

from ..patching import call_before, replace


def install(clipboard: Any) -> None:
    """Replace `pygame.scrap`. `clipboard` is the object of js/plain/clipboard.js."""

    def is_text(kind: str) -> bool:
        return kind.startswith(pygame.SCRAP_TEXT)

    copied = None

    def put_text(text: str) -> None:
        nonlocal copied
        clipboard.write(copied := text)

    def put(kind: str, data: bytes) -> None:
        if not is_text(kind):
            raise pygame.error(f"Only text can be copied in a browser, not {kind}.")
        put_text(bytes(data).decode(errors="replace").rstrip("\0"))

    def require_window() -> None:
        if not pygame.display.get_init():
            raise pygame.error("scrap system not initialized.")

    def set_mode(mode: int) -> None:
        if mode not in (pygame.SCRAP_CLIPBOARD, pygame.SCRAP_SELECTION):
            raise ValueError("invalid clipboard mode")

    def get(kind: str) -> bytes | None:
        return clipboard.read().encode() if is_text(kind) and clipboard.read() else None

    replace(
        pygame.scrap,
        put_text=put_text,
        get_text=lambda: clipboard.read(),
        has_text=lambda: bool(clipboard.read()),
        init=lambda: None,
        get_init=lambda: True,
        set_mode=set_mode,
        lost=lambda: clipboard.read() != copied,
        put=put,
        get=get,
        contains=lambda kind: get(kind) is not None,
        get_types=lambda: [pygame.SCRAP_TEXT] if clipboard.read() else [],
    )
    call_before(pygame.scrap, "get put", require_window)
