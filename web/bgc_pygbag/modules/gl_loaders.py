"""Has moderngl and zengl take their OpenGL from the page, however a game asks them for a context."""

from typing import Any

from .. import modules


def mend(module: Any) -> None:
    window = modules.host.display.opengl
    if module.__name__ == "_zengl":
        module.loader = lambda headless=False: window
        return
    init_context = module.init_context

    def create_context(*_: object, **__: object) -> object:
        """Give a context whatever version is required. What WebGL lacks is reported when it is used."""
        init_context(window)
        return module.get_context()

    module.init_context = lambda loader=None: init_context(window)
    module.create_context = create_context
