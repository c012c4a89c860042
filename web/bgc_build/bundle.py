"""Turns a game that has passed its trial into all that a site serves for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .kinds.library import Library
from .kinds.preview import Preview
from .kinds.trying import Trial
from .packages import Packages, Served
from .packing.pack import pack
from .packing.pictures import own_icons, own_poster
from .packing.streaming import Stream, divide
from .project.manifest import GameInfo
from .runtime import Runtime
from .support.text import normalize_nfc

ICON_SIDES = {"small": 32, "medium": 192}


@dataclass(frozen=True)
class BuiltGame:
    """A game that is ready for a site, which has nothing left to decide about it."""

    game: GameInfo
    """With the title and the size that its trial run has shown."""
    trial: Trial
    preview: Preview
    archive: bytes
    stream: Stream | None
    """The files of a large game that are not in its archive."""
    poster: tuple[str, bytes]
    """The file's name and its content."""
    icons: Mapping[str, bytes]
    libraries: Sequence[Library]
    packages: Sequence[Served]
    roles: Sequence[str]
    """The parts of the runtime that it starts with."""
    notes: Sequence[str]


def bundle_game(trial: Trial, packages: Packages, runtime: Runtime, *, dev: bool) -> BuiltGame:
    kind, source = trial.kind, trial.source
    preview = kind.preview(source, trial.layout, trial.outcome)
    title = (
        source.game.title if source.game.has_own_title else normalize_nfc(preview.title) or source.game.title
    )
    game = replace(source.game, title=title, size=preview.size)
    notes = list(preview.notes)
    picture = own_poster(game)
    libraries = kind.libraries(source, minify=not dev)
    notes += [note for library in libraries for note in library.notes]

    imports = source.imports.union(trial.outcome.imported, *(package.imports for package in packages.served))
    features = source.features.union(preview.features, *(package.features for package in packages.served))
    imports = imports.union(*(library.imports for library in libraries))
    kept, stream = divide(kind.bundle(source, trial.layout), *trial.reads)
    return BuiltGame(
        game,
        trial,
        preview,
        archive=pack(kept, for_release=not dev),
        stream=stream,
        poster=("poster.webp", picture) if picture else ("poster.png", preview.poster),
        icons=own_icons(game, ICON_SIDES, notes.append),
        libraries=libraries,
        packages=packages.served,
        roles=runtime.startup_roles(imports, features, trial.outcome.first_roles),
        notes=notes,
    )
