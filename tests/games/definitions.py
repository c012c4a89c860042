"""Every game in the checkout that is written on the engine, found as the build finds them."""

from functools import cache

from bgc_build.kinds import ENGINE_KIND, kind_of
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.project.source import read_source
from bgc_engine._hosts import import_main
from bgc_engine.rules import Setup

ENGINE_GAMES = {
    game.id: game for game in find_games(default_folder()) if kind_of(read_source(game)) is ENGINE_KIND
}


@cache
def definition(game_id):
    return import_main(str(ENGINE_GAMES[game_id].folder), f"bgc_game_{game_id}").GAME


def setup_of(game_id, seed, mode=""):
    game = definition(game_id)
    return Setup(seed, mode or game.default_mode or game.modes[0].id, 1, game.rules_version)


def run_and_bot(game_id, seed, mode=""):
    game = definition(game_id)
    return game.new_run(setup_of(game_id, seed, mode)), game.new_bot(seed)
