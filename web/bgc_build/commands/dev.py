"""`dev`: one game on pygbag's dev server, reloaded as its files are saved."""

import contextlib
import functools
import io
import re
import signal
import sys
import tempfile
import threading
from http import HTTPStatus
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit

from ..project.manifest import GameInfo
from ..support.cache import cache_root
from ..support.disk import explaining_disk_errors
from ..support.server import LOOPBACK
from .dev_site import DevSite
from .listening import listening, print_other_addresses

# Importing pygbag puts its stand-ins for readline and typing_extensions in front of the real ones.
# It also warns of a MIME type that the page does not need.
_path = sys.path.copy()
with contextlib.redirect_stderr(io.StringIO()):
    from pygbag import testserver
sys.path[:] = _path

POLL_SECONDS = 0.25
HEARTBEAT_SECONDS = 5
MAX_REPORT_BYTES = 1_000_000
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class DevHandler(testserver.CodeHandler):  # type: ignore[misc]
    """pygbag's file server, kept off the network, and with what the page's dev.js asks for."""

    def __init__(self, *arguments: Any, site: DevSite) -> None:
        self.site = site
        super().__init__(*arguments, directory=site.root)

    def do_GET(self) -> None:
        if self.path == "/.dev/versions":
            self._stream_versions()
        else:
            super().do_GET()

    def _stream_versions(self) -> None:
        self._answer(HTTPStatus.OK, "Content-Type", "text/event-stream")
        version = None
        while True:
            version = self.site.version_after(version, HEARTBEAT_SECONDS)
            self.wfile.write(f"retry: 500\ndata: {version}\n\n".encode())

    def do_POST(self) -> None:
        """Print the game's output or traceback, and answer with the same text in the author's paths."""
        length = self.headers.get("Content-Length", "")
        from_our_page = self.headers["Origin"] == f"http://{self.headers['Host']}"
        if self.path != "/.dev/report" or not from_our_page or not length.isdecimal():
            self._answer(HTTPStatus.FORBIDDEN)
            return
        text = self.rfile.read(min(int(length), MAX_REPORT_BYTES)).decode(errors="replace")
        text = self.site.with_real_paths(CONTROL_CHARACTERS.sub("", text))
        print(text, flush=True)
        self._answer(HTTPStatus.OK, "Content-Type", "text/plain; charset=utf-8")
        self.wfile.write(text.encode(errors="replace"))

    def send_head(self) -> BinaryIO | None:
        address = urlsplit(self.path)
        if address.path.endswith(("/", ".html")):
            # A reload straight after a save must not beat the watcher to it.
            self.site.refresh()
        file = Path(self.translate_path(self.path))
        if address.path == "/" or (address.path.endswith("/") and not (file / "index.html").is_file()):
            self._answer(HTTPStatus.FOUND, "Location", address._replace(path=self.site.page).geturl())
            return None
        # pygbag would ask its CDN for a file that is missing.
        if not file.exists():
            self._answer(HTTPStatus.NOT_FOUND)
            return None
        # Dates have whole seconds, and two saves can fall within one.
        del self.headers["If-Modified-Since"]
        body: BinaryIO | None = super().send_head()
        return body

    def _answer(self, status: HTTPStatus, *header: str) -> None:
        self.send_response(status)
        if header:
            self.send_header(*header)
        self.end_headers()

    def end_headers(self) -> None:
        hashed = self.path.startswith(("/runtime/", "/assets/"))
        self.send_header("Cache-Control", "max-age=600" if hashed else "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, as the terminal is for what the game says."""


def _watch(site: DevSite, stop: threading.Event) -> None:
    """Poll for changes. Polling also sees through links, and into folders shared with a container."""
    while not stop.wait(POLL_SECONDS):
        site.refresh()


def run_dev(game: GameInfo, port: int, host: str = "") -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    # With no CDN to name, a file that vanishes mid-request is simply not found.
    vars(testserver).update(VERB=False, CDN="", BCDN=b"", BPROXY=b"")
    stop = threading.Event()
    with explaining_disk_errors(cache_root()):
        scratch = tempfile.TemporaryDirectory(prefix="bgc-dev-", ignore_cleanup_errors=True)
    with scratch as root:
        testserver.CACHE = Path(root)
        # The port is taken first, so that one in use is reported before a long first build.
        with listening(Path(root), port, host) as servers:
            server = servers.main
            # Otherwise the temporary site would be left behind.
            signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            site = DevSite(game, Path(root))
            server.RequestHandlerClass = functools.partial(DevHandler, site=site)
            threading.Thread(target=_watch, args=(site, stop), daemon=True).start()
            print(f"{game.title} is at {server.url.rstrip('/')}{site.page} (Ctrl+C stops it)")
            print_other_addresses(servers, site.page)
            servers.start_others()
            try:
                testserver.code_server(DevHandler, lambda *_: server, port=server.server_port, bind=LOOPBACK)
            finally:
                stop.set()
