"""Runs in the browser: mends what pygame-ce's WebAssembly build does differently from a desktop's.

These are made at start-up, and not in the source, so that they also serve a wheel that we did not compile.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import FrozenImporter, ModuleSpec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

COPY = "/tmp/file-object"
FILE_KEYWORDS = ("file", "filename")
VIEW_KINDS = {"R": "0", "G": "1", "B": "2", "A": "3", "C": "R", "P": "G"}
"""For each of pixelcopy's kinds, that of `Surface.get_view` which has the same number."""

repairs: Any = None
"""The functions of js/pygame.js that reach into the interpreter. The boot script sets this."""


def install() -> None:
    """Make the repairs. pygame calls this once its C modules exist, and before anything uses them."""
    pygame: Any = sys.modules["pygame"]
    image, font, freetype, mixer = pygame.image, pygame.font, pygame._freetype, pygame.mixer
    pygame.mixer_music = sys.modules["pygame.mixer_music"] = mixer.music
    # A plain game's runner fills this one.
    pygame.scrap = sys.modules["pygame.scrap"] = type(sys)("pygame.scrap")
    # These find their state through the interpreter, which only an import would have told.
    for module in freetype, pygame.display:
        repairs.registerModule(id(module))
    # WebAssembly checks each call's parameters, so dropping one of these would kill the interpreter.
    for kind in (pygame.window.Window, pygame._render.Renderer, pygame._render.Texture):
        repairs.wrapDestructor(id(kind))
    # Without vector code, as in Pyodide's wheel, SDL's alpha blit is several times as fast as pygame's own.
    if pygame.transform.get_smoothscale_backend() == "GENERIC":
        os.environ.setdefault("PYGAME_BLEND_ALPHA_SDL2", "1")

    for name in ("load", "load_basic", "load_extended", "load_sized_svg", "load_animation"):
        setattr(image, name, _function_taking_file_objects(getattr(image, name)))
    mixer.music.load = _function_taking_file_objects(mixer.music.load)
    mixer.music.queue = _function_taking_file_objects(mixer.music.queue)
    mixer.Sound = mixer.SoundType = _class_taking_file_objects(mixer.Sound)
    font.Font = font.FontType = _class_taking_file_objects(font.Font)
    freetype.Font = _class_taking_file_objects(freetype.Font)
    pygame.pixelcopy.surface_to_array = _reading_planes(pygame.pixelcopy.surface_to_array)


def load_sdl2() -> None:
    """Load pygame._sdl2's C modules when it is imported. pygame would do that at every start."""
    sys.modules["pygame.base"].import_cython(ModuleSpec("", FrozenImporter))  # type: ignore[arg-type]


def _reading_planes(copy: Callable[..., None]) -> Callable[..., None]:
    """Mend `surface_to_array`, and so `surfarray.array_red` and its like.

    In a build of one piece, its `kind` is read by the function of that name for `Surface.get_view`, which
    numbers the kinds differently.
    """

    def call(array: Any, surface: Any, kind: str = "P", *args: Any, **kwargs: Any) -> None:
        if kind.upper() not in VIEW_KINDS:
            raise TypeError(f"unrecognized view kind {kind!r}")
        copy(array, surface, VIEW_KINDS[kind.upper()], *args, **kwargs)

    return call


def _call_with_path(load: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call a loader. This build's take only paths, so a file object is first copied to a file."""
    keyword = next((name for name in FILE_KEYWORDS if name in kwargs), None)
    source: Any = kwargs[keyword] if keyword else next(iter(args), None)
    if not hasattr(source, "read"):
        return load(*args, **kwargs)
    # Some formats, such as TGA, are known only by their suffix.
    name = getattr(source, "name", None)
    path = COPY + (os.path.splitext(name)[1] if isinstance(name, str) else "")  # noqa: PTH122 (slow to import)
    content = source.read()
    if isinstance(content, str):
        raise ValueError("The file must be opened in binary mode.")
    try:
        with open(path, "wb") as copy:  # noqa: PTH123
            copy.write(content)
        return load(*args, **kwargs | {keyword: path}) if keyword else load(path, *args[1:], **kwargs)
    finally:
        # Fonts and music go on reading from the file. It lasts until they close it.
        os.unlink(path)  # noqa: PTH108


def _function_taking_file_objects(load: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        return _call_with_path(load, args, kwargs)

    call.__name__ = call.__qualname__ = load.__name__
    return call


def _class_taking_file_objects(base: Any) -> type:
    def initialise(self: object, *args: Any, **kwargs: Any) -> None:
        _call_with_path(base.__init__.__get__(self), args, kwargs)

    return type(
        base.__name__, (base,), {"__init__": initialise, "__module__": base.__module__, "__slots__": ()}
    )
