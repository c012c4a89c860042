"""What a build has to tell an author. The steps return these, and only the command prints them."""

from collections.abc import Iterable
from dataclasses import dataclass

from .errors import UserError


@dataclass(frozen=True)
class Finding:
    """A remark about a game. An error stops the build, and a note does not."""

    game: str
    """The game's id, or the name of its folder if it has none."""
    text: str
    is_error: bool = False


class BuildStopped(UserError):
    """Some findings are errors. The message lists those, and `findings` has the notes too."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__("\n".join(finding.text for finding in self.findings if finding.is_error))


def notes(game: str, texts: Iterable[str]) -> list[Finding]:
    return [Finding(game, text) for text in texts]


def stop_at_errors(findings: Iterable[Finding]) -> None:
    found = tuple(findings)
    if any(finding.is_error for finding in found):
        raise BuildStopped(found)
