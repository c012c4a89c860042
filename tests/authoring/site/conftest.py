import contextlib

import pytest

from bgc_build.site.output import write_site
from tests.browser.harness import Visitor
from tests.servers import serving


@pytest.fixture
def publish(chromium, tmp_path):
    """Gives a function that serves a site's files, and gives a visitor to it."""
    with contextlib.ExitStack() as stack:

        def publish(files):
            write_site(files, tmp_path / "published")
            visitor = Visitor(chromium, stack.enter_context(serving(tmp_path / "published")).url)
            stack.callback(visitor.close)
            return visitor

        yield publish
