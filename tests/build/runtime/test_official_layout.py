"""Whole games, built on a wheel laid out as Pyodide's is. tests/browser plays them on the usual wheel."""

import pytest

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.site.output import write_site
from tests.browser.harness import GAMES, Visitor
from tests.games.definitions import run_and_bot
from tests.servers import serving

pytestmark = pytest.mark.extended(except_first=True)

SEED = 3


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_plays_by_real_input(official_layout, chromium, tmp_path, game_id):
    write_site(
        build_site([game for game in find_games(default_folder()) if game.id == game_id]).files, tmp_path
    )
    modules = [path.name.split(".")[0] for path in tmp_path.glob("runtime/*.wasm")]
    assert [name for name in modules if not name.startswith("python")] == ["pygame"]
    with serving(tmp_path) as server:
        visitor = Visitor(chromium, server.url)
        game = visitor.open(game_id, manual_clock=True, lucky_seed=SEED).start()
        first_picture = game.picture()
        twin, bot = run_and_bot(game_id, SEED)
        game.drive(twin, bot, ticks=300)
        assert game.events("score")[-1]["score"] == twin.score > 0
        assert game.picture() != first_picture
        visitor.close()
    assert visitor.complaints == []
