"""site.toml: what it sets, and what a mistake in it is told."""

import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect

from bgc_build.project.catalog import find_games
from bgc_build.project.settings_file import Table
from bgc_build.project.site.colours import MIN_CONTRAST, ROLES, contrast, read_palette
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import SMALLEST_GAME, built, packed, write_folder
from tests.authoring.plain.samples import png
from tests.browser.harness import GamePage

TWO_GAMES = {"one/main.py": SMALLEST_GAME, "two/main.py": SMALLEST_GAME}
OWN_SITE = """
title = "Ann's <b>Jam</b> & Co"
tagline = "</script><script>alert(1)</script>"
footer = "© Ann"
logo = "logo.png"
icon = "logo.png"
url = "https://games.example.org"
head = "head.html"
static = "public"
credit = false

[colours]
background = "ivory"
accent = "#a02060"

[games.two]
title = "Zwei"
author = "Bea <i>"
"""


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('\ntitel = "x"', 'site.toml, line 2: unknown key "titel". Did you mean "title"'),
        ('[colors]\ntext = "red"', 'line 1: unknown key "colors". Did you mean "colours"'),
        ('[colours]\nbackgrund = "red"', 'line 2: unknown key "backgrund". Did you mean "background"'),
        ('[colours]\ntitle = "x"', 'line 2: "title" is under .colours.'),
        ('[colours]\ntext = "reddish"', '"reddish" is not a colour'),
        (
            '[colours]\nbackground = "#777"\ntext = "#888"',
            "line 3: the text #888888 cannot be read on the background",
        ),
        ("[games.one]\nfps = 30\n[games.two]\nfps = 999", "site.toml, line 4: fps must be from"),
        ('[games.two]\nauther = "x"', 'site.toml, line 2: unknown key "auther". Did you mean "author"'),
        ("[games.twoo]", 'no folder or script "twoo". Did you mean "two"'),
        ('url = "example.org"', "is not a site's address"),
        ('logo = "logo.jpg"', 'there is no file "logo.jpg"'),
        ('static = "."', "Write a path to something beside site.toml"),
        ("credit = 0", "credit must be true or false"),
    ],
)
def test_a_mistake_gets_its_line_and_its_remedy(tmp_path, toml, complaint):
    write_folder(tmp_path, {**TWO_GAMES, "site.toml": toml.encode()})
    with pytest.raises(UserError, match=complaint):
        find_games(tmp_path)


@given(
    st.dictionaries(st.sampled_from(ROLES), st.binary(min_size=3, max_size=3).map(lambda it: f"#{it.hex()}"))
)
def test_whatever_colours_are_accepted_can_be_read(colours):
    try:
        palette = read_palette(Table("site.toml", colours))
    except UserError:
        return
    pairs = [(ink, paper) for ink in "wyBSuRl" for paper in "kn"] + [("w", "v")] if palette else []
    assert all(contrast(palette[ink], palette[paper]) >= MIN_CONTRAST for ink, paper in pairs)


def text_of(files):
    return "".join(
        data.decode() for path, data in files.items() if path.endswith((".html", ".webmanifest", "de.js"))
    )


def test_an_owners_site_has_their_name_their_files_and_their_address(tmp_path, publish):
    own = {"logo.png": png("red"), "head.html": '<meta name="own" content="{{root}}x">'}
    own |= {"public/rules/a.txt": "Be kind.", "public/.env": "SECRET=1"}
    files = built(write_folder(tmp_path / "jam", {**TWO_GAMES, **own, "site.toml": OWN_SITE}))
    assert not re.search("Browser Game|BGC|No coins", text_of(files))
    assert (files["rules/a.txt"], files["CNAME"], ".env" in files) == (
        b"Be kind.",
        b"games.example.org\n",
        False,
    )
    assert re.findall("<loc>(.*?)<", files["sitemap.xml"].decode()) == [
        f"https://games.example.org/{page}" for page in ("", "one/", "two/")
    ]
    assert json.loads(files["manifest.webmanifest"])["name"] == "Ann's <b>Jam</b> & Co"

    visitor = publish(files)
    page = visitor.new_page()
    page.goto(visitor.url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann's <b>Jam</b> & Co")
    expect(page.locator("[data-game=two] .author")).to_have_text("By Bea <i>")
    assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgb(255, 255, 240)"
    page.goto(f"{visitor.url}two/?lang=de")
    GamePage(page).wait_for("playing")
    assert page.title() == "Zwei · Ann's <b>Jam</b> & Co"
    tags = page.evaluate("""Object.fromEntries([...document.querySelectorAll("meta,[rel=canonical]")].map(
      (it) => [it.name || it.rel || it.getAttribute("property"), it.content ?? it.href]))""")
    assert (tags["canonical"], tags["og:title"], tags["own"]) == (
        "https://games.example.org/two/",
        "Zwei",
        "../x",
    )
    card = Image.open(io.BytesIO(files[tags["og:image"].removeprefix("https://games.example.org/")]))
    assert (card.size, card.convert("RGB").getpixel((400, 315))) == ((1200, 630), (255, 0, 0))
    assert visitor.complaints == []


@pytest.mark.parametrize(
    ("static", "complaint"),
    [
        ({"public/one/index.html": "x"}, "would take the place"),
        ({"public/id_rsa": "-----BEGIN RSA " + "PRIVATE KEY-----\n" + "A" * 200}, "anyone can read"),
    ],
)
def test_a_static_file_that_would_do_harm_is_refused(tmp_path, static, complaint):
    with pytest.raises(UserError, match=complaint):
        built(write_folder(tmp_path, {**TWO_GAMES, **static, "site.toml": 'static = "public"'}))


def test_with_no_settings_a_site_is_named_after_its_folder_and_has_one_credit(tmp_path):
    home = built(write_folder(tmp_path / "Spring_Jam" / "games", TWO_GAMES))["index.html"].decode()
    assert "<title>Spring Jam</title>" in home
    assert home.count("Browser Game Collection") == home.count("Made with Browser Game Collection") == 1


def test_one_game_is_the_top_page_and_its_own_address_has_the_same_saves(tmp_path, publish):
    counting = "import platform, pathlib\nsave = pathlib.Path('visits')\nsave.touch()\n"
    counting += "platform.window.visits = save.write_text(save.read_text() + 'x')\n"
    own = {"site.toml": 'static = "public"', "public/a.txt": "a", "translations/de.po": ""}
    files = built(write_folder(tmp_path / "cave", {"main.py": counting + SMALLEST_GAME, **own}))
    assert {name for name in packed(files) if not name.startswith("bgc-")} == {"main.py"}
    visitor = publish(files)
    page = visitor.new_page()
    for visits, path in enumerate(["cave/", ""], 1):
        page.goto(visitor.url + path)
        GamePage(page).wait_for("playing")
        assert (page.title(), page.evaluate("visits")) == ("cave", visits)
        expect(page.get_by_role("link", name="Back to Home")).to_have_count(0)
    page.get_by_role("link", name="Sound and records").click()
    page.get_by_role("link", name="Back to the game").click()
    GamePage(page).wait_for("playing")
