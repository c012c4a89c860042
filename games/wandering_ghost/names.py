"""Players' names, counted as a person would count them."""

import unicodedata

from bgc_engine.language import tr

MAX_CHARACTERS = 12
_MAX_CODE_POINTS = 16
"""In one character. The longest emoji has ten, and a taller stack of marks would spill over other rows."""
_JOINER = "\u200d"
_VIRAMA = 9
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that show nothing."""


def _is_flag_half(text: str) -> bool:
    return len(text) == 1 and "\U0001f1e6" <= text <= "\U0001f1ff"


def _continues(character: str, code_point: str) -> bool:
    category = unicodedata.category(code_point)
    return (
        category[0] == "M"
        or category == "Cf"
        or code_point in "\u0e33\u0eb3\uff9e\uff9f"  # Thai, Lao and kana signs that are classed as letters
        or "\U0001f3fb" <= code_point <= "\U0001f3ff"  # skin tones
        or "\u1160" <= code_point <= "\u11ff"  # the vowel and the end of a Hangul syllable
        or (character[-1] == _JOINER and category in ("So", "Sm", "Cn"))
        or (unicodedata.combining(character[-1]) == _VIRAMA and category == "Lo")
        or (_is_flag_half(character) and _is_flag_half(code_point))
    )


def characters(text: str) -> list[str]:
    """Split text into the characters that a person sees.

    An accented letter, a flag or a family emoji is one, whatever it is made of.
    """
    found: list[str] = []
    for code_point in text:
        if found and _continues(found[-1], code_point):
            found[-1] += code_point
        else:
            found.append(code_point)
    return found


def fault(name: str) -> str:
    """Tell the player why `name` will not do, or return "" if it will."""
    categories = {unicodedata.category(code_point) for code_point in name if code_point not in _BLANKS}
    if categories & {"Cc", "Cs", "Zl", "Zp"}:
        return tr("A name cannot hold tabs, line breaks or control characters. Please type it again.")
    if all(category[0] in "MZ" or category == "Cf" for category in categories):
        return tr("Type a name of 1 to {most} characters.", most=MAX_CHARACTERS)
    found = characters(name)
    if len(found) > MAX_CHARACTERS:
        return tr(
            "That name has {length} characters. Shorten it to {most} or fewer.",
            length=len(found),
            most=MAX_CHARACTERS,
        )
    if max(map(len, found)) > _MAX_CODE_POINTS:
        return tr("That name has too many marks on one character. Remove some.")
    return ""
