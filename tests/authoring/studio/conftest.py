"""Our arcade, whose studio has an empty shelf."""

import pytest

from tests.authoring.studio.page import Studio
from tests.browser.conftest import server, site  # noqa: F401
from tests.browser.harness import Visitor


@pytest.fixture
def visitor(chromium, server):  # noqa: F811
    visitor = Visitor(chromium, server.url)
    yield visitor
    visitor.ignore_sound_warnings()
    assert visitor.complaints == []


@pytest.fixture
def studio(visitor):
    return Studio(
        visitor.new_page(permissions=["clipboard-read", "clipboard-write"]), f"{visitor.url}studio/"
    )
