import pytest
from playwright.sync_api import expect

from bgc_engine._core.replay import Replay, encode
from bgc_engine.rules import Direction, Input
from tests.browser.devices import inputs_of
from tests.browser.harness import GAMES, PHONE, RELEASED
from tests.browser.layout import FAULTS
from tests.games.definitions import definition, setup_of

SIZES = [(320, 568), (568, 320), PHONE, (667, 300), (844, 390), (768, 1024), (1920, 1080)]
HUGE_SCORES = """() => {
  const inflate = () => {
    for (const figure of document.querySelectorAll(".stats b"))
      if (/Score|Best|Rival/.test(figure.previousSibling.data) && figure.textContent !== "88880")
        figure.firstChild.data = "88880";
  };
  new MutationObserver(inflate).observe(cabinet, { subtree: true, characterData: true });
  inflate();
}"""


def resize(game, size):
    game.page.set_viewport_size({"width": size[0], "height": size[1]})
    game.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def faults_at_every_size(game):
    found = {}
    for size in SIZES:
        resize(game, size)
        # Turning the phone pauses a maze game.
        if game.state == "paused":
            game.button("Resume").tap()
            game.wait_for("playing")
        found[size] = game.page.evaluate(FAULTS)
    return {size: faults for size, faults in found.items() if faults}


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", GAMES)
def test_the_game_and_its_controls_are_in_view_at_every_size(visitor, game_id):
    game = visitor.open(game_id, touch=True, manual_clock=True, device_scale_factor=1.5)

    assert faults_at_every_size(game) == {}
    game.button("Start Game").tap()
    game.wait_for("playing")
    assert faults_at_every_size(game) == {}
    game.advance_clock(1800)
    if game.state == "playing":
        game.end_run()
    assert faults_at_every_size(game) == {}
    game.page.goto(game.events("gameover")[0]["replay"])
    expect(game.button("Beat this")).to_be_visible()
    assert faults_at_every_size(game) == {}


@pytest.mark.extended
def test_a_player_with_a_keyboard_sees_no_touch_controls_at_any_size(visitor):
    game = visitor.open("mr-do", manual_clock=True).start()
    pad = game.page.locator("#pad")
    assert pad.count() == 1
    for size in SIZES:
        resize(game, size)
        assert pad.locator(":visible").count() == 0, size


@pytest.mark.extended
@pytest.mark.parametrize("game_id", GAMES)
def test_the_longest_score_lines_fit_at_every_size(visitor, game_id):
    rules = definition(game_id)
    setup = setup_of(game_id, 1, rules.modes[-1].id)._replace(level=20 if rules.has_levels else 1)
    fragment = encode(Replay(game_id, setup, True, [Direction.UP, Direction.RIGHT, Direction.DOWN] * 200))
    game = visitor.open(game_id, fragment, wait="playing", touch=True, manual_clock=True)
    game.page.evaluate(HUGE_SCORES)
    assert faults_at_every_size(game) == {}
    game.button("Beat this").tap()
    expect(game.page.locator("#above")).to_contain_text("Rival")
    assert faults_at_every_size(game) == {}


@pytest.mark.extended
def test_taps_land_on_target_after_turning_resizing_and_zooming(visitor):
    game = visitor.open("whack-a-mole", touch=True, manual_clock=True, device_scale_factor=2.625).start()
    # The middle of each hole in the picture, as a share of its width and height.
    holes = [((column + 0.5) / 3, (row * 48 + 48) / 160) for row in range(3) for column in range(3)]
    # To a page, zooming is a change of size at a density that is not whole.
    for size in PHONE, PHONE[::-1], (667, 467):
        resize(game, size)
        box = game.page.locator("canvas").bounding_box()
        for across, down in holes:
            game.page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])
        game.advance_clock(10)
    game.advance_clock(1800)
    picks = [given for given in inputs_of(game.events("gameover")[0]) if given != Input()]
    assert picks == [Input(pick=hole) for hole in range(9)] * 3


@pytest.mark.extended
def test_fullscreen_is_offered_where_the_browser_has_it(visitor):
    game = visitor.open("mr-do")
    game.button("Fullscreen").click()
    game.page.wait_for_function("document.fullscreenElement?.contains(canvas)")
    game.start().button("Fullscreen").click()
    game.page.wait_for_function("!document.fullscreenElement")
    without = visitor.open("mr-do", wait=None, scripts=["delete Document.prototype.fullscreenEnabled"])
    expect(without.button("Fullscreen")).to_be_hidden()


@pytest.mark.parametrize("path", ["", "settings/", "embed/", "notices/"])
def test_the_other_pages_fit_the_narrowest_phone(visitor, path):
    page = visitor.new_page(viewport=SIZES[0])
    page.goto(visitor.url + path)
    assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[0][0]


@pytest.mark.extended
@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize(
    ("game_id", "path"),
    [
        ("mr-do", ["Settings", "Back", "More", "Practice", "Start Practice", "Pause", "End Run", "Share"]),
        ("mr-do", ["More", "Medals"]),
        ("whack-a-mole", ["Start Game", "Give up", "End Run", "Medals"]),
        (
            "wandering-ghost",
            ["Start Game", "Continue", "Replay a Level", "Level 1", "Pause", "End Run", "End Run", "Skip"],
        ),
    ],
)
def test_every_menu_fits_the_smallest_phone_with_controls_for_fingers(visitor, game_id, path, size):
    game = visitor.open(game_id, viewport=size, touch=True, manual_clock=True, storage=RELEASED)
    assert game.page.evaluate(FAULTS) == []
    for name in path:
        shown = game.page.locator("#menu").inner_html()
        game.page.get_by_role("button", name=name).last.tap()
        game.page.wait_for_function("shown => menu.innerHTML !== shown", arg=shown)
        assert game.page.evaluate(FAULTS) == [], name
        game.advance_clock(46)
