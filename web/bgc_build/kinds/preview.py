"""What a game's page shows before Python has loaded: its poster, its cast and its title menu."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..project.touch import TouchControls


@dataclass(frozen=True)
class Shaders:
    """What a game that opens an OpenGL window needs. One that has no shaders needs none of these."""

    table: dict[str, object] = field(default_factory=dict)
    """Those that the build has translated."""
    translator: Path | None = None
    needs_translator: bool = False
    """Whether it puts shaders together as it runs. If not, the translator is fetched only for a miss."""
    licences: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Preview:
    """What the pages need to know of a game that only running its code can tell."""

    poster: bytes
    size: tuple[int, int]
    title: str = ""
    """The caption that it gave its window."""
    notes: list[str] = field(default_factory=list)
    features: frozenset[str] = frozenset()
    """The optional parts of pygame that it was seen to use."""
    menu: list[str] = field(default_factory=list)
    daily_menu: list[str] = field(default_factory=list)
    modes: list[tuple[str, str, str]] = field(default_factory=list)
    """Each mode's id, its label, and the end of its high score's key."""
    medals: list[tuple[str, str, str]] = field(default_factory=list)
    """Each medal's id and name, and how it is won."""
    saves: bool = False
    cast: list[tuple[str, str]] = field(default_factory=list)
    """Names, and pictures as data URLs."""
    targets: list[tuple[str, tuple[int, int, int, int], list[str]]] = field(default_factory=list)
    steered: bool = False
    fire_label: str = ""
    pausable: bool = True
    own_keys_line: str = ""
    """What the title screen says of the keyboard once keys are rebound."""
    touch: TouchControls = field(default_factory=TouchControls)
    """A plain game's on-screen keys."""
    shaders: Shaders | None = None
    reports_score: bool = False
    """Whether a plain game has a high score."""
    page_data: dict[str, object] = field(default_factory=dict)
    """What only this kind's script needs to know."""
    translated: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By each language's tag, the fields above that have words in them."""

    def in_language(self, tag: str) -> "Preview":
        words = dict(self.translated.get(tag, {}))
        if "cast" in words:
            words["cast"] = [
                (name, picture) for name, (_, picture) in zip(words["cast"], self.cast, strict=True)
            ]
        return replace(self, **words)
