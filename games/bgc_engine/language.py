"""Translating a game's text.

A phrase is written in English, and a catalogue may give it in another language.
"""

from collections.abc import Mapping
from typing import Any

from ._font import GLYPHS

__all__ = ["decimal", "tr", "tr_in", "tr_later", "tr_plural"]

_language: dict[str, Any] = {"messages": {}}


def tr(text: str, /, **values: object) -> str:
    """Translate a phrase, and fill its braces, as in `tr("Level {level}", level=3)`."""
    found: str = _language["messages"].get(text, text)
    return found.format_map(values) if values else found


def tr_in(context: str, text: str) -> str:
    """Translate a word that means something else in another context."""
    found: str = _language["messages"].get(f"{context}\x04{text}", text)
    return found


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a phrase in the form that `count` calls for. That number fills `{count}`."""
    size = abs(count)
    if forms := _language["messages"].get(f"{one}\0{many}"):
        # Every language's rule repeats after the first hundred.
        found: str = forms[int(_language["plurals"][size if size < 200 else 100 + size % 100])]
    else:
        found = one if size == 1 else many
    return found.format(count=count, **values)


def tr_later(text: str) -> str:
    """Put a phrase in the catalogue, and return it as it is. Pass it to `tr` when it is shown."""
    return text


def decimal(number: float, places: int) -> str:
    """Write a number with the language's decimal sign."""
    return f"{number:.{places}f}".replace(".", _language.get("decimal", "."))


def use_language(language: Mapping[str, Any]) -> None:
    """Take up what the build has made of one language's catalogues.

    A host does this before the game loads.
    """
    _language.clear()
    _language.update({"messages": {}, **language})
    GLYPHS.update(language.get("glyphs", {}))
