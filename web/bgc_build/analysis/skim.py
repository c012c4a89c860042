"""The facts of a file that has no syntax tree, because it is too large or has a fault.

Patterns stand in for the parser here, so no import is taken to be certain. The trial run settles that.
"""

import re
from collections import Counter
from collections.abc import Iterator

from .facts import FontRequest, ImportStatement, SourceFacts
from .paths import ANY, MAX_PATH_LENGTH, pattern_of_text

_IMPORT = re.compile(
    r"^[ \t]*(?:from (\.*)([\w.]*) import \(?([\w, *]+)|import ([\w., ]+))(?=[ \t]*(?:[#;)]|$))", re.MULTILINE
)
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_NAME = re.compile(r"\b[^\W\d]\w*")


def skim(text: str) -> SourceFacts:
    names = Counter(match[0] for match in _NAME.finditer(text))
    literals = {match[1] or match[2] or "" for match in _STRING.finditer(text)}
    strings = {literal for literal in literals if 0 < len(literal) <= MAX_PATH_LENGTH}
    return SourceFacts(
        imports=tuple(_imports(text)),
        names=frozenset(names),
        strings=dict.fromkeys(strings, 0),
        paths=frozenset(filter(None, map(pattern_of_text, strings))),
        listed_folders=frozenset([ANY] if names.keys() & {"listdir", "walk", "iterdir", "glob"} else []),
        font_requests=frozenset([FontRequest(ANY, True, True)] if "SysFont" in names else []),
        characters=frozenset(letter for letter in set(text) if not letter.isascii()),
        keys={name: count for name, count in names.items() if name.startswith("K_")},
        is_script=True,
        has_loop="while" in names,
        is_async="await" in names or "asyncio" in names,
    )


def _imports(text: str) -> Iterator[ImportStatement]:
    for match in _IMPORT.finditer(text):
        dots, module, members, modules = match.groups()
        line = text.count("\n", 0, match.start()) + 1
        listed = tuple(part.split()[0] for part in (members or modules).split(",") if part.strip())
        if modules:
            yield from (ImportStatement(line, name) for name in listed)
        else:
            yield ImportStatement(line, module, len(dots), listed)
