"""A visitor to whichever `site` of plain games a test's own folder or module has built."""

import pytest

from tests.browser.harness import SOUND_WARNINGS, Visitor
from tests.servers import serving

# The last is Chromium's remark on how the tests read pixels.
EXPECTED_WARNINGS = (*SOUND_WARNINGS, "Canvas2D: Multiple")


@pytest.fixture
def server(site):
    with serving(site) as server:
        yield server


@pytest.fixture
def visitor(chromium, server):
    visitor = Visitor(chromium, server.url)
    yield visitor
    visitor.close()
    assert [text for text in visitor.complaints if not text.startswith(EXPECTED_WARNINGS)] == []
    assert all(url.startswith(server.url) for url in visitor.requests if url.startswith("http"))
