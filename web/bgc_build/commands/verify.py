"""`verify`: running a replay again, without a window."""

from collections.abc import Sequence
from pathlib import Path

from bgc_engine._core.replay import MAX_CHARACTERS, ReplayError, decode
from bgc_engine._core.session import Session
from bgc_engine.rules import TICKS_PER_SECOND

from ..kinds import kind_of
from ..packages import desktop_packages
from ..project.manifest import GameInfo
from ..project.source import read_source
from ..support.errors import UserError
from ..support.findings import notes
from ..support.text import decode_text
from .report import print_notes

_MAX_BYTES = 2 * MAX_CHARACTERS + 2
"""The longest replay, saved as UTF-16."""


def _link(link_or_file: str) -> str:
    if "replay=" in link_or_file or "replay%" in link_or_file:
        return link_or_file
    try:
        with Path(link_or_file).open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"{link_or_file[:80]} is neither a replay link nor a file that can be read ({error.strerror}). "
            "Put the whole link in quotes."
        ) from error
    if len(data) > _MAX_BYTES:
        raise UserError(f"{link_or_file} is too long to be a replay.")
    return decode_text(data, "replace")


def verify(link_or_file: str, games: Sequence[GameInfo]) -> str:
    try:
        replay = decode(_link(link_or_file))
        info = next((game for game in games if game.id == replay.game), None)
        if not info:
            raise UserError(f"This replay is for {replay.game[:40]!r}. Give that game's folder with --games.")
        source = read_source(info)
        packages, remarks = desktop_packages(source)
        print_notes(notes(info.id, remarks))
        game = kind_of(source).load_for_replay(info, packages)
        replay.check(info.id, game)
    except ReplayError as error:
        raise UserError(str(error)) from error
    session = Session(game, replay.setup, replay.codes)
    session.seek(len(replay.codes))
    facts = {
        "game": info.id,
        "score": session.run.score,
        "mode": replay.setup.mode,
        "level": session.top_level,
        "seed": replay.setup.seed,
        "seconds": f"{session.tick / TICKS_PER_SECOND:.1f}",
        "practice": "yes" if replay.practice else "no",
    }
    return "\n".join(f"{name}: {value}" for name, value in facts.items())
