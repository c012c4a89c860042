import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.site.output import write_site
from tests.browser.harness import Visitor
from tests.servers import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """BGC_SITE names a site that is already built, so that what gets deployed is what was tested."""
    if built := os.environ.get("BGC_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    write_site(build_site(find_games(default_folder())).files, folder)
    return folder


@pytest.fixture(scope="session")
def server(site):
    with serving(site) as server:
        yield server


@pytest.fixture
def visitor(chromium, server):
    """Whatever else a test checks, the console must be clean and no request may leave this machine."""
    visitor = Visitor(chromium, server.url)
    yield visitor
    visitor.close()
    assert visitor.complaints == []
    hosts = {urlsplit(url).hostname for url in visitor.requests if url.startswith("http")}
    assert hosts <= {"127.0.0.1", "localhost"}
