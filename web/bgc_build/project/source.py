"""A game as the build reads it, once: its published files, and the facts of its code."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..analysis import SourceFacts
from ..analysis.features import features_of_files
from ..analysis.graph import ImportGraph, import_graph, imported_names
from ..support.errors import UserError
from ..support.files import Files
from ..support.text import normalize_nfc
from .code import facts_of
from .identity import written_caption
from .manifest import GameInfo
from .publishing.selection import select


@dataclass(frozen=True)
class GameSource:
    """All that the later steps know of an author's folder. Files are named from the game's folder."""

    game: GameInfo
    files: Files
    empty_folders: tuple[str, ...]
    left_out: Mapping[str, str]
    """The reason for each file or folder that is not published."""
    notes: tuple[str, ...]
    facts: Mapping[str, SourceFacts]
    graph: ImportGraph
    opened: frozenset[str] = frozenset()
    """The files that are published because the trial run asked for them."""

    @property
    def imports(self) -> set[str]:
        """Every dotted name that any of its files may import."""
        return {name for path, facts in self.facts.items() for name in imported_names(path, facts)}

    @property
    def features(self) -> frozenset[str]:
        """The optional parts of pygame that it uses."""
        return features_of_files(self.files).union(*(facts.features for facts in self.facts.values()))

    @property
    def names(self) -> frozenset[str]:
        """Every variable and attribute that its code mentions."""
        return frozenset().union(*(facts.names for facts in self.facts.values()))

    @property
    def strings(self) -> frozenset[str]:
        """The short texts in its code."""
        return frozenset().union(*(facts.strings for facts in self.facts.values()))


def read_source(game: GameInfo, opened: Collection[str] = ()) -> GameSource:
    """Read a game's files. `opened` has the names that its trial run has asked for."""
    selection = select(game, opened)
    files, left_out = {}, dict(selection.left_out)
    for name, path in selection.files.items():
        try:
            files[name] = path.read_bytes()
        except OSError as error:
            left_out[name] = f"as it cannot be read ({error.strerror})"
    if game.entry not in files:
        why = left_out.get(game.entry, "as its folder is")
        raise UserError(f"{game.folder / game.entry} starts the game, but is left out, {why}.")
    facts = facts_of(files)
    graph = import_graph(facts, game.entry, game.folder.name)
    if not game.has_own_title and (caption := written_caption(facts[path] for path in graph.modules)):
        game = replace(game, title=normalize_nfc(caption))
    return GameSource(
        game, files, selection.empty_folders, left_out, selection.notes, facts, graph, frozenset(opened)
    )
