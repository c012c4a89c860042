"""The two kinds of game, engine and plain, and the only code that knows how they differ."""

from ..project.catalog import ENGINE
from ..project.source import GameSource
from .engine import EngineKind
from .kind import Kind
from .plain import PlainKind

__all__ = ["ENGINE_KIND", "KINDS", "PLAIN_KIND", "Kind", "kind_of"]

ENGINE_KIND, PLAIN_KIND = KINDS = EngineKind(), PlainKind()


def kind_of(source: GameSource) -> Kind:
    """Give the engine's kind if any of the game's code imports the engine, and otherwise the plain one."""
    uses_engine = any(name.partition(".")[0] == ENGINE.name for name in source.imports)
    return ENGINE_KIND if uses_engine else PLAIN_KIND
