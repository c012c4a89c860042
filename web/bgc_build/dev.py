"""`dev`: one game on pygbag's dev server."""

import functools
import tempfile
from http.server import ThreadingHTTPServer
from pathlib import Path

from pygbag import testserver

from .catalog import GameInfo
from .output import write_site
from .serve import LOOPBACK
from .site import Site


def run_dev(game: GameInfo, port: int) -> None:
    with tempfile.TemporaryDirectory() as root:
        write_site(Site([game]).files, Path(root))
        testserver.VERB = False
        testserver.CDN, testserver.CACHE = "no-cdn", Path(root)
        testserver.BCDN = testserver.BPROXY = b""
        handler = functools.partial(testserver.CodeHandler, directory=root)
        with ThreadingHTTPServer((LOOPBACK, port), handler) as server:
            print(f"Serving at http://{LOOPBACK}:{server.server_port}/{game.id}/", flush=True)
            server.serve_forever()
