"""The shape of the source. The direction of imports is held by import-linter: see pyproject.toml."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter

import grimp
import pytest

from bgc_build.analysis import analyse
from bgc_build.analysis.graph import imported_names
from bgc_build.commands.checkout import CHECKOUT
from bgc_build.commands.new import STARTER
from bgc_build.project.catalog import ENGINE
from tests.games.definitions import ENGINE_GAMES
from tests.runner import bundled_games

WEB = CHECKOUT / "web"
LAYERS = {"main.py", "game.py", "view.py", "draw.py", "rules.py"}
MAX_FILES_IN_A_FOLDER = 15
GAME_FOLDERS = [game.folder for game in ENGINE_GAMES.values()]


def files_in(folder, *suffixes):
    files = [path for path in folder.rglob("*") if path.suffix in suffixes]
    assert files, f"{folder} has no such files"
    return files


def by_name(folder):
    return folder.name


@pytest.mark.parametrize("folder", bundled_games.present(), ids=by_name)
def test_a_bundled_game_has_every_layer(folder):
    """import-linter lets a game do without a layer, so a renamed file would escape it."""
    assert LAYERS - {path.name for path in folder.iterdir()} == set()


def test_the_starter_game_has_every_layer_but_the_view_that_its_game_holds():
    assert LAYERS - {path.name for path in STARTER.iterdir()} <= {"view.py"}


@pytest.mark.parametrize("folder", [ENGINE, *GAME_FOLDERS], ids=by_name)
def test_nothing_imports_a_game(folder):
    others = {other.name for other in GAME_FOLDERS if other != folder}
    for file in files_in(folder, ".py"):
        imported = imported_names(file.relative_to(ENGINE.parent).as_posix(), analyse(file.read_bytes()))
        assert not others & {name.partition(".")[0] for name in imported}, file


def test_there_is_no_circle_of_imports_even_for_type_checking():
    packages = ["bgc_build", "bgc_engine", "bgc_pygbag", *map(by_name, bundled_games.present())]
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # This raises an error that lists the modules of a circle.
    graphlib.TopologicalSorter(imports).prepare()


@pytest.mark.parametrize("folder", GAME_FOLDERS, ids=by_name)
def test_rules_need_no_pygame_clock_or_storage(folder):
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["pygame", "time", "random", "bgc_engine.records", "bgc_engine._hosts"]))
sys.modules["game"] = type(sys)("game")
sys.modules["game"].__path__ = [{str(folder)!r}]
import game.rules
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")


def test_no_game_is_named_in_the_engine_the_builder_or_the_page():
    for file in [*files_in(ENGINE, ".py", ".json"), *files_in(WEB, ".py", ".js", ".html")]:
        text = file.read_text(encoding="utf-8")
        assert re.findall(r"whack|ghost|mr\W*_?do", text, re.IGNORECASE) == [], file


def test_no_source_folder_under_web_is_too_full_to_take_in():
    counts = Counter(file.parent for file in files_in(WEB, ".py", ".js", ".mjs", ".css", ".html"))
    assert {folder: count for folder, count in counts.items() if count > MAX_FILES_IN_A_FOLDER} == {}


def test_each_module_and_public_class_says_what_it_is_for():
    ours = [file for folder in (WEB, ENGINE, *bundled_games.present()) for file in files_in(folder, ".py")]
    files = [file for file in ours if file.read_bytes()]
    unexplained = []
    for file in files:
        module = ast.parse(file.read_bytes())
        classes = [node for node in module.body if isinstance(node, ast.ClassDef) and node.name[0] != "_"]
        unexplained += [
            f"{file.relative_to(CHECKOUT)} {getattr(node, 'name', '')}"
            for node in (module, *classes)
            if not ast.get_docstring(node)
        ]
    assert unexplained == []
