"""A game's source, as the studio opens it from a Remix link."""

import posixpath

import tomli_w

from ..bundle import BuiltGame
from ..project.settings_file import read_table
from ..support.files import Files

MAX_BYTES, MAX_FILES = 64_000_000, 3000
"""The most that a project in the studio may hold."""
COPIED_KEYS = ("blurb", "goal", "how_to_play", "size", "transpose", "controls", "touch", "fps", "encoding")
"""A remix is another game, so it takes no id. Nor does it take what names a file that is not published."""


def remix_files(built: BuiltGame) -> Files | None:
    """Give only the files that the site publishes anyway, or None if they are too large for a project."""
    game, layout = built.game, built.trial.layout
    reaches_outside = any(
        name.startswith("..") for name in (*built.trial.source.files, layout.working_folder)
    )

    def place(name: str) -> str:
        return layout.in_bundle(name) if reaches_outside else name

    written = {} if game.is_loose else read_table(game.folder / "game.toml").values
    settings = {key: value for key, value in written.items() if key in COPIED_KEYS}
    if place(game.entry) != "main.py":
        settings["entry"] = place(game.entry)
    if place(layout.working_folder) != (posixpath.dirname(place(game.entry)) or "."):
        settings["working_folder"] = place(layout.working_folder)
    files = {place(name): data for name, data in built.trial.source.files.items()}
    files["game.toml"] = tomli_w.dumps(settings, multiline_strings=True).encode()
    return files if len(files) <= MAX_FILES and sum(map(len, files.values())) <= MAX_BYTES else None
