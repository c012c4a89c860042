"""A plain game's saves when the game is inside another page."""

import json

import pytest

from tests.authoring.saves.tabs import STATE, until

pytestmark = pytest.mark.extended

AS_SAFARI = "Object.defineProperty(Navigator.prototype, 'vendor', { value: 'Apple Computer, Inc.' })"
ADD_FRAME = """(src) => new Promise((onload) =>
  document.body.prepend(Object.assign(document.createElement("iframe"), { src, onload: () => onload(1) })))"""
NOTICE = "notice.hidden ? null : [notice.innerText, notice.querySelector('a').href]"


def embed(tab, game, *, other_site):
    """The tests' server answers as both 127.0.0.1 and localhost, which are two sites to a browser."""
    tab.page.goto(f"{tab.url.replace('127.0.0.1', 'localhost') if other_site else tab.url}notices/")
    tab.evaluate(ADD_FRAME, f"{tab.url}{game}/?embed=1")
    until(lambda: tab.evaluate_in_frame(STATE) == "playing")
    return tab


def check_notice(tab, *, expected):
    notice = tab.evaluate_in_frame(NOTICE)
    assert bool(notice) == expected
    if notice:
        text, address = notice
        assert "may forget what you save" in text
        assert "Open it in its own tab" in text
        assert address == f"{tab.url}duel/"


def test_only_webkit_warns_inside_another_site(tab, engine, visitor):
    check_notice(embed(tab, "duel", other_site=True), expected=engine == "webkit")
    visitor.requests.clear()


@pytest.mark.parametrize("other_site", [True, False])
def test_safari_warns_only_if_the_site_is_another(chromium_tabs, visitor, other_site):
    check_notice(
        embed(chromium_tabs(scripts=[AS_SAFARI])(), "duel", other_site=other_site), expected=other_site
    )
    visitor.requests.clear()


@pytest.mark.parametrize(
    ("game", "other_site", "on_quit"),
    [("duel", False, "quit"), ("cave", True, "quit"), ("cave", False, None)],
)
def test_a_frame_that_its_host_removes_quits_its_game(chromium_tabs, visitor, game, other_site, on_quit):
    """A browser resumes no stack in a frame that a script of its own process has removed."""
    tab = embed(chromium_tabs()(), game, other_site=other_site)
    code = 'on_quit = lambda: write("a", "quit"); atexit.register(write, "b", "exit"); c = open("c", "w")'
    tab.evaluate_in_frame(f"""order = '{code}; c.write("open")'""")
    until(lambda: tab.evaluate_in_frame("window.answer"))
    tab.evaluate("document.querySelector('iframe').remove()")
    embed(tab, game, other_site=other_site).evaluate_in_frame("""order = 'list(map(read, "abc"))'""")
    assert json.loads(until(lambda: tab.evaluate_in_frame("window.answer"))) == [on_quit, "exit", "open"]
    visitor.requests.clear()
