"""What the rest of the builder may ask of a kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bgc_engine.game import Game

from ..analysis import compacted
from ..languages import Language
from ..project.layout import Layout
from ..project.manifest import GameInfo
from ..project.media import for_the_browser
from ..project.source import GameSource
from ..support.files import Files
from ..trial import Outcome, Sandbox
from .library import Library
from .preview import Preview


class Kind(ABC):
    """One way of writing a game: how such a game is tried, packed, shown, played and replayed."""

    library: Path
    """The package that runs such a game in the browser."""
    page: str
    """The name of its page's template."""
    controls_height: float
    """The height that an embedded page adds around the picture, for each unit of width."""
    needs_trial: bool
    """Whether its page cannot be made without a trial run that has reached its end."""

    @abstractmethod
    def layout(self, source: GameSource, working_folder: str = "", *, nested: bool = False) -> Layout:
        """Lay its files out. The trial run may have shown its `working_folder`, or that it must be nested."""

    def bundle(self, source: GameSource, layout: Layout) -> Files:
        """Give the files that the browser has in /game."""
        return {
            layout.in_bundle(name): compacted(data) if name in source.facts else for_the_browser(name, data)
            for name, data in source.files.items()
        }

    @abstractmethod
    def packed_library(self, *, minify: bool) -> Library:
        """Give `library` as a site serves it."""

    def libraries(self, source: GameSource, *, minify: bool) -> list[Library]:
        """Give what it needs in site-packages besides its packages."""
        return [self.packed_library(minify=minify)]

    @abstractmethod
    def trial(self, source: GameSource, layout: Layout, sandbox: Sandbox) -> Outcome:
        """Run its first seconds."""

    @abstractmethod
    def preview(self, source: GameSource, layout: Layout, outcome: Outcome) -> Preview:
        """Give what its page shows while it loads."""

    @abstractmethod
    def preview_in_studio(self, source: GameSource, layout: Layout, language_data: dict[str, Any]) -> Preview:
        """Do the same in the studio, where this code runs in the browser, with the game's files in /game.

        There has been no trial run, and there is no poster.
        """

    @abstractmethod
    def script_and_styles(self, preview: Preview) -> tuple[str, tuple[str, ...]]:
        """Give the names of what goes into its page."""

    def language_data(self, language: Language) -> tuple[dict[str, object], dict[str, str]]:
        """Give what its page's script needs for a language, and the licences of what is in that."""
        return {}, {}

    @abstractmethod
    def play(self, source: GameSource, packages: Sequence[Path], records: Path) -> bool:
        """Play it in a desktop window, and say whether it ended without an error.

        `packages` are the folders that hold its packages for this machine.
        """

    @abstractmethod
    def load_for_replay(self, game: GameInfo, packages: Sequence[Path]) -> Game[Any]:
        """Give the object whose rules can run one of its replays again."""
