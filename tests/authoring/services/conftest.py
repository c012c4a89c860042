"""A site of plain games that do as a test tells them."""

import json

import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder
from tests.authoring.services.games import GAMES
from tests.browser.harness import GamePage


class Puppet(GamePage):
    def run(self, code):
        """Runs Python in the game's next frame, where it may await. Gives the value of its last line."""
        self.frame.evaluate("code => { window.answer = undefined; window.order = code }", code)
        self.frame.wait_for_function("window.answer || document.documentElement.dataset.state === 'error'")
        assert self.state != "error", self.frame.get_by_label("Details").input_value()
        return json.loads(self.frame.evaluate("answer"))

    def heard(self):
        """The game's key and text events since this was last asked."""
        return self.run("await asyncio.sleep(0); await asyncio.sleep(0); take_heard()")

    def read_events(self, kinds, describe):
        """Describe, by a Python expression, each `event` of these kinds since this was last asked."""
        taken = "[events.pop(0) for _ in list(events)]"
        wanted = f"pygame.event.event_name(event.type).startswith({tuple(kinds.split())})"
        return self.run(f"await asyncio.sleep(0.15)\n[{describe} for event in {taken} if {wanted}]")

    def reload(self):
        self.page.reload()
        return self.wait_for("playing")


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    games, out = tmp_path_factory.mktemp("games"), tmp_path_factory.mktemp("site")
    for name, files in GAMES.items():
        write_folder(games / name, files)
    write_site(built(games), out)
    return out


@pytest.fixture
def play(visitor):
    return lambda game="moon-miner", **options: Puppet(visitor.open(game, wait="playing", **options).page)
