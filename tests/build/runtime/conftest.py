import textwrap

import pytest

from bgc_build.runtime import prepare_runtime
from bgc_build.toolchain import compiler
from bgc_build.toolchain.pygame import source
from tests.authoring.plain.folders import features_of
from tests.build.runtime.tiny_site import game_bundle, tiny_site


@pytest.fixture(scope="session")
def runtime():
    return prepare_runtime()


@pytest.fixture(scope="session")
def compiled_wheels():
    """Our wheel, and the same code laid out as Pyodide's is."""
    if not source.is_cached() and (missing := compiler.what_is_missing()):
        pytest.skip(f"Compiling pygame-ce needs {missing}.")
    return source.wheel(), source.wheel_in_official_layout()


@pytest.fixture
def our_wheel(compiled_wheels, monkeypatch):
    monkeypatch.setenv("BGC_PYGAME", str(compiled_wheels[0]))


@pytest.fixture
def official_layout(compiled_wheels, monkeypatch):
    monkeypatch.setenv("BGC_PYGAME", str(compiled_wheels[1]))


@pytest.fixture(params=["usual wheel", "official layout"])
def either_wheel(request):
    """The usual one is ours on a machine that can compile, and Pyodide's own on any other."""
    if request.param == "official layout":
        request.getfixturevalue("official_layout")


@pytest.fixture
def tab(chromium):
    page = chromium.new_page()
    page.logged = []
    page.on("console", lambda message: page.logged.append(message.text))
    page.on("pageerror", lambda error: page.logged.append(str(error)))
    yield page
    page.close()


@pytest.fixture
def start(tab):
    """Starts a game's runtime; gives a function that runs Python in it, and the server.

    Unless `pieces` is false, all the pieces of the split modules are among the files that it starts with.
    """
    sites = []

    def start(files=None, *, plain=False, pieces=True):
        runtime, files = prepare_runtime(), files or {}
        roles = runtime.startup_roles(["asyncio"] * plain, features=features_of(files))
        roles += [role for role in runtime.pieces if pieces and role not in roles]
        site = tiny_site(runtime, roles, game_bundle(files))
        sites.append(site)
        tab.goto(site.url + "index.html")
        assert tab.evaluate("started") == "started"
        site.requests.clear()
        return lambda code: tab.evaluate("code => python.runPython(code)", textwrap.dedent(code)), site

    yield start
    for site in sites:
        site.__exit__()
