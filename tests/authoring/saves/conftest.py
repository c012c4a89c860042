"""Two releases of a site of plain games on one origin, and tabs to play them in."""

from contextlib import ExitStack

import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder
from tests.authoring.saves.games import FIRST_RELEASE, NEXT_RELEASE
from tests.authoring.saves.tabs import SeleniumWindow, Tab
from tests.browser.other_browsers import SeleniumTab, new_tab
from tests.servers import serving

OTHER_ENGINES = [pytest.param(name, marks=pytest.mark.extended) for name in ("firefox", "webkit")]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The first release, with the next one under next/."""
    files = {}
    for prefix, release in {"": FIRST_RELEASE, "next/": NEXT_RELEASE}.items():
        games = tmp_path_factory.mktemp("games")
        for name, content in release.items():
            write_folder(games / name, content)
        files |= {prefix + path: data for path, data in built(games).items()}
    out = tmp_path_factory.mktemp("site")
    write_site(files, out)
    return out


@pytest.fixture
def chromium_tabs(visitor):
    """Gives a function that takes a profile's options, and gives the function that opens its tabs."""

    def new_profile(**options):
        context = visitor.new_page(**options).context
        return lambda: Tab(context.new_page(), visitor.url)

    return new_profile


@pytest.fixture(scope="module")
def other_engines(playwright):
    """Starts each other browser once a module. A test has its storage to itself, as it has its own port."""
    started = {}
    with ExitStack() as stack:

        def start(engine):
            if engine not in started:
                started[engine] = stack.enter_context(new_tab(engine, playwright))
            return started[engine], stack

        yield start


@pytest.fixture(params=["chromium", *OTHER_ENGINES])
def engine(request):
    return request.param


@pytest.fixture
def open_tab(request, engine, site):
    """Opens another tab of one profile, in each browser in turn."""
    if engine == "chromium":
        yield request.getfixturevalue("chromium_tabs")()
        return
    first, session = request.getfixturevalue("other_engines")(engine)
    # The server stays, so that no later test gets the same port.
    url = session.enter_context(serving(site)).url
    context = None if isinstance(first, SeleniumTab) else first.context.browser.new_context()
    tabs = []

    def open_tab():
        tabs.append(Tab(context.new_page() if context else SeleniumWindow(first), url))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        if not tab.page.is_closed():
            tab.close()


@pytest.fixture
def tab(open_tab):
    return open_tab()
