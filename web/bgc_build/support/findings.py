"""What a build has to tell an author. The steps return these, and only the command prints them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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


class _GameStopped(Exception):
    """A game has an error, so its build goes no further."""


class Findings:
    """All that a build has found so far."""

    def __init__(self) -> None:
        self.all: list[Finding] = []

    @contextmanager
    def about(self, game: str) -> Iterator[None]:
        """Run some steps of one game's build. An error ends them, and is kept as a finding."""
        try:
            yield
        except _GameStopped:
            pass
        except UserError as error:
            self.all.append(Finding(game, str(error), is_error=True))

    def add(self, findings: Iterable[Finding]) -> None:
        """Keep these. If one is an error, leave the `about` block that this is called in."""
        found = list(findings)
        self.all += found
        if any(finding.is_error for finding in found):
            raise _GameStopped

    def stop_at_errors(self, *, unless: bool) -> None:
        if not unless and any(finding.is_error for finding in self.all):
            raise BuildStopped(self.all)
