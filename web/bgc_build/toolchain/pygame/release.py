"""Our wheel as the release workflow publishes it: its pinned hash, and its address."""

import json
import os
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ...support.errors import UserError
from ...support.tools import run_tool
from .source import WHEEL_NAME

SHA256 = "4f3bdaf7e4da2f17ad24db8d216074a561b249d87102377cac32f73cad68a08c"
"""The compiler gives the same bytes every time, and a test holds this to them."""
TAG = f"pygame-{SHA256[:12]}"
_ON_GITHUB = re.compile(r"(?:.*[/@])?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def address() -> str | None:
    """Give the wheel's address, among the releases of the repository that this copy of BGC came from.

    The hash is pinned, so it does not matter whose fork that is.
    """
    releases = os.environ.get("BGC_RELEASES") or releases_of(_origin())
    return releases and f"{releases.rstrip('/')}/{TAG}/{WHEEL_NAME}#sha256={SHA256}"


def releases_of(repository: str) -> str | None:
    found = _ON_GITHUB.fullmatch(repository.strip())
    return found and f"https://github.com/{found[1]}/releases/download"


def _origin() -> str:
    """Give the git URL that pip installed from, or else the origin of its clone or of this checkout."""
    clone = Path(__file__).parents[4]
    with suppress(metadata.PackageNotFoundError, ValueError, KeyError):
        url: str = json.loads(metadata.distribution("bgc").read_text("direct_url.json") or "")["url"]
        if not url.startswith("file:"):
            return url
        clone = Path(url2pathname(urlsplit(url).path))
    # An installed copy may lie in a virtual environment inside its user's own repository.
    if (clone / "web" / "bgc_build").is_dir():
        with suppress(UserError):
            return run_tool(
                ["git", "-C", clone, "config", "remote.origin.url"], failure="There is no origin."
            )
    return ""
