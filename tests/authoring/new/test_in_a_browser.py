"""What a new game gets without an edit anywhere."""

import pytest
from playwright.sync_api import expect

from bgc_build.cli import main
from bgc_build.starter.game.bot import bot
from bgc_build.starter.game.rules import Dive
from bgc_engine.rules import Direction, Setup
from tests.browser.devices import Fingers, centre, inputs_of
from tests.browser.harness import PHONE, GamePage, Visitor
from tests.servers import serving

SEED = 3


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new")
    assert main(["new", "deep-dive", "--games", str(folder)]) == 0
    assert main(["build", "--games", str(folder), "--out", str(folder / "dist")]) == 0
    return folder


@pytest.fixture
def visitor(folder, chromium):
    with serving(folder / "dist") as server:
        visitor = Visitor(chromium, server.url)
        yield visitor
        visitor.close()
    assert visitor.complaints == []


def test_from_the_top_page_to_a_record_and_its_replay(visitor, folder, capsys):
    page = visitor.new_page(manual_clock=True, lucky_seed=SEED)
    page.goto(visitor.url)
    game, twin = GamePage(page).wait_for("menu").start(), Dive(Setup(SEED, "standard"))
    game.drive(twin, bot, until=lambda dive: dive.pearls == 2)
    game.button("Pause").click()
    game.wait_for("paused").button("End Run").click()
    game.pass_guard()
    [gameover] = game.events("gameover")
    assert twin.score > 0
    assert (gameover["score"], gameover["newRecord"]) == (twin.score, True)

    capsys.readouterr()
    assert main(["verify", gameover["replay"], "--games", str(folder)]) == 0
    assert f"game: deep-dive\nscore: {twin.score}\n" in capsys.readouterr().out
    page.goto(gameover["replay"])
    game.wait_for("playing").advance_clock(len(inputs_of(gameover)) + 10)
    game.wait_for("over")
    expect(page.locator("#menu h2")).to_have_text("Replay")
    assert game.stat("Score") == str(twin.score)

    game.pass_guard()
    game.button("Title").click()
    game.wait_for("menu").advance_clock(15 * 60)
    expect(page.locator("#caption")).to_contain_text("Demo")
    for label, *buttons in [("Daily", "Daily Run"), ("Practice", "Practice", "Start Practice")]:
        for name in ("More", *buttons):
            game.button(name).click()
        expect(page.locator("#caption")).to_contain_text(label)
        page.keyboard.press("KeyP")
        game.wait_for("paused").button("End Run").click()
        game.pass_guard()
        game.button("Title").click()

    assert game.stored("bgc_deep-dive_highscore") == str(twin.score)


@pytest.mark.extended
def test_embedded_on_a_phone_it_is_played_by_touch_and_paused_by_its_host(visitor, folder):
    (folder / "dist/blog.html").write_text(
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        '<script src="embed.js" defer></script><bgc-game game="deep-dive"></bgc-game>'
    )
    page = visitor.new_page(viewport=PHONE, touch=True, manual_clock=True)
    page.goto(visitor.url + "blog.html")
    with page.expect_event("framenavigated", lambda frame: "deep-dive" in frame.url) as loaded:
        page.get_by_role("button", name="Play Deep Dive").tap()
    game, fingers = GamePage(page, loaded.value).wait_for("menu"), Fingers(page)
    game.button("Start Game").tap()
    game.wait_for("playing")
    fingers.touch(centre(game.frame.locator("#cross"), 0.1, 0.5))
    fingers.touch(centre(game.button("Puff")), finger=1)
    game.advance_clock(10)
    page.evaluate("document.querySelector('bgc-game').pause()")
    game.wait_for("paused")
    fingers.lift(finger=1)
    fingers.lift()
    game.button("End Run").tap()
    inputs = inputs_of(game.wait_for("over").events("gameover")[0])
    assert inputs[-1].move == Direction.LEFT
    assert any(given.fire for given in inputs)


@pytest.mark.extended
def test_the_score_line_shows_markup_as_typed(visitor, folder, tmp_path):
    text = '<u title="x">é &amp; 👻</u>'
    assert main(["new", "marked", "--games", str(tmp_path)]) == 0
    scenes = tmp_path / "marked/game.py"
    source = scenes.read_text("utf-8").replace('Stat("Score", dive.score)', f"Stat({text!r}, {text!r})")
    scenes.write_text(source, "utf-8")
    assert main(["build", "--games", str(tmp_path), "--out", str(folder / "dist/other")]) == 0
    game = visitor.open("other/marked").start()
    expect(game.page.locator("#above p").first).to_have_text(f"{text} {text}")
