"""The one kind of failure that the command line reports without a traceback."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """Something the user can put right. The message names the cause, then the remedy."""


class ToolError(UserError):
    """Another program failed, or ran out of time."""

    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output
        """All that it printed. The message has only the end."""


def nearest(word: str, known: Iterable[str]) -> str:
    """Suggest the name that a mistyped one was meant to be."""
    names = sorted(known)
    close = difflib.get_close_matches(word, names, 1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(names)}."
