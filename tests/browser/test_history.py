"""Medals and recent scores, from the run that earns them to the home page and the records page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import RELEASED, GamePage
from tests.browser.test_settings import import_file, records_file, settings_page, stored, table
from tests.games.definitions import run_and_bot

SEED = 3
MARCH_1_2030 = 1_898_596_800
RECENT, MEDALS = "bgc_mr-do_recent-scores_arcade", "bgc_mr-do_earned-medals"


def runs(*numbers):
    """Run N was played N minutes after noon, and scored 100 N."""
    return table(*((f"{it}", [MARCH_1_2030 + 60 * it, 100 * it]) for it in numbers))


def card(page, game="mr-do", mode="arcade"):
    return page.locator(f"[data-game={game}] [data-mode={mode}]")


def scores(page):
    return [int(text.replace(",", "")) for text in card(page).locator("td:last-child").all_text_contents()]


@pytest.mark.extended
def test_a_round_leaves_its_medals_its_score_and_its_replay(visitor):
    game = visitor.open("whack-a-mole", manual_clock=True, lucky_seed=SEED).start()
    page, (twin, bot) = game.page, run_and_bot("whack-a-mole", SEED)
    game.drive(twin, bot)
    game.pass_guard()
    won = page.get_by_text("Medals: ").text_content().removeprefix("Medals: ").split(", ")
    expect(game.button(f"Medals {len(won)}/8")).to_be_visible()

    page.get_by_role("link", name="Back to Home").click()
    link = page.get_by_role("link", name="Medals of Whack-a-Mole")
    expect(link.locator("..")).to_contain_text(f"{len(won)} of 8")
    link.click()
    expect(page.locator(".won b")).to_have_text(won)
    classic = card(page, "whack-a-mole", "classic")
    expect(classic).to_contain_text(f"One run so far, of {twin.score}.")
    classic.get_by_role("link", name="Watch best run").click()
    expect(GamePage(page).button("Beat this")).to_be_visible()
    game.advance_clock(1810)
    expect(page.locator("#menu .big")).to_have_text(f"{twin.score}")


def test_the_chart_has_a_bar_for_each_score_and_says_the_same_in_words(visitor):
    page = settings_page(visitor, {RECENT: runs(1, 4, 2), "bgc_mr-do_highscore_arcade": "9000"})
    heights = [bar.bounding_box()["height"] for bar in card(page).locator(".bars i").all()]
    assert [round(4 * height / max(heights), 1) for height in heights] == [1, 4, 2]
    card(page).get_by_text("The scores as a table").click()
    spoken = card(page).aria_snapshot()
    for words in (
        "Best 9,000",
        "Last 3 runs: highest 400, average 233, latest 200.",
        'row "3 Mar 1, 2030 200"',
    ):
        assert words in spoken
    expect(card(page, mode="classic").get_by_text("Not played yet")).to_be_visible()


def test_two_devices_keep_both_histories_and_each_medals_first_date_and_clear_takes_all(visitor):
    laptop = {RECENT: runs(*range(1, 80, 2)), MEDALS: table(("row", [-MARCH_1_2030]), ("bank", [-9]))}
    page = settings_page(visitor, laptop)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    exported = download.value.path().read_bytes()

    phone = {RECENT: runs(*range(2, 81, 2)), MEDALS: table(("row", [-MARCH_1_2030 - 10**6]), ("extra", [-9]))}
    page = settings_page(visitor, phone)
    import_file(page, exported)
    assert scores(page) == [100 * run for run in range(80, 30, -1)]
    assert len(json.loads(stored(page)[RECENT])["rows"]) == 80
    expect(page.locator("[data-medal=row]")).to_contain_text("Won on Mar 1, 2030")
    expect(page.locator(".won")).to_have_count(3)
    assert "added or improved: 0" in import_file(page, exported)

    page.get_by_role("button", name="Clear", exact=True).click()
    page.get_by_role("button", name="Clear records").click()
    expect(card(page).get_by_text("Not played yet")).to_be_visible()
    assert (stored(page), page.locator(".won").count()) == ({}, 0)


def test_a_file_cannot_make_either_table_grow_without_bound(visitor):
    page = settings_page(visitor)
    many = table(*((f"{it}", [it, it]) for it in range(5000)))
    import_file(page, records_file({RECENT: many, MEDALS: many}).encode())
    assert [len(json.loads(stored(page)[key])["rows"]) for key in (RECENT, MEDALS)] == [1000, 200]


def test_damaged_rows_are_passed_over_and_only_a_replay_becomes_a_link(visitor):
    best = json.dumps({"v": 1, "rows": [{"id": "arcade", "rank": [5], "replay": "/../elsewhere"}]})
    damaged = table(("short", [1]), ("text", ["a", "b"]), ("fine", [2**52, 5]))
    storage = {RECENT: damaged, MEDALS: "{", "bgc_mr-do_best": best, "bgc_mr-do_highscore_arcade": "5"}
    page = settings_page(visitor, storage)
    assert (scores(page), card(page).get_by_role("link").count()) == ([5], 0)


def test_the_first_releases_best_scores_show_with_their_replays(visitor):
    classic = card(settings_page(visitor, RELEASED), "whack-a-mole", "classic")
    expect(classic.locator(".best")).to_have_text(f"Best {RELEASED['bgc_whack-a-mole_highscore']}")
    expect(classic.get_by_role("link", name="Watch best run")).to_be_visible()
