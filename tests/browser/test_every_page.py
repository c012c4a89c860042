"""Whichever games a fork has, each one starts. Most other tests here need the games that BGC comes with."""

import pytest

from bgc_build.project.catalog import default_folder, find_games
from tests.games.definitions import ENGINE_GAMES


@pytest.mark.parametrize("game_id", [game.id for game in find_games(default_folder())])
def test_it_starts(visitor, game_id):
    if game_id in ENGINE_GAMES:
        visitor.open(game_id).start()
    else:
        visitor.open(game_id, wait="playing")
        visitor.ignore_sound_warnings()


def test_a_plain_games_page_is_forgiven_only_the_warnings_about_sound(visitor):
    page = visitor.new_page()
    page.goto(f"{visitor.url}notices/")
    with page.expect_console_message(lambda message: message.text == "A real fault"):
        page.evaluate(
            "new AudioContext().createScriptProcessor(); setTimeout(console.error, 0, 'A real fault')"
        )
    assert len(visitor.complaints) > 1
    visitor.ignore_sound_warnings()
    assert visitor.complaints == ["A real fault"]
    visitor.ignore_errors()
