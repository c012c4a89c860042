"""A game's title, poster, icon and on-screen keys, as the build works them out."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bgc_build.analysis import analyse
from bgc_build.packing.pictures import own_icons, own_poster
from bgc_build.project.keys import KEYS
from bgc_build.project.manifest import read_game
from bgc_build.project.source import read_source
from bgc_build.project.touch import touch_controls
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import write_folder
from tests.browser.harness import GamePage

WINDOW = "import pygame\npygame.display.set_mode((1, 1))\n"


@pytest.mark.parametrize(
    ("folder", "files", "game_id", "title"),
    [
        ("src", {"main.py": WINDOW + "pygame.display.set_caption('Moon Miner')"}, "moon-miner", "Moon Miner"),
        (
            "mm-main",
            {"main.py": WINDOW + "pygame.display.set_caption(' Moon\\nMiner')"},
            "mm-main",
            "Moon Miner",
        ),
        (
            "game",
            {
                "main.py": "import a.b, c",
                "a/b.py": WINDOW + "set_caption(c.NAME)",
                "c.py": "NAME: str = 'Zoë'",
            },
            "zoe",
            "Zoë",
        ),
        ("src", {"moon.pyw": WINDOW + "pygame.display.set_caption('Moon')"}, "moon", "Moon"),
        ("src", {"main.py": WINDOW + "pygame.display.set_caption(f'{fps}')"}, "src", "my game"),
        ("src", {"main.py": "", "pause.py": "set_caption('Paused')"}, "src", "my game"),
        ("src", {"main.py": WINDOW + "set_caption('A')", "game.toml": "id = 'b'\ntitle = 'C'"}, "b", "C"),
    ],
)
def test_a_game_is_named_by_its_caption(tmp_path, folder, files, game_id, title):
    game = read_source(read_game(write_folder(tmp_path / "my_game" / folder, files))).game
    assert (game.id, game.title) == (game_id, title)


def controls(tmp_path, code, toml=""):
    game = read_game(write_folder(tmp_path, {"main.py": code, "game.toml": toml}))
    found = touch_controls([analyse(code.encode())], game.touch)
    pads = [" ".join(key.label for key in pad.values()) for pad in found.pads]
    return pads, [label for label, _ in found.buttons], found


@pytest.mark.parametrize(
    ("code", "pads", "buttons"),
    [
        ("k[pygame.K_RIGHT] - k[pygame.K_LEFT]", ["Right Left"], []),
        ("k[K_a] or k[K_LEFT]; k[K_d] or k[K_RIGHT]; K_r, K_r, K_SPACE", ["Right Left"], ["Space", "R"]),
        ("k[K_w] or k[K_UP] or k[K_s] or k[K_DOWN]; K_w, K_s; K_a; K_d", ["W D S A"], []),
        ("one = K_w, K_s\ntwo = K_UP, K_DOWN", ["W S", "Up Down"], []),
        ("K_UP; K_s; K_LSHIFT; K_RSHIFT; K_F11; K_KP_1; K_1", ["Up"], ["1", "Shift", "S", "F11"]),
        ("k[K_a] or k[K_LEFT]; K_d, K_RIGHT, K_s, K_BACKSPACE", ["Right Left"], ["S", "Backspace"]),
        ("e.key == ord('q'); keys[ord(' ')]; mods & KMOD_CTRL", [], ["Space", "Ctrl", "Q"]),
        ("keyboard.left; keyboard.right; keys.SPACE; keys.append(1)", ["Right Left"], ["Space"]),
        ("K_ESCAPE; MOUSEBUTTONDOWN  # K_SPACE", [], []),
    ],
)
def test_the_keys_that_the_code_names_get_controls(tmp_path, code, pads, buttons):
    assert controls(tmp_path, code)[:2] == (pads, buttons)


def test_the_author_can_choose_the_controls(tmp_path):
    toml = '[touch]\nleft = "A"\nright = "K_d"\nbuttons = { "<Jump>" = "left shift", Use = 1 }'
    assert controls(tmp_path, "K_UP", toml)[:2] == (["D A"], ["<Jump>", "Use"])
    assert controls(tmp_path, "K_UP", '[touch]\nbuttons = ["enter", "/"]')[:2] == ([], ["Enter", "/"])
    assert not controls(tmp_path, "K_UP", "[touch]")[2].shown


@given(st.sets(st.sampled_from(sorted(KEYS)), max_size=20), st.booleans())
def test_every_key_that_the_code_names_can_be_reached(names, steers_both_ways):
    names |= {"a", "d", "left", "right"} if steers_both_ways else set()
    code = "\n".join([*(f"K_{name}" for name in names), "k[K_a] or k[K_left]" * steers_both_ways])
    found = touch_controls([analyse(code.encode())], None)
    reached = [
        *(key for pad in found.pads for key in pad.values()),
        *dict(found.buttons).values(),
        *found.more,
    ]
    assert {key for _, key in found.buttons}.union(reached) == {KEYS[name] for name in names}


@pytest.mark.parametrize(
    ("code", "uses"),
    [
        ("if event.button == 1: fire()\nself.button.draw()\nleft, _, _ = mouse.get_pressed()", ""),
        ("event.button == 3", "right_button"),
        ("event.button in (1, BUTTON_RIGHT)", "right_button"),
        ("if event.button == 1: dig()\nelse: flag()", "right_button"),
        ("match event.button:\n case 3: flag()", "right_button"),
        ("state = pygame.mouse.get_pressed()\nstate[2]", "right_button"),
        ("a, b, c = pygame.mouse.get_pressed()\nif c: flag()", "right_button"),
        ("def on_mouse_down(button): button == mouse.RIGHT", "right_button"),
        ("event.button == 5", "wheel"),
        ("MOUSEWHEEL, K_TAB, FINGERUP", "wheel fingers tab"),
        ("KEYDOWN", "typing"),
    ],
)
def test_what_a_game_reads_of_the_mouse_and_the_keyboard(tmp_path, code, uses):
    found = controls(tmp_path, f"MOUSEBUTTONDOWN\n{code}")[2]
    assert [name for name, value in vars(found).items() if value is True] == uses.split()


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[touch]\nup = "spcae"', 'no key "spcae". Did you mean "space"'),
        ('[touch]\ntitle = "A"', '"title" does not belong under .touch.'),
        ("[touch]\nbuttons = [1, 2, 3, 4, 5, 6, 7]", "has 7 buttons"),
        ('touch = "Swipe"', "belongs under a line that says .controls."),
        ('poster = "none.png"', "none.png cannot be used: No such file"),
        ('icon = "main.py"', "main.py cannot be used: it is damaged"),
    ],
)
def test_mistakes_are_named(tmp_path, toml, message):
    with pytest.raises(UserError, match=message):
        game = read_game(write_folder(tmp_path, {"main.py": "", "game.toml": toml}))
        own_poster(game)
        own_icons(game, {"small": 32}, print)


def test_a_broken_favicon_is_only_a_note(tmp_path):
    notes = []
    game = read_game(write_folder(tmp_path, {"main.py": "", "favicon.png": b"\x89PNG"}))
    assert own_icons(game, {"small": 32}, notes.append) == {}
    assert "favicon.png cannot be used" in notes[0]


@pytest.mark.extended
def test_the_site_shows_the_authors_pictures(visitor):
    page = visitor.new_page()

    def picture(selector, attribute):
        address = page.locator(selector).evaluate(f"it => it.{attribute}")
        return Image.open(io.BytesIO(page.request.get(address).body())).convert("RGB")

    page.goto(visitor.url)
    assert picture('img[alt="A scene from Duel"]', "src").size == (960, 480)
    # The trial run found its picture, though the code spells the path as on Windows.
    assert picture('img[alt="A scene from Moon Miner"]', "src").getpixel((1, 1)) == (0, 255, 0)
    page.goto(f"{visitor.url}moon-miner/?muted=1")
    assert GamePage(page).wait_for("playing").page.title().startswith("Moon Miner")
    assert picture("link[rel=icon]", "href").getpixel((16, 16)) == (255, 0, 0)
