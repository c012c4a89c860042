"""What the build tells the author of an engine game about their mistakes."""

import pytest

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import write_folder

GAME = """\
from bgc_engine import run
from bgc_engine.game import Game, Mode, View
from bgc_engine.rules import Event, Input, Run
from bgc_engine.sound import Sound, Voice

TUNE = Sound(Voice("square", "C4 E4"))

class Scored(Event):
    points: int

class Count(Run):
    def step(self, given):
        self.score += 1
        return [Scored(points=1)]

class Navy(View):
    def draw(self, surface):
        surface.fill("navy")

class Counting(Game):
    modes = Mode("slow", "Slow"), Mode("fast", "Fast")
    default_mode = "fast"
    pausable = False

    def new_run(self, setup):
        return Count()

    def new_view(self, run, stage):
        return Navy()

    def new_bot(self, seed):
        return lambda run: Input()

GAME = Counting()

async def main():
    await run(GAME)
"""


def notes_on(folder, source):
    [game] = find_games(write_folder(folder / "counting", {"main.py": source}))
    return [finding.text for finding in build_site([game], dev=True).findings]


def test_a_game_with_no_mistake_gets_no_note(tmp_path):
    assert notes_on(tmp_path, GAME) == []


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("right", "wrong", "note"),
    [
        (
            "pausable =",
            "pauseable =",
            'Counting.pauseable. Did you mean "pausable"?',
        ),
        ('default_mode = "fast"', 'default_mode = "Fast"', 'default_mode is "Fast", which is not one of'),
        ('Mode("slow"', 'Mode("fast"', "Two modes have the same id"),
    ],
)
def test_a_likely_mistake_gets_one_note(tmp_path, right, wrong, note):
    [given] = notes_on(tmp_path, GAME.replace(right, wrong))
    assert note in given


def test_a_mistyped_note_stops_the_build_at_its_line(tmp_path):
    with pytest.raises(UserError, match=r'(?s)main\.py", line 6.*H4'):
        notes_on(tmp_path, GAME.replace("E4", "H4"))


def test_a_mistyped_field_of_an_event_stops_the_build_at_its_line(tmp_path):
    with pytest.raises(UserError, match=r"(?s)main\.py\", line 14.*Scored has no field 'piont'"):
        notes_on(tmp_path, GAME.replace("points=1", "points=1, piont=1"))
