"""pygame.scrap, on the browser's clipboard. A page may read that only when the player pastes."""

from typing import Any

import pygame

from ..patching import replace


def install(clipboard: Any) -> None:
    """Replace `pygame.scrap`. `clipboard` is the object of js/plain/clipboard.js."""

    def is_text(kind: str) -> bool:
        return kind.startswith(pygame.SCRAP_TEXT)

    def put(kind: str, data: bytes) -> None:
        if not is_text(kind):
            raise pygame.error(f"Only text can be copied in a browser, not {kind}.")
        clipboard.write(bytes(data).decode(errors="replace").rstrip("\0"))

    def get(kind: str) -> bytes | None:
        return clipboard.read().encode() if is_text(kind) and clipboard.read() else None

    replace(
        pygame.scrap,
        put_text=lambda text: clipboard.write(text),
        get_text=lambda: clipboard.read(),
        has_text=lambda: bool(clipboard.read()),
        init=lambda: None,
        get_init=lambda: True,
        set_mode=lambda mode: None,
        lost=lambda: False,
        put=put,
        get=get,
        contains=lambda kind: get(kind) is not None,
        get_types=lambda: [pygame.SCRAP_TEXT] if clipboard.read() else [],
    )
