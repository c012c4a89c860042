"""A site's description: what its site.toml says, with defaults for the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..settings_file import Table

SITE_SETTINGS = "site.toml"


@dataclass(frozen=True)
class SiteInfo:
    """How a site presents itself. docs/site-toml.md explains the fields."""

    folder: Path | None = None
    """The folder that holds site.toml, and that its paths start from."""
    title: str = ""
    tagline: str = ""
    logo: str = ""
    icon: str = ""
    url: str = ""
    """With a slash at its end."""
    language: str = "en"
    languages: Sequence[str] = ()
    """Those that it offers. If there are none, it offers all that have a catalogue."""
    footer: str = ""
    head: str = ""
    static: str = ""
    credit: bool = True
    studio: bool = False
    leave_out: Sequence[str] = ()
    palette: Mapping[str, str] = field(default_factory=dict)
    """The colours that stand in for those of the engine's palette on its pages."""
    games: Mapping[str, Table] = field(default_factory=dict)
    """The keys of game.toml that it sets, by the name of each game's folder or script."""

    def path(self, name: str) -> Path:
        return (self.folder or Path()) / name
