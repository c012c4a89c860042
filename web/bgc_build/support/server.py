"""A server that answers as GitHub Pages does."""

import errno
import gzip
import hashlib
import mimetypes
import os
import socket
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from .errors import UserError

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
DEFAULT_PORT = 8000
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "application/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".webmanifest": "application/manifest+json; charset=utf-8",
    ".wasm": "application/wasm",
    ".png": "image/png",
    ".webp": "image/webp",
    ".xml": "application/xml",
    ".gz": "application/gzip",
    ".zip": "application/zip",
}
ALREADY_COMPRESSED = (".png", ".webp", ".bin", ".gz", ".zip", ".whl")


def _type_of(file: Path) -> str:
    return TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"


class PagesHandler(BaseHTTPRequestHandler):
    """Answers one request with the headers, compression and redirects of GitHub Pages."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "PagesServer"

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        file = self.server.find(unquote(address.path))
        # Unlike pathlib's, these tests take a name that is too long for a miss, not an error.
        if file and os.path.isdir(file):  # noqa: PTH112
            if not address.path.endswith("/"):
                self.answer(
                    HTTPStatus.MOVED_PERMANENTLY, Location=address._replace(path=address.path + "/").geturl()
                )
                return
            file /= "index.html"
        if file and os.path.isfile(file):  # noqa: PTH113
            self.send_file(file)
        else:
            page = self.server.root / "404.html"
            body = page.read_bytes() if file and page.is_file() else b"Not found"
            self.answer(HTTPStatus.NOT_FOUND, body, Content_Type=TYPES[".html"])

    do_HEAD = do_GET

    def send_file(self, file: Path) -> None:
        body = file.read_bytes()
        tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        headers = {"Cache_Control": "max-age=600", "ETag": tag, "Vary": "Accept-Encoding"}
        if self.headers["If-None-Match"] == tag:
            self.answer(HTTPStatus.NOT_MODIFIED, b"", **headers)
            return
        if "gzip" in self.headers.get("Accept-Encoding", "") and file.suffix not in ALREADY_COMPRESSED:
            body = self.server.compressed(body)
            headers["Content_Encoding"] = "gzip"
        self.answer(HTTPStatus.OK, body, Content_Type=_type_of(file), **headers)

    def answer(self, status: HTTPStatus, body: bytes = b"", **headers: str) -> None:
        self.send_response(status)
        for name, value in {
            "Access_Control_Allow_Origin": "*",
            "Content_Length": len(body),
            **headers,
        }.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.send_body(body)

    def send_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, as requests are not worth a line each."""


class PagesServer(ThreadingHTTPServer):
    """Serves a folder, under the path `prefix`, to this machine only unless it is given a `host`."""

    request_queue_size = 64
    # On Windows this option would let two servers share a port unnoticed.
    allow_reuse_address = os.name != "nt"

    def __init__(
        self,
        root: Path,
        port: int = 0,
        prefix: str = "/",
        handler: type[PagesHandler] = PagesHandler,
        host: str = LOOPBACK,
    ):
        self.root = root.resolve()
        self.prefix = prefix
        self._compressed: dict[bytes, bytes] = {}
        try:
            super().__init__((host, port), handler)
        except OSError as error:
            if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
                raise UserError(
                    f"{host} is not an IPv4 address of this machine. Give --host none, to listen on "
                    f"all of them."
                ) from error
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used: {error.strerror}"
            raise UserError(
                f"Port {port} {cause}. Choose another, such as --port {port % 65535 + 1}."
            ) from error

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}{self.prefix}"

    def find(self, path: str) -> Path | None:
        if not (path + "/").startswith(self.prefix) or "\0" in path:
            return None
        file = (self.root / path[len(self.prefix) :]).resolve()
        return file if file.is_relative_to(self.root) else None

    def compressed(self, body: bytes) -> bytes:
        if body not in self._compressed:
            self._compressed[body] = gzip.compress(body, 6)
        return self._compressed[body]

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever a page is left while it loads.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
