"""pygame._sdl2's Renderer, whose pictures end a frame as `display.flip` does."""

from typing import Any

from .. import modules


def mend(package: Any) -> None:
    modules.host.display.watch_renderer(package.Renderer)
