"""A site of two plain games."""

import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.authoring.plain.samples import TUTORIAL

MARKUP = """
id = "markup"
title = "<b>Tom</b> & \\"Jerry\\" </title>"
blurb = "</script><img src=x onerror=alert(1)> العربية 🎮"
"""


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    games = tmp_path_factory.mktemp("games") / "mes jeux préférés"
    write_folder(games / "Étoile Run", TUTORIAL | {"game.toml": 'title = "Étoile Run"'})
    write_folder(games / "second", {"main.py": SMALLEST_GAME, "game.toml": MARKUP})
    out = tmp_path_factory.mktemp("site")
    write_site(built(games), out)
    return out
