"""In every language, what a game writes on its canvas fits there."""

import json
import subprocess
import sys

import pytest

from bgc_build.languages import language
from bgc_build.project.catalog import default_folder, find_games

# A game translates its constants as it is imported, so each language needs a process of its own.
MEASURE = """
import json, sys, pygame
from bgc_engine import language, text
from bgc_engine._hosts import import_main
from bgc_engine.rules import Setup
from bgc_build.kinds.engine.guest import QuietStage

def write(surface, words, centre, colour="w", scale=1):
    if text.label(words).width > surface.width:
        print(words)

text.write = write
for number, (folder, size, table) in enumerate(json.load(sys.stdin)):
    language.use_language(table)
    game, stage = import_main(folder, f"game{number}").GAME, QuietStage()
    stage.upright = stage.small_screen = "ghost" in folder
    for medal in game.medals:
        write(pygame.Surface((min(size), 1)), language.tr("Medal: {name}", name=medal.name), None)
    for mode in game.modes:
        run, bot = game.new_run(Setup(1, mode.id, 1, game.rules_version)), game.new_bot(1)
        view = game.new_view(run, stage)
        for tick in range(1500):
            if not run.over:
                view.tick(run.step(bot(run)))
            if tick % 30 == 0:
                view.draw(pygame.Surface(view.canvas_size() or size))
"""


@pytest.mark.extended
@pytest.mark.parametrize("tag", ["en", "ja", "es", "fr", "de", "zh"])
def test_no_label_is_wider_than_the_picture(tag):
    games = [
        (str(it.folder), it.size, language(tag, it.site, it).for_engine()[0])
        for it in find_games(default_folder())
    ]
    command = [sys.executable, "-X", "utf8", "-c", MEASURE]
    printed = subprocess.run(command, input=json.dumps(games), capture_output=True, encoding="utf-8")
    assert (printed.stderr, {line for line in printed.stdout.splitlines() if "pygame" not in line}) == (
        "",
        set(),
    )
