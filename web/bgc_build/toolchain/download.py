"""Downloading a ready-made wheel, and checking it against its hash."""

import hashlib
import http.client
import re
import ssl
import urllib.request
from pathlib import Path

import truststore
from rich.progress import BarColumn, DownloadColumn, Progress

from ..support.cache import cached_folder
from ..support.console import console
from ..support.errors import UserError
from ..target import pyodide_lock, pyodide_version

CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
ADDRESS = re.compile(r"(?P<url>[^#]*/(?P<name>[\w.+-]+\.whl))#sha256=(?P<sha256>[0-9a-fA-F]{64})")
TIMEOUT_SECONDS = 60


class DownloadError(UserError):
    """A wheel did not arrive whole. Its remedy works on every machine."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} Check the network and run this again. Or fetch that file some other way, such as in a "
            "browser, and set BGC_PYGAME to its path."
        )
        self.cause = cause


def official_address() -> str:
    """Give the address of the wheel that Pyodide publishes, with the hash from Pyodide's lock file."""
    entry = pyodide_lock()["packages"]["pygame-ce"]
    return f"{CDN.format(version=pyodide_version())}{entry['file_name']}#sha256={entry['sha256']}"


def wheel(address: str, timeout: float = TIMEOUT_SECONDS) -> Path:
    """Download a wheel into the cache. `timeout` is how many seconds the server may stay silent."""
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        raise UserError(
            f"BGC_PYGAME is {address}. A wheel's address must end in .whl#sha256= and the 64 digits of its "
            "hash, so that the download can be checked."
        )
    url, name, expected = parts["url"], parts["name"], parts["sha256"].lower()

    def fetch(folder: Path) -> None:
        (folder / name).write_bytes(checked("pygame-ce", url, expected, timeout))

    return next(cached_folder(f"pygame-download-{expected[:12]}", fetch).glob("*.whl"))


def checked(package: str, url: str, sha256: str, timeout: float) -> bytes:
    console.print(f"Downloading {package} ...")
    # python.org's Python for macOS comes with no certificates, so the system's are used.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    data = bytearray()
    try:
        with (
            urllib.request.urlopen(url, timeout=timeout, context=certificates) as response,
            Progress(BarColumn(), DownloadColumn(), console=console, transient=True) as progress,
        ):
            task = progress.add_task("", total=response.length)
            while chunk := response.read(1 << 16):
                data += chunk
                progress.advance(task, len(chunk))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DownloadError(f"{package} could not be downloaded from {url}: {error}.") from error
    if (found := hashlib.sha256(data).hexdigest()) != sha256:
        raise DownloadError(f"{url} is not the expected file: its sha256 is {found}, not {sha256}.")
    return bytes(data)
