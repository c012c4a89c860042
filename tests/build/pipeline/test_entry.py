"""Finding the script that starts a game, and the files beside its folder."""

import pytest

from bgc_build.kinds import PLAIN_KIND
from bgc_build.project.catalog import find_games
from bgc_build.support.errors import UserError
from bgc_build.trial import Outcome
from bgc_pygbag.script import Launch
from tests.authoring.plain.folders import source_of, write_folder

WINDOW = "import pygame\npygame.display.set_mode((8, 8))\n"
PART = "import pygame\ndef run():\n    pygame.display.set_mode((8, 8))\n"


def launched(folder):
    source = source_of(folder)
    layout = PLAIN_KIND.layout(source)
    launch = Launch(**PLAIN_KIND.preview(source, layout, Outcome()).page_data["launch"])
    return launch, sorted(map(layout.in_bundle, source.files))


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"invaders.py": WINDOW, "levels.py": "SIZE = max(1, 2)", "setup.py": WINDOW}, "invaders.py"),
        ({"invaders.pyw": WINDOW}, "invaders.pyw"),
        ({"a.py": "import b\nb.go()", "b.py": WINDOW}, "a.py"),
        ({"start.py": "from parts import main\nmain.run()", "parts/main.py": PART}, "start.py"),
        ({"editor.py": WINDOW, "Space_Rocks.py": WINDOW, "run.py": WINDOW}, "Space_Rocks.py"),
        ({"editor.py": WINDOW, "run.py": WINDOW}, "run.py"),
        ({"main.py": WINDOW, "b/c.py": WINDOW, "game.toml": r"entry = '.\b\c.py'"}, "b/c.py"),
        ({"src/rocks.py": WINDOW, "game.toml": ""}, "src/rocks.py"),
        ({"alien.py": "def draw():\n    screen.fill('red')"}, "alien.py"),
    ],
)
def test_the_script_that_is_plainly_the_program_starts_it(tmp_path, files, entry):
    launch, _ = launched(write_folder(tmp_path / "space-rocks", files))
    assert (launch.entry, launch.pygame_zero) == (entry, entry == "alien.py")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.py": WINDOW, "b.py": WINDOW}, 'any of these: a.py, b.py. .* entry = "a.py"'),
        (
            {"Game.py": PART + "if __name__ == '__main__': run()", "bot.py": "import Game", "b.py": WINDOW},
            "any of these: Game.py, b.py, bot.py",
        ),
        ({"rocks.py": WINDOW, "game.toml": 'entry = "roks.py"'}, '"roks.py" is not a script.*rocks.py'),
        ({"rocks.py": WINDOW, "game.toml": 'entry = "../rocks.py"'}, "outside this folder"),
        ({"tool.py": "print(1)"}, "There is no game"),
    ],
)
def test_otherwise_the_build_says_what_it_found(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        find_games(write_folder(tmp_path, files))


def test_a_script_beside_several_games_is_one_too(tmp_path):
    write_folder(tmp_path, {"viewer.py": WINDOW, "a/main.py": "", "b/main.py": "", "c/rocks.py": WINDOW})
    assert [game.id for game in find_games(tmp_path)] == ["a", "b", "c", "viewer"]


@pytest.mark.parametrize("given", ["", "code"])
@pytest.mark.parametrize(
    ("path", "working_folder"),
    [
        ("'../art/a.png'", "code"),
        ("join('..', 'art', 'a.png')", "code"),
        ("'art/a.png'", "."),
        ("'art', 'a.png'", "."),
        ("f'art/{name}.png'", "."),
        ("Path(__file__).parent.parent / 'art'", "code"),
        ("join(dirname(dirname(abspath(__file__))), 'art')", "code"),
        ("BASE / 'art' / name", "code"),
    ],
)
def test_only_what_the_code_names_is_packed_from_beside_it(tmp_path, given, path, working_folder):
    write_folder(tmp_path, {"code/main.py": f"{WINDOW}load({path})", "art/a.png": "", "diary/a.txt": ""})
    launch, paths = launched(tmp_path / given)
    assert (launch.entry, launch.working_folder) == ("code/main.py", working_folder)
    assert paths == ["art/a.png", "code/main.py"]
