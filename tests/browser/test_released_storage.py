"""What players stored with version 1 opens whole."""

import json

import pytest
from playwright.sync_api import expect

from bgc_engine.menus import Choice, Table
from tests.browser.harness import RELEASED, RELEASED_FILE
from tests.engine.toy import HostedPlayer
from tests.games.definitions import ENGINE_GAMES, definition

GHOST = "wandering-ghost"
SAVED = f"bgc_{GHOST}_saved"
CONTINUE = "Continue\nLevel 4, 5000 points, Easy"


def opened(game_id, storage, **options):
    return HostedPlayer(
        definition(game_id), ENGINE_GAMES[game_id].size, game_id=game_id, storage=storage, **options
    )


def wait_until(player, condition):
    for _ in range(20_000):
        if condition():
            return
        player.wait()
    raise AssertionError(f"It is still at {player.menu}")


@pytest.mark.parametrize(
    ("game_id", "mode", "score"),
    [
        ("whack-a-mole", "classic", 14),
        ("whack-a-mole", "frenzy", 23),
        ("mr-do", "standard", 4000),
        (GHOST, "normal", 2050),
    ],
)
def test_each_record_shows_and_its_best_run_plays_to_that_score(game_id, mode, score):
    player = opened(game_id, dict(RELEASED), mode=mode)
    assert player.stats.get("High Score", player.stats.get("Best")) == score
    player.go("More", "Watch Best Run")
    player.press("Position in seconds", 9999)
    wait_until(player, lambda: player.state == "over")
    assert player.stats["Score"] == score


def test_the_leaderboard_and_the_chosen_difficulty_are_there():
    player = opened(GHOST, dict(RELEASED))
    assert [item.chosen for item in player.menu.items if isinstance(item, Choice)] == [0]
    player.go("Settings", "Leaderboard")
    player.press("Difficulty", 1)
    assert [item.rows for item in player.menu.items if isinstance(item, Table)] == [
        [("1", "Zoë 👻", 2, 2050, "9.38s")]
    ]


def test_the_title_migrates_the_saved_run_and_changes_nothing_else():
    storage = dict(RELEASED)
    player = opened(GHOST, storage)
    wait_until(player, lambda: player.buttons[0] == CONTINUE)
    [before], [after] = (json.loads(each[SAVED])["rows"] for each in (RELEASED, storage))
    assert (after["rank"], after["replay"]) == ([4, 5000], before["replay"])
    assert storage | {SAVED: ""} == RELEASED | {SAVED: ""}


@pytest.mark.parametrize("migrated_first", [False, True])
def test_the_saved_run_continues(migrated_first):
    storage = dict(RELEASED)
    player = opened(GHOST, storage)
    wait_until(player, lambda: player.buttons[0] == CONTINUE or not migrated_first)
    player.press("Continue")
    wait_until(player, lambda: player.state == "over")
    player.go("Next Level")
    player.close()
    assert opened(GHOST, storage).buttons[:3] == [
        "Continue\nLevel 5, 5000 points, Easy",
        "Start Game",
        "Settings",
    ]


def test_the_file_imports_whole_and_the_site_shows_it(visitor):
    page = visitor.new_page(scripts=["Date.now = () => Date.UTC(2030, 2, 1, 12)"])
    page.goto(f"{visitor.url}settings/")
    page.get_by_label("Import").set_input_files(RELEASED_FILE)
    page.get_by_role("button", name="Use the file's sound settings").click()
    imported = page.evaluate("({ ...localStorage })")
    assert {key: json.loads(value) for key, value in imported.items()} == {
        key: json.loads(value) for key, value in RELEASED.items()
    }
    page.goto(visitor.url)
    expect(page.locator("[data-best]")).to_have_text(
        ["14 Classic, 23 Frenzy", "2,050 Normal", "4,000 Standard"]
    )
    expect(page.locator("[data-daily]").first).to_have_text("today's best 13, 1-day streak")
    page.goto(f"{visitor.url}{GHOST}/")
    page.get_by_role("button", name="Continue Level 4, 5000 points, Easy").click()
    expect(page.get_by_role("heading", name="Level 4 Cleared")).to_be_visible()
