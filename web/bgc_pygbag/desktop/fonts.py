"""The system's fonts. The build supplies a stand-in for each that the game names, with the same metrics."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pygame.sysfont

from ..files import paths

PACKAGE = "bgc_fonts"
INDEX = "index.json"


def install() -> None:
    spec = find_spec(PACKAGE)
    if not (spec and spec.submodule_search_locations):
        return
    folder = Path(spec.submodule_search_locations[0])
    index = json.loads((folder / INDEX).read_bytes())
    sysfont: Any = pygame.sysfont
    for name, styles in index["names"].items():
        sysfont.Sysfonts[name] = {(bold, italic): str(folder / file) for bold, italic, file in styles}
    paths.system_files.update({name: str(folder / file) for name, file in index["files"].items()})
