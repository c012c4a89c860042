"""Our own site in other languages: which one a visitor gets, and that every screen has room for it."""

import re

import pytest
from playwright.sync_api import expect

from bgc_build.languages import language
from bgc_build.project.catalog import default_folder, find_games
from tests.browser.harness import RELEASED, GamePage
from tests.browser.layout import FAULTS

SMALL_PHONE = (360, 640)
PATHS = [
    ("mr-do", ["Settings", "Back", "More", "Practice", "Start Practice", "Pause", "End Run", "Share"]),
    ("mr-do", ["More", "Medals"]),
    ("whack-a-mole", ["Start Game", "Give up", "End Run", "Medals"]),
    (
        "wandering-ghost",
        [
            "Start Game",
            "Continue",
            "Replay a Level",
            "Level 1",
            "Pause",
            "End Run",
            "End Run",
            "Skip",
            "Leaderboard",
        ],
    ),
]


def language_of(page):
    return page.locator("html").get_attribute("lang")


def test_the_address_comes_first_then_the_choice_then_the_browser_and_only_one_is_fetched(visitor):
    page = visitor.new_page(locale="ja-JP")
    page.goto(visitor.url)
    page.get_by_role("link", name="もぐら叩きであそぶ").click()
    game = GamePage(page).wait_for("menu")
    assert page.title().startswith("もぐら叩き")
    game.button("スタート").click()
    expect(game.wait_for("playing").page.locator("#above")).to_contain_text("秒")
    assert {it[1] for url in visitor.requests if (it := re.search(r"/(\w\w)\.\w+\.js", url))} == {"ja"}

    with page.expect_navigation(wait_until="load"):
        page.get_by_role("combobox").select_option("Deutsch")
    expect(game.button("Spiel starten")).to_be_visible()
    page.goto(f"{visitor.url}?lang=fr")
    page.get_by_role("link", name="Son et records").click()
    assert language_of(page) == "fr"
    page.goto(f"{visitor.url}settings/?lang=klingon")
    assert language_of(page) == "de"


@pytest.mark.extended
def test_a_language_that_the_site_lacks_or_cannot_fetch_gives_its_own(visitor):
    page = visitor.new_page(locale="ko")
    page.goto(visitor.url)
    assert language_of(page) == "en"
    page.route(re.compile(r"/de\.\w+\.js"), lambda route: route.abort())
    page.goto(f"{visitor.url}mr-do/?lang=de")
    GamePage(page).start()
    visitor.ignore_errors()


@pytest.mark.extended
def test_an_embed_the_records_and_a_wrong_address_are_in_the_language(visitor):
    page = visitor.new_page(locale="de-DE", storage={"bgc_mr-do_highscore": "12345"})
    page.goto(f"{visitor.url}settings/")
    expect(page.locator("#history-mr-do .best b").first).to_have_text("12.345")
    page.goto(f"{visitor.url}embed/?lang=es")
    page.get_by_role("button", name="Jugar a Dale al topo").click()
    expect(page.frame_locator("iframe").get_by_role("button", name="Empezar")).to_be_visible()
    page.goto(f"{visitor.url}no/such/page")
    expect(page.get_by_role("link", name="Zur Startseite")).to_be_visible()
    visitor.ignore_errors()


def walk(visitor, tag, game_id, path):
    """Goes through some menus by their English names, and gives the page at each."""
    [info] = [game for game in find_games(default_folder()) if game.id == game_id]
    words = language(tag, info.site, info)
    names = {
        "Level 1": words.lookup("Level {level}").format(level=1),
        "Medals": words.lookup("Medals {won}/{total}").split()[0],
    }
    game = visitor.open(
        game_id, f"?lang={tag}", viewport=SMALL_PHONE, touch=True, manual_clock=True, storage=RELEASED
    )
    yield game.page
    for name in path:
        shown = game.page.locator("#menu").inner_html()
        game.page.get_by_role(
            "button", name=re.compile(f"^{names.get(name) or words.lookup(name)}( |$)")
        ).first.tap()
        while (
            game.page.locator("#menu").inner_html() == shown or "%" in game.page.locator("#menu").inner_text()
        ):
            game.advance_clock(1)
        game.advance_clock(70)
        yield game.page


@pytest.mark.extended
@pytest.mark.parametrize("tag", ["ja", "de"])
@pytest.mark.parametrize(("game_id", "path"), PATHS)
def test_every_menu_fits_a_small_phone(visitor, tag, game_id, path):
    for page in walk(visitor, tag, game_id, path):
        assert page.evaluate(FAULTS) == [], page.locator("#menu").inner_text()


@pytest.mark.extended
@pytest.mark.parametrize("tag", ["ja", "es", "fr", "de", "zh"])
def test_the_other_pages_fit_the_narrowest_phone(visitor, tag):
    page = visitor.new_page(viewport=(320, 568), locale=tag, storage=RELEASED)
    for path in "", "settings/", "embed/", "notices/":
        page.goto(visitor.url + path)
        assert (language_of(page), page.evaluate("document.documentElement.scrollWidth")) == (tag, 320), path
