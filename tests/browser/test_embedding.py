"""Games on somebody else's page, which is served from another site: localhost beside 127.0.0.1."""

import itertools

import pytest
from playwright.sync_api import Error, expect

from tests.browser.harness import GAMES, GamePage
from tests.browser.layout import FAULTS
from tests.runner.programs import CHROMIUM_FLAGS, program
from tests.servers import serving

# It has no doctype: the element must keep its shape in quirks mode too.
HOST_PAGE = """<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<script src="{site}embed.js" defer></script>
<script>window.messages = []; addEventListener("message", ({{ data }}) => messages.push(data))</script>
<input id="before" autofocus><div style="width:{width}">{body}</div>
<input id="after"><p style="height:300vh">"""
COMMAND = "type => frames[0].postMessage({ source: 'bgc', v: 1, type }, '*')"
NOTE_UNTAKEN_KEYS = """() => {
  window.untaken = [];
  addEventListener("keydown", (event) => event.defaultPrevented || untaken.push(event.key));
}"""


@pytest.fixture(scope="module")
def host_page(tmp_path_factory, server):
    folder, numbers = tmp_path_factory.mktemp("host"), itertools.count()
    with serving(folder, prefix="/") as host:

        def open_host(visitor, body, width="400px", **options):
            name = f"{next(numbers)}.html"
            (folder / name).write_text(HOST_PAGE.format(site=server.url, body=body, width=width))
            page = visitor.new_page(**options)
            page.goto(host.url.replace("127.0.0.1", "localhost") + name)
            return page

        yield open_host


def game_in(page, index=0):
    return GamePage(page, page.locator("iframe").nth(index).element_handle().content_frame())


def heard(page, kind, count=1):
    """The events of one kind that have bubbled up to the host's document."""
    page.wait_for_function(f"heard.filter((event) => event.type === '{kind}').length >= {count}")
    return GamePage(page).events(kind)


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", GAMES)
def test_the_poster_is_light_and_keys_work_after_the_play_press(visitor, host_page, game_id):
    page = host_page(visitor, f'<bgc-game game="{game_id}" seed="5"></bgc-game>')
    element = page.locator("bgc-game")
    page.wait_for_function("document.querySelector('bgc-game').shadowRoot.querySelector('img').naturalWidth")
    fetched = [url.removeprefix(visitor.url) for url in visitor.requests if url.startswith(visitor.url)]
    assert [name.partition(".")[0] for name in fetched] == ["embed", f"{game_id}/poster"]
    box = element.bounding_box()
    assert (box["width"], 400 <= box["height"] <= 540) == (400, True)

    element.get_by_role("button", name="Play").click()
    game = game_in(page).wait_for("menu")
    assert element.bounding_box() == box
    expect(game.frame.get_by_role("link", name="Back to Home")).to_be_hidden()
    assert game.frame.evaluate(FAULTS) == []
    page.keyboard.press("Enter")
    [start] = heard(page, "start")
    assert (start["source"], start["v"], start["game"], start["seed"]) == ("bgc", 1, game_id, 5)
    # A key scrolls a page only if nothing has taken it, which Ctrl with a letter shows can be seen here.
    game.frame.evaluate(NOTE_UNTAKEN_KEYS)
    page.keyboard.press("Control+i")
    for key in ["ArrowDown"] * 5 + ["Space"] * 3 + ["PageDown", "End"]:
        page.keyboard.down(key)
    assert (game.frame.evaluate("untaken"), page.evaluate("scrollY")) == (["Control", "i"], 0)

    for _ in range(12):
        if page.evaluate("document.activeElement.id") != "after":
            page.keyboard.press("Tab")
    expect(page.locator("#after")).to_be_focused()


@pytest.mark.extended
def test_autoload_takes_no_focus_and_methods_wait_for_ready(visitor, host_page):
    early = "<script type=module>game.restart(); game.unmute()</script>"
    page = host_page(
        visitor, f'<bgc-game id=game game="mr-do" mode="classic" autoload muted></bgc-game>{early}'
    )
    assert heard(page, "start")[0]["mode"] == "classic"
    game = game_in(page)
    expect(game.button("Mute")).to_have_attribute("aria-pressed", "false")
    page.evaluate("game.pause(); game.mute()")
    heard(page, "pause")
    expect(game.button("Mute")).to_have_attribute("aria-pressed", "true")
    page.evaluate("game.resume()")
    heard(page, "resume")
    expect(page.locator("#before")).to_be_focused()


@pytest.mark.extended
def test_several_games_on_a_page_keep_to_themselves(visitor, host_page):
    ids = ["mr-do", "mr-do", "pac-man"]
    body = "".join(f'<bgc-game game="{game}" style="width:200px" autoload></bgc-game>' for game in ids)
    page = host_page(visitor, body)
    assert "pac-man" in heard(page, "error")[0]["message"]
    expect(page.get_by_text("This site has: whack-a-mole, wandering-ghost, mr-do")).to_be_visible()
    heard(page, "ready", 2)
    page.evaluate("""() => {
      const games = [...document.querySelectorAll("bgc-game")];
      window.starters = [];
      for (const game of games) game.addEventListener("bgc:start", () => starters.push(games.indexOf(game)));
      games[1].restart();
    }""")
    heard(page, "start")
    assert (page.evaluate("starters"), game_in(page, 0).state) == ([1], "menu")


def test_a_plain_frame_obeys_its_parent_and_nobody_else(visitor, host_page):
    body = f'<iframe src="{visitor.url}mr-do/?embed=1" width="400" height="500"></iframe><iframe></iframe>'
    page = host_page(visitor, body)
    game = game_in(page).wait_for("menu")
    restart = "{ source: 'bgc', v: 1, type: 'restart' }"
    game_in(page, 1).frame.evaluate(f"parent.frames[0].postMessage({restart}, '*')")
    game.frame.evaluate(f"postMessage({restart}, '*')")
    page.evaluate(f"""for (const junk of [null, "restart", {{ type: "restart" }}, {{ ...{restart}, v: 2 }}])
      frames[0].postMessage(junk, "*")""")
    for command, state in ("restart", "playing"), ("pause", "paused"), ("resume", "playing"):
        page.evaluate(COMMAND, command)
        game.wait_for(state)
    page.wait_for_function("messages.at(-1).type === 'resume'")
    assert page.evaluate("messages.map(({ type }) => type)") == ["ready", "start", "pause", "resume"]


@pytest.mark.extended
@pytest.mark.parametrize("game_id", GAMES)
def test_a_frame_that_may_only_run_scripts_plays_to_the_end(visitor, host_page, game_id):
    frame = f'<iframe sandbox="allow-scripts" src="{visitor.url}{game_id}/?embed=1" width=400 height=500>'
    page = host_page(visitor, f"{frame}</iframe>", manual_clock=True)
    game = game_in(page).wait_for("menu").start()
    assert game.frame.evaluate("origin") == "null"
    game.advance_clock(1800)
    if game.state == "playing":
        game.end_run()
    expect(game.frame.get_by_text("scores will not be kept")).to_be_visible()
    page.wait_for_function("messages.at(-1).type === 'gameover'")


@pytest.fixture
def visitor_who_blocks(visitor, chromium):
    """Without partitioning, a private window refuses storage to every frame from another site."""
    flags = [flag.replace("features=", "features=ThirdPartyStoragePartitioning,") for flag in CHROMIUM_FLAGS]
    visitor.browser = chromium.browser_type.launch(executable_path=program("chromium"), args=flags)
    yield visitor
    visitor.close()
    visitor.browser.close()


@pytest.mark.extended
def test_with_partitioned_storage_records_stay_on_the_hosts_site(visitor, host_page):
    page = host_page(visitor, '<bgc-game game="whack-a-mole" autoload></bgc-game>', manual_clock=True)
    game = game_in(page).wait_for("menu").start()
    game.advance_clock(1800)
    assert game.wait_for("over").stored("bgc_whack-a-mole_plays") == "1"
    page.goto(visitor.url + "notices/")
    assert GamePage(page).stored("bgc_whack-a-mole_plays") is None


def test_it_plays_with_third_party_storage_blocked(visitor_who_blocks, host_page):
    page = host_page(visitor_who_blocks, '<bgc-game game="mr-do" autoload></bgc-game>')
    game = game_in(page).wait_for("menu")
    with pytest.raises(Error, match="Access is denied"):
        game.stored("bgc_settings")
    expect(game.frame.get_by_text("scores will not be kept")).to_be_visible()
    assert game.start().end_run()["score"] == 0


@pytest.mark.extended
def test_a_mute_that_the_host_imposes_is_not_remembered(visitor):
    game = visitor.open("mr-do", "?embed=1&muted=1").start()
    expect(game.button("Mute")).to_have_attribute("aria-pressed", "true")
    assert game.stored("bgc_settings") is None


@pytest.mark.extended
def test_each_game_links_to_a_live_example_with_its_snippet(visitor):
    page = visitor.open("mr-do", permissions=["clipboard-read", "clipboard-write"]).page
    page.get_by_role("link", name="Embed this game").click()
    page.get_by_role("button", name="Copy snippet").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        f'<script src="{visitor.url}embed.js" defer></script>',
        '<bgc-game game="mr-do"></bgc-game>',
    ]
    page.get_by_role("button", name="Play Mr. Do!").click()
    expect(page.locator("#last-event")).to_have_text("bgc:ready")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("viewport", "width"),
    [((1280, 800), "auto"), ((1280, 800), "260px"), ((667, 300), "auto"), ((360, 640), "auto")],
)
@pytest.mark.parametrize("game_id", ["whack-a-mole", "mr-do"])
def test_with_no_style_the_game_fits_the_window_in_any_column(visitor, host_page, game_id, viewport, width):
    snippet = f'<bgc-game game="{game_id}"></bgc-game>'
    page = host_page(visitor, snippet, width, viewport=viewport, touch=viewport[0] < 700, manual_clock=True)
    page.get_by_role("button", name="Play").press("Enter")
    assert page.locator("bgc-game").bounding_box()["height"] <= viewport[1]
    game = game_in(page).wait_for("menu")
    page.keyboard.press("Enter")
    assert game.wait_for("playing").frame.evaluate(FAULTS) == []


@pytest.mark.extended
def test_a_height_that_the_host_sets_holds_and_the_live_example_sets_none(visitor, host_page):
    styles = "height:1000px", "height:200px;min-height:0", "aspect-ratio:1/3"
    page = host_page(visitor, "".join(f'<bgc-game game="mr-do" style="{it}"></bgc-game>' for it in styles))
    expect(page.get_by_role("button")).to_have_count(3)
    assert [it.bounding_box()["height"] for it in page.locator("bgc-game").all()] == [1000, 200, 1200]
    page.goto(f"{visitor.url}embed/")
    example = page.locator("bgc-game").bounding_box()
    bare = host_page(visitor, f'<bgc-game game="{GAMES[0]}"></bgc-game>', f"{example['width']}px")
    expect(bare.get_by_role("button")).to_be_visible()
    assert example["width"] == page.locator("pre").first.bounding_box()["width"]
    assert example["height"] == bare.locator("bgc-game").bounding_box()["height"]


@pytest.mark.extended
def test_change_keys_shows_only_its_form_and_a_menu_lets_the_host_scroll(visitor, host_page):
    page = host_page(visitor, '<bgc-game game="mr-do" autoload></bgc-game>')
    game = game_in(page).wait_for("menu")
    game.button("Settings").click()
    game.frame.get_by_role("link", name="Change keys").click()
    expect(game.frame.get_by_role("link")).to_have_text(["Back to the game"])
    game.frame.get_by_role("button", name="Fire").click()
    page.keyboard.press("f")
    game.frame.get_by_role("link").click()
    expect(game.wait_for("menu").frame.locator("#intro .keyboard")).to_contain_text("Throw: F.")
    game.frame.locator("#panel").hover()
    page.mouse.wheel(0, 400)
    page.wait_for_function("scrollY > 0")


@pytest.mark.extended
def test_restart_leaves_the_error_screen(visitor, host_page):
    page = host_page(visitor, '<bgc-game game="mr-do"></bgc-game>')
    page.context.route("**/game.*", lambda route: route.abort())
    page.get_by_role("button", name="Play").click()
    heard(page, "error")
    page.context.unroute("**/game.*")
    page.evaluate("document.querySelector('bgc-game').restart()")
    heard(page, "ready")
    visitor.ignore_errors()


@pytest.mark.extended
def test_copied_goes_when_the_snippet_changes(visitor):
    page = visitor.new_page(permissions=["clipboard-write"])
    page.goto(f"{visitor.url}embed/")
    page.locator("[data-copy]").first.click()
    expect(page.locator("#outcome")).to_have_text("Copied.")
    page.locator("#which").select_option("mr-do")
    expect(page.locator("#outcome")).to_be_empty()
