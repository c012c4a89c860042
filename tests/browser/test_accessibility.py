import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.harness import DESKTOP, GAMES, RELEASED
from tests.browser.test_settings import table
from tests.games.definitions import run_and_bot

SEED = 3
SMALLEST = (320, 568)


def audit(page):
    assert violations(page) == []


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("viewport", [DESKTOP, SMALLEST])
def test_axe_finds_nothing_on_the_sites_own_pages(visitor, viewport):
    history = {
        "bgc_whack-a-mole_recent-scores_classic": table(*((f"{run}", [run, run % 17]) for run in range(50))),
        "bgc_whack-a-mole_earned-medals": table(("quick", [-9])),
    }
    page = visitor.new_page(viewport=viewport, storage=RELEASED | history)
    for path in "", "embed/", "notices/", "settings/":
        page.goto(visitor.url + path)
        audit(page)
    page.locator("summary").first.click()
    page.get_by_role("button", name="Fire").click()
    page.keyboard.press("p")
    audit(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport[0]
    page.get_by_role("button", name="Clear", exact=True).click()
    audit(page)


@pytest.mark.extended
def test_axe_finds_nothing_while_loading_in_an_embed_or_on_the_error_screen(visitor):
    page, held = visitor.new_page(), []
    page.route("**/runtime/python.*", lambda route: held.append(route))
    page.goto(f"{visitor.url}mr-do/?embed=1", wait_until="domcontentloaded")
    audit(page)
    audit(visitor.open("mr-do", wait="error", scripts=["delete window.WebAssembly"]).page)


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(("game_id", "touch"), list(zip(GAMES, (False, False, True), strict=True)))
def test_axe_finds_nothing_in_any_menu(visitor, game_id, touch):
    reached = {f"bgc_{game_id}_reached": '{"v":1,"rows":[{"id":"standard","rank":[4]}]}'}
    viewport = SMALLEST if touch else DESKTOP
    game = visitor.open(
        game_id, manual_clock=True, lucky_seed=SEED, viewport=viewport, touch=touch, storage=reached
    )

    def audit_after(*buttons):
        for name in buttons:
            shown = game.page.locator("#menu").inner_html()
            game.button(name).click()
            game.page.wait_for_function("shown => menu.innerHTML !== shown", arg=shown)
            if name != "Back":
                audit(game.page)

    audit(game.page)
    audit_after("Settings", "Back", "More", "Medals 0/8", "Back", "Practice", "Back", "Back", "Start Game")
    twin, bot = run_and_bot(game_id, SEED)
    if game_id == "whack-a-mole":
        game.drive(twin, bot)
    elif game_id == "mr-do":
        game.drive(twin, bot, ticks=200)
        audit_after("Pause", "End Run")
    else:
        game.drive(twin, bot)
        game.pass_guard()
        audit(game.page)
        audit_after("End Run")
        game.answer("End Run")
        game.pass_guard()
        game.page.get_by_role("textbox").fill("Boo")
        audit_after("Save", "Back")
    game.pass_guard()
    audit(game.page)
    audit_after("Share")
    game.page.goto(game.events("gameover")[0]["replay"])
    expect(game.button("Beat this")).to_be_visible()
    audit(game.page)


@pytest.mark.extended
def test_a_burst_of_events_is_announced_briefly(visitor):
    game = visitor.open("whack-a-mole", "?mode=frenzy", manual_clock=True).start()
    said = game.page.evaluate("""async () => {
      const said = [];
      new MutationObserver((changes) => said.push(...changes.map(() => speech.textContent)))
        .observe(speech, { childList: true });
      advanceClock(Array(1800).fill(1000 / 60));
      while (!said.at(-1)?.includes("Game over")) await new Promise((done) => setTimeout(done, 20));
      return said;
    }""")
    assert len(said) == 2
    assert len(said[-1]) < 80


@pytest.mark.extended
@pytest.mark.parametrize("game_id", GAMES)
def test_under_reduced_motion_nothing_moves_that_need_not(visitor, game_id):
    game = visitor.open(game_id, "?seed=1", manual_clock=True, reduced_motion="reduce")
    game.start().advance_clock(2)
    waiting = game.picture()
    game.advance_clock(25)
    assert game.picture() == waiting
    game.page.goto(visitor.url)
    assert game.page.evaluate("document.getAnimations().length") == 0
