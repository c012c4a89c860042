"""Whether a plain game draws with OpenGL, and the shaders that it spells out."""

from pathlib import PurePosixPath

from ...analysis.shaders import IS_SHADER
from ...project.source import GameSource

LIBRARIES = ("moderngl", "zengl")
SUFFIXES = (".glsl", ".vert", ".frag", ".vs", ".fs", ".vsh", ".fsh", ".shader", ".txt")


def has_shaders(source: GameSource) -> bool:
    return any(use.module.partition(".")[0] in LIBRARIES for use in source.graph.external)


def uses_opengl(source: GameSource) -> bool:
    return "OPENGL" in source.names or has_shaders(source)


def written_shaders(source: GameSource) -> list[str]:
    in_files = (
        data.decode(errors="replace")
        for name, data in source.files.items()
        if PurePosixPath(name).suffix.lower() in SUFFIXES
    )
    in_code = (text for facts in source.facts.values() for text in facts.shaders)
    return sorted({*in_code, *filter(IS_SHADER.search, in_files)})
