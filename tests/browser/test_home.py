import json
import zlib

import pytest
from playwright.sync_api import expect

from bgc_build.project.catalog import default_folder, find_games
from tests.browser.harness import GamePage

LATE_ON_THE_FIRST = "Date.now = () => Date.UTC(2030, 2, 1, 23, 30)"


def card(page, title):
    return page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=title))


def test_each_game_has_a_card_with_a_picture_a_line_and_the_best_score(visitor):
    page = visitor.new_page(
        storage={"bgc_mr-do_highscore": "12345", "bgc_whack-a-mole_highscore_frenzy": "22"}
    )
    page.goto(visitor.url)
    for game in find_games(default_folder()):
        expect(card(page, game.title)).to_contain_text(game.blurb)
        assert card(page, game.title).locator("img").evaluate("picture => picture.naturalWidth") > 0
    expect(card(page, "Mr. Do!")).to_contain_text("Your best 12,345 Standard")
    expect(card(page, "Whack-a-Mole").locator(".best")).to_have_text("Your best 22 Frenzy")
    expect(card(page, "Wandering Ghost").locator(".best")).to_have_text("Your best 0")
    page.get_by_role("link", name="Play Mr. Do!").click()
    expect(page).to_have_url(f"{visitor.url}mr-do/")
    page.get_by_role("link", name="Back to Home").click()
    page.get_by_role("link", name="Notices").click()
    expect(page.locator("li", has_text="pygame-ce").first).to_be_visible()


def test_a_wrong_address_leads_home(visitor):
    page = visitor.new_page()
    assert page.goto(f"{visitor.url}mr-don/t/").status == 404
    page.get_by_role("link", name="Back to Home").click()
    expect(page).to_have_url(visitor.url)
    visitor.ignore_errors()


@pytest.mark.parametrize(
    ("days", "line"),
    [
        (["02-26", "02-28", "03-01"], "today's best 72, 2-day streak"),
        (["02-26", "02-27", "02-28"], "not played today, 3-day streak"),
        (["02-26", "02-27"], "not played today"),
    ],
)
def test_a_streak_counts_utc_days_and_lives_until_one_is_missed(visitor, days, line):
    rows = [{"id": f"2030-{day}", "rank": [70 + index]} for index, day in enumerate(days)]
    storage = {"bgc_mr-do_daily": json.dumps({"v": 1, "rows": rows})}
    page = visitor.new_page(storage=storage, scripts=[LATE_ON_THE_FIRST], timezone_id="Asia/Tokyo")
    page.goto(visitor.url)
    expect(card(page, "Mr. Do!").locator("[data-daily]")).to_have_text(line)


def test_the_daily_run_is_played_from_the_home_page_and_shows_there(visitor):
    page = visitor.new_page(manual_clock=True, scripts=[LATE_ON_THE_FIRST], timezone_id="Asia/Tokyo")
    page.goto(visitor.url)
    page.get_by_role("link", name="Daily run of Whack-a-Mole").click()
    game = GamePage(page)
    game.button("Daily Run").click()
    game.wait_for("playing").advance_clock(1800)
    assert game.events("gameover")[0]["seed"] == zlib.crc32(b"whack-a-mole 2030-03-01")
    page.get_by_role("link", name="Back to Home").click()
    expect(card(page, "Whack-a-Mole")).to_contain_text("today's best 0, 1-day streak")


@pytest.mark.extended
def test_the_daily_link_offers_only_the_daily_run_while_the_game_loads(visitor):
    page, held = visitor.new_page(manual_clock=True, scripts=[LATE_ON_THE_FIRST]), []
    page.route("**/runtime/python.*", lambda route: held.append(route))
    page.goto(f"{visitor.url}wandering-ghost/#daily", wait_until="domcontentloaded")
    game = GamePage(page)
    expect(page.locator("#menu button")).to_have_text(["Daily Run", "Back"])
    expect(page.locator("#menu")).to_contain_text("Difficulty: Normal. It cannot be saved")
    game.button("Daily Run").click()
    assert game.state == "loading"
    page.unroute_all()
    assert game.wait_for("playing").events("start")[0]["seed"] == zlib.crc32(b"wandering-ghost 2030-03-01")


def test_a_home_page_that_is_left_open_moves_on_at_midnight(visitor):
    page = visitor.new_page(storage={"bgc_mr-do_daily": '{"v":1,"rows":[{"id":"2030-03-01","rank":[70]}]}'})
    page.clock.install(time="2030-03-01T23:50:00Z")
    page.goto(visitor.url)
    line = card(page, "Mr. Do!").locator("[data-daily]")
    expect(line).to_have_text("today's best 70, 1-day streak")
    page.clock.fast_forward("11:00")
    expect(line).to_have_text("not played today, 1-day streak")
