"""A plain game's saves when the game is inside another page."""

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


@pytest.mark.parametrize(("game", "on_quit"), [("duel", "quit"), ("cave", None)])
def test_a_frame_that_its_host_removes_keeps_what_was_written(chromium_tabs, game, on_quit):
    """A browser resumes no suspended stack in a frame that has gone, so a blocking game gets no QUIT."""
    tab = embed(chromium_tabs()(), game, other_site=False)
    tab.evaluate_in_frame("""order = 'on_quit = lambda: write("b", "quit"); write("a", "before")'""")
    until(lambda: tab.evaluate_in_frame("window.answer"))
    tab.evaluate("document.querySelector('iframe').remove()")
    assert tab.play(game).run('read("a"), read("b")') == ["before", on_quit]
