"""The window that `pygame.OPENGL` asks for. bgc_page/js/modules/opengl.js draws it."""

from typing import Any

import pygame

from ..patching import replace

UNAVAILABLE = "WebGL 2 is not available"
"""js/plain/run.js looks for this in a traceback."""

_DEFAULTS = {
    **dict.fromkeys(
        (pygame.GL_RED_SIZE, pygame.GL_GREEN_SIZE, pygame.GL_BLUE_SIZE, pygame.GL_STENCIL_SIZE), 8
    ),
    **dict.fromkeys((pygame.GL_CONTEXT_MAJOR_VERSION, pygame.GL_CONTEXT_MINOR_VERSION), 3),
    pygame.GL_DEPTH_SIZE: 24,
    pygame.GL_DOUBLEBUFFER: 1,
}


class OpenGlWindow:
    """Keeps the attributes that a game asks for, and shows its pictures."""

    def __init__(self, page_side: Any) -> None:
        self._page_side = page_side
        self._attributes = dict(_DEFAULTS)
        self.is_open = False
        replace(pygame.display, gl_set_attribute=self._set_attribute, gl_get_attribute=self._get_attribute)

    def _set_attribute(self, flag: int, value: int) -> None:
        self._attributes[flag] = value

    def _get_attribute(self, flag: int) -> int:
        return self._attributes.get(flag, 0)

    def _context(self) -> Any:
        if not (self._page_side and self._page_side.start()):
            raise pygame.error(f"{UNAVAILABLE} here, so there is no OpenGL.")
        return self._page_side

    def open(self, size: tuple[int, int]) -> None:
        self._context().show(*size, self._get_attribute(pygame.GL_MULTISAMPLESAMPLES))
        self.is_open = True

    def close(self) -> None:
        if self.is_open:
            self._page_side.hide()
        self.is_open = False

    def present(self) -> None:
        self._page_side.present()

    def load_opengl_function(self, name: str) -> int:
        """Give a function's address. This makes the window a loader, as moderngl and zengl know one."""
        return int(self._context().address(name))

    def release(self) -> None:
        """Do nothing, as a page has one context for as long as it lasts."""

    def __enter__(self) -> None:
        """Do nothing, as the one context is always current."""

    def __exit__(self, *_: object) -> None:
        """Leave the context current."""
