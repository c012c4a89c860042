"""Games written on bgc_engine."""

import base64
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import zopfli.png
from PIL import Image

from bgc_engine._hosts import import_main
from bgc_engine.game import Game

from ...languages import Language, language, offered
from ...project.catalog import ENGINE
from ...project.layout import Layout, layout_of
from ...project.manifest import GameInfo
from ...project.source import GameSource
from ...support.errors import UserError
from ...support.files import package_files
from ...trial import Outcome, Sandbox
from ..kind import Kind
from ..library import Library, code_library
from ..preview import Preview

NOT_FOR_THE_BROWSER = tuple(
    f"{ENGINE.name}/{it}" for it in ("_hosts/desktop/", "_hosts/headless.py", "testing.py")
)


class EngineKind(Kind):
    """A game whose main.py gives the engine a `GAME`. It gets menus, records and replays."""

    library = ENGINE
    page = "game"
    # The bar, and a score line above and below the picture.
    controls_height = 0.22
    needs_trial = True

    def script_and_styles(self, preview: Preview) -> tuple[str, tuple[str, ...]]:
        if preview.steered:
            return "steered-game", ("game", "menu", "pad")
        return "game", ("game", "menu")

    def layout(self, source: GameSource, working_folder: str = "", *, nested: bool = False) -> Layout:
        return layout_of(source, ".", nested=nested)

    def packed_library(self, *, minify: bool) -> Library:
        modules = {
            path: code
            for path, code in package_files(ENGINE).items()
            if path.endswith(".py") and not path.startswith(NOT_FOR_THE_BROWSER)
        }
        return code_library("engine", modules, f"{ENGINE.name}/_hosts/browser.py", minify=minify)

    def trial(self, source: GameSource, layout: Layout, sandbox: Sandbox) -> Outcome:
        game = source.game
        if game.entry != "main.py":
            raise UserError(f"{game.folder / game.entry} uses the engine, so it must be called main.py.")
        languages = {tag: language(tag, game.site, game).for_engine()[0] for tag in offered(game.site)}
        settings = {"folder": layout.folder, "size": game.size, "languages": languages}
        guest = Path(__file__).with_name("guest.py")
        return sandbox.run(guest, package_files(ENGINE), self.bundle(source, layout), settings, _palette_png)

    def preview(self, source: GameSource, layout: Layout, outcome: Outcome) -> Preview:
        seen = dict(outcome.seen)
        seen["cast"] = [(name, f"data:image/png;base64,{picture}") for name, picture in seen["cast"]]
        poster = base64.b64decode(seen.pop("poster"))
        return Preview(poster, source.game.size, page_data={"workingFolder": layout.folder}, **seen)

    def preview_in_studio(self, source: GameSource, layout: Layout, language_data: dict[str, Any]) -> Preview:
        from .guest import studio_preview

        fields = studio_preview(layout.folder, source.game.size, language_data["language"])
        return Preview(b"", source.game.size, page_data={"workingFolder": layout.folder}, **fields)

    def language_data(self, language: Language) -> tuple[dict[str, object], dict[str, str]]:
        table, licences = language.for_engine()
        return {"language": table}, licences

    def play(self, source: GameSource, packages: Sequence[Path], records: Path) -> bool:
        # Only `play` should pay for importing pygame and the desktop host.
        from .desktop import run

        sys.path[:0] = map(str, packages)
        return run(source.game, records)

    def load_for_replay(self, game: GameInfo, packages: Sequence[Path]) -> Game[Any]:
        sys.path[:0] = map(str, packages)
        module = import_main(str(game.folder), f"bgc_game_{game.id}")
        definition: Game[Any] | None = getattr(module, "GAME", None)
        if definition is None:
            raise UserError(f"{game.folder / 'main.py'} has no GAME, so it cannot run a replay.")
        return definition


def _palette_png(picture: Image.Image) -> bytes:
    """Save a picture with a palette, which suits pixel art and is a third of the size."""
    key = picture.info["colorkey"]
    picture = picture.quantize(len(picture.getcolors(256) or range(256)))
    options: dict[str, Any] = {}
    if picture.palette and key in picture.palette.colors:
        options["transparency"] = picture.palette.colors[key]
    file = io.BytesIO()
    picture.save(file, "PNG", optimize=True, **options)
    return bytes(zopfli.png.optimize(file.getvalue()))
