"""Plain games: those written for a desktop or for pygbag, which know nothing of the engine."""

import base64
import io
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from PIL import Image, ImageOps

import bgc_pygbag
from bgc_engine.palette import PALETTE
from bgc_pygbag.files import empty_folders
from bgc_pygbag.scheduler.stacks import NEEDS_JSPI
from bgc_pygbag.script import Launch

from ...analysis.features import FONT_FEATURES
from ...fonts import stand_ins
from ...project.identity import usable_caption
from ...project.layout import Layout, layout_of
from ...project.manifest import GameInfo
from ...project.source import GameSource
from ...project.touch import TouchControls, touch_controls
from ...support.artwork import icon
from ...support.errors import UserError
from ...support.files import Files, package_files
from ...toolchain import glsl
from ...trial import OpenGl, Outcome, Sandbox
from ..kind import Kind
from ..library import Library, archive_of, code_library
from ..preview import Preview, Shaders
from .saving import may_save
from .shaders import has_shaders, uses_opengl, written_shaders

ASSUMED_SIZE = (800, 600)
"""The size of a game that has not shown its own by drawing a poster."""
MAX_POSTER_SIZE = (640, 640)
PYGAME_ZERO_CAPTION = "Pygame Zero Game"


class PlainKind(Kind):
    """A game that runs its own loop and draws everything itself."""

    library = Path(bgc_pygbag.__file__).parent
    page = "plain"
    # There is only the bar.
    controls_height = 0.07
    needs_trial = False

    def script_and_styles(self, preview: Preview) -> tuple[str, tuple[str, ...]]:
        return "plain", ("game", "menu", "plain", "plain-pad")

    def layout(self, source: GameSource, working_folder: str = "", *, nested: bool = False) -> Layout:
        # A package needs a folder above it to be imported from.
        return layout_of(source, working_folder, nested=nested or source.graph.folder_is_package)

    def bundle(self, source: GameSource, layout: Layout) -> Files:
        listing = "\n".join(map(layout.in_bundle, source.empty_folders)).encode()
        extra = {empty_folders.LIST: listing} if listing else {}
        return {**super().bundle(source, layout), **extra}

    def packed_library(self, *, minify: bool) -> Library:
        return code_library("runner", package_files(self.library), "bgc_pygbag/browser.py", minify=minify)

    def libraries(self, source: GameSource, *, minify: bool) -> list[Library]:
        fonts = stand_ins(source)
        libraries = [replace(self.packed_library(minify=minify), notes=fonts.notes)]
        return (
            [*libraries, Library("fonts", archive_of(fonts.files), licences=fonts.licences)]
            if fonts.files
            else libraries
        )

    def trial(self, source: GameSource, layout: Layout, sandbox: Sandbox) -> Outcome:
        guest, settings = Path(__file__).with_name("guest.py"), {"launch": _launch(source, layout)}
        library = {**package_files(self.library), **stand_ins(source).files}
        if uses_opengl(source):
            translator = glsl.translator() if has_shaders(source) else None
            sandbox = replace(
                sandbox, opengl=OpenGl(translator, written_shaders(source) if translator else [])
            )
        return sandbox.run(guest, library, self.bundle(source, layout), settings, _poster_png)

    def preview(self, source: GameSource, layout: Layout, outcome: Outcome) -> Preview:
        seen = outcome.seen
        blocks = _place_of_blocking_loop(source, layout, outcome)
        drawn = "poster" in seen
        touch = touch_controls(source.facts.values(), source.game.touch, seen.get("keys", ()))
        notes = [f"{blocks}: this loop never awaits, so the game {NEEDS_JSPI}."] if blocks else []
        if seen and not (drawn or outcome.crash or outcome.unfinished):
            why = (
                "only a GPU can draw its picture"
                if "size" in seen
                else "it drew nothing in its first seconds"
            )
            notes.append(f"It has a stock poster, as {why}. To give it another, set poster in game.toml.")
        return replace(
            Preview(base64.b64decode(seen["poster"]), tuple(seen["size"]))
            if drawn
            else _stock_preview(source.game, seen.get("size")),
            title=_title(source, seen.get("captions", ())),
            notes=notes,
            features=FONT_FEATURES if seen.get("uses_fonts") else frozenset(),
            touch=touch,
            shaders=_shaders(source, outcome),
            reports_score=any("bgcReportScore" in it for it in source.names | source.strings),
            page_data=_page_data(source, layout, touch, needs_jspi=bool(blocks)),
        )

    def preview_in_studio(self, source: GameSource, layout: Layout, language_data: dict[str, Any]) -> Preview:
        touch = touch_controls(source.facts.values(), source.game.touch)
        blocks = _place_of_blocking_loop(source, layout, Outcome())
        return Preview(
            b"",
            ASSUMED_SIZE,
            touch=touch,
            shaders=Shaders(needs_translator=has_shaders(source)) if uses_opengl(source) else None,
            page_data=_page_data(source, layout, touch, needs_jspi=bool(blocks)),
        )

    def play(self, source: GameSource, packages: Sequence[Path], records: Path) -> bool:
        """Run the game in a process of its own, where its modules' names cannot clash with ours."""
        # Only `play` should pay for importing pygame and the desktop host.
        import pygame

        from bgc_engine._hosts.desktop.audio.speaker import open_mixer

        silence = {} if open_mixer() else {"SDL_AUDIODRIVER": "dummy"}
        pygame.quit()
        game, layout = source.game, self.layout(source)
        script, launch = Path(__file__).with_name("desktop.py"), json.dumps(_launch(source, layout))
        search_path = os.pathsep.join(filter(None, [*map(str, packages), os.environ.get("PYTHONPATH")]))
        process = subprocess.run(
            [sys.executable, "-B", "-P", str(script), str(records), game.id, launch],
            cwd=game.folder.parent if layout.nested else game.folder,
            env=os.environ | silence | {"PYTHONPATH": search_path},
        )
        return process.returncode == 0

    def load_for_replay(self, game: GameInfo, packages: Sequence[Path]) -> NoReturn:
        raise UserError(f"{game.id} is not written on the engine, so it has no replays.")


def _launch(source: GameSource, layout: Layout) -> Launch:
    game = source.game
    entry, folder = layout.in_bundle(game.entry), layout.in_bundle(layout.working_folder)
    deep = {
        layout.in_bundle(path): it.deep_functions for path, it in source.facts.items() if it.deep_functions
    }
    return Launch(entry, folder, source.facts[game.entry].is_pygame_zero, game.fps, game.encoding, deep)


def _page_data(
    source: GameSource, layout: Layout, touch: TouchControls, *, needs_jspi: bool
) -> dict[str, object]:
    return {
        "launch": _launch(source, layout)._asdict(),
        "controls": {name: getattr(touch, name) for name in ("right_button", "wheel", "fingers", "tab")},
        "needsJspi": needs_jspi,
        "maySave": may_save(source),
        "folder": layout.page_data(),
        "storageId": source.game.storage_id,
    }


def _shaders(source: GameSource, outcome: Outcome) -> Shaders | None:
    if not has_shaders(source):
        return Shaders() if uses_opengl(source) else None
    # With no trial run, as after a save under `dev`, the page translates them all.
    table, needs_translator = outcome.shaders.get("table", {}), outcome.shaders.get("needsTranslator", True)
    return Shaders(table, glsl.translator(), needs_translator, glsl.licences())


def _title(source: GameSource, captions: Sequence[tuple[str, int]]) -> str:
    """Give the first caption that names the game. One that is made anew in every frame shows its state."""
    written = source.strings - {PYGAME_ZERO_CAPTION}
    titles = (
        text for text, times in captions if text in written or (times == 1 and text != PYGAME_ZERO_CAPTION)
    )
    return next(filter(None, map(usable_caption, titles)), "")


def _place_of_blocking_loop(source: GameSource, layout: Layout, outcome: Outcome) -> str:
    """Give the file and line of a loop that needs JSPI, or an empty text if the game has none."""
    game, code = source.game, source.facts.values()
    if blocked_at := outcome.seen.get("blocked_at"):
        path, line = blocked_at
        return f"{layout.on_disk(path, game.folder)}, line {line}" if path else str(game.folder / game.entry)
    # This is all that can be said of a game that the trial run has not played.
    only_blocks = any(facts.has_loop for facts in code) and not any(facts.is_async for facts in code)
    if "size" not in outcome.seen and (only_blocks or source.facts[game.entry].is_pygame_zero):
        return str(game.folder / game.entry)
    return ""


def _poster_png(picture: Image.Image) -> bytes:
    picture.thumbnail(MAX_POSTER_SIZE, Image.Resampling.LANCZOS)
    file = io.BytesIO()
    picture.quantize().save(file, "PNG", optimize=True)
    return file.getvalue()


def _stock_preview(game: GameInfo, window: Sequence[int] | None) -> Preview:
    """Make a preview for a game that is not asked to draw its poster, or cannot."""
    size = (window[0], window[1]) if window else ASSUMED_SIZE if game.size == GameInfo.size else game.size
    picture = Image.open(io.BytesIO(icon(256))).convert("RGB")
    return Preview(_poster_png(ImageOps.pad(picture, size, Image.Resampling.NEAREST, PALETTE["n"])), size)
