"""Plain games: those written for a desktop or for pygbag, which know nothing of the engine."""

import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn

from PIL import Image, ImageOps

import bgc_pygbag
from bgc_engine.palette import PALETTE
from bgc_pygbag.scheduler.stacks import NEEDS_JSPI
from bgc_pygbag.script import Launch

from ..project.files import game_files
from ..project.imports import imports
from ..project.manifest import GameInfo
from ..project.touch import touch_controls
from ..runtime import Runtime
from ..support.artwork import icon
from ..support.cache import cached_folder
from ..support.errors import ToolError, UserError
from ..support.files import Files, package_files, sources, write_files
from ..support.tools import run_tool
from .kind import Kind
from .launch import arranged, launch_of, own_folder, top_folder
from .preview import HEADLESS, Preview, environment_of, preview_cache_name

PREVIEW_SECONDS = 30
ASSUMED_SIZE = (800, 600)
"""The size of a game that has not shown its own by drawing a poster."""


class _Trial(NamedTuple):
    """What is known from playing a game's first seconds. A run that failed early knows neither."""

    preview: Preview | None = None
    blocked_at: str | None = None
    """The place of the loop that it was left blocked in."""


class PlainKind(Kind):
    """A game that runs its own loop and draws everything itself."""

    library = Path(bgc_pygbag.__file__).parent
    page = "plain"
    # Some of the code may read its own names or lines, so it stays as it is written.
    minified = False
    # There is only the bar.
    controls_height = 0.07

    def script_and_styles(self, preview: Preview) -> tuple[str, tuple[str, ...]]:
        return "plain", ("game", "menu", "plain", "plain-pad")

    def arranged(self, game: GameInfo, files: Files) -> Files:
        return arranged(game, files)

    def library_files(self, files: Files, preview: Preview, *, as_written: bool) -> Files:
        return package_files(self.library)

    def startup_roles(self, runtime: Runtime, packed: Files) -> list[str]:
        return runtime.startup_roles(imports(packed), plain=True, files=packed)

    def preview(
        self,
        game: GameInfo,
        files: Files,
        note: Callable[[str], None],
        *,
        quick: bool,
        doubts: Mapping[str, str],
    ) -> Preview:
        launch = launch_of(game, files)
        preview, blocks = _Trial() if quick else self._try_out(game, files, launch, note, doubts)
        if not (preview or blocks) and (launch.pygame_zero or _has_only_blocking_loops(files)):
            blocks = str(game.folder / game.entry)
        if blocks and not quick:
            note(f"{blocks}: this loop never awaits, so the game {NEEDS_JSPI}.")
        return replace(
            preview or _stock_preview(game),
            touch=touch_controls(files, game.touch),
            reports_score=b"bgcReportScore" in _all_code(files),
            page_data={
                "launch": launch._asdict(),
                "needsJspi": bool(blocks),
                "folder": own_folder(game, files),
            },
        )

    def _try_out(
        self,
        game: GameInfo,
        files: Files,
        launch: Launch,
        note: Callable[[str], None],
        doubts: Mapping[str, str],
    ) -> _Trial:
        try:
            folder = self._trial_run(game, files, launch, sorted(doubts))
            outcome = json.loads((folder / "preview.json").read_bytes())
        except (ToolError, FileNotFoundError):
            outcome = {"failure": f"it crashed, or took over {PREVIEW_SECONDS} seconds."}
        if "needs" in outcome:
            raise UserError(doubts[outcome["needs"]])
        if "failure" in outcome:
            note(f"It has a stock poster, as it could not draw one here: {outcome['failure']}")
            return _Trial(blocked_at=outcome.get("blocks"))
        drawn = Preview((folder / "poster.png").read_bytes(), tuple(outcome["size"]))
        return _Trial(drawn, outcome.get("blocks"))

    def _trial_run(self, game: GameInfo, files: Files, launch: Launch, absent: list[str]) -> Path:
        """The game plays its first seconds in a copy of its folder, so that what it saves is thrown away."""
        script = Path(__file__).with_name("render_plain_preview.py")
        top = top_folder(game, files)
        settings = json.dumps({"authors_folder": str(top), "launch": launch, "absent": absent})

        def render(folder: Path) -> None:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                copy = Path(scratch, "game").resolve()
                write_files(arranged(game, files), copy)
                home = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME"), scratch)
                run_tool(
                    [sys.executable, "-B", "-P", "-X", "utf8", script, folder, settings, json.dumps(home)],
                    cwd=copy,
                    env=environment_of(game) | HEADLESS | {"PYTHONHASHSEED": "0"},
                    timeout=PREVIEW_SECONDS,
                    failure="It did not play its first seconds here.",
                )

        return cached_folder(preview_cache_name(script, self.library, game, files, settings), render)

    def play(self, game: GameInfo, records: Path) -> bool:
        """It runs in a process of its own, where its modules' names cannot clash with ours."""
        # Only `play` should pay for importing pygame and the desktop host.
        import pygame

        from bgc_engine._hosts.desktop.audio.speaker import open_mixer

        silence = {} if open_mixer() else {"SDL_AUDIODRIVER": "dummy"}
        pygame.quit()
        script = Path(__file__).with_name("run_plain.py")
        files = game_files(game)
        launch = json.dumps(launch_of(game, files))
        command = [sys.executable, "-B", "-P", str(script), str(records), game.id, launch]
        top = top_folder(game, files)
        return subprocess.run(command, cwd=top, env=environment_of(game) | silence).returncode == 0

    def load_for_replay(self, game: GameInfo) -> NoReturn:
        raise UserError(f"{game.id} is not written on the engine, so it has no replays.")


def _all_code(files: Files) -> bytes:
    return b"\n".join(sources(files))


def _has_only_blocking_loops(files: Files) -> bool:
    """All that can be said of a game that the trial run has not played."""
    code = _all_code(files)
    return b"while" in code and b"await" not in code and b"asyncio" not in code


def _stock_preview(game: GameInfo) -> Preview:
    """For a game that is not asked to draw its poster, or cannot."""
    size = ASSUMED_SIZE if game.size == GameInfo.size else game.size
    picture = Image.open(io.BytesIO(icon(256))).convert("RGB")
    poster = ImageOps.pad(picture, size, Image.Resampling.NEAREST, PALETTE["n"])
    file = io.BytesIO()
    poster.quantize().save(file, "PNG", optimize=True)
    return Preview(file.getvalue(), size)
