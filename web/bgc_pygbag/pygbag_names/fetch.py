"""pygbag's ways to read from the network: `platform.fopen` and `aio.fetch`."""

import asyncio
import io
import json
import platform
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlencode

_platform: Any = platform
JSON_HEADERS = {"Accept": "application/json", "Content-Type": "application/json"}


async def _request(url: str, options: Any) -> tuple[int, bytes]:
    try:
        response = await _platform.window.fetch(url, options)
        return response.status, (await response.arrayBuffer()).to_bytes()
    except Exception as error:
        raise ConnectionError(f"{url} could not be reached: {error}") from None


@asynccontextmanager
async def fopen(
    url: str | Path, mode: str = "r", flags: Any = None, encoding: str = "utf-8", **_options: Any
) -> AsyncIterator[IO[Any]]:
    """Opens one of the game's own files, or else downloads the address."""
    if Path(url).is_file():
        content = Path(url).read_bytes()
    else:
        # A Path makes one slash of the two in "https://".
        address = str(url).replace(":/", "://", 1) if isinstance(url, Path) else url
        status, content = await _request(address, flags or _platform.ffi(credentials="omit"))
        if status >= 400:
            raise FileNotFoundError(f"{address} gave error {status}")
    with io.BytesIO(content) if "b" in mode else io.TextIOWrapper(io.BytesIO(content), encoding) as file:
        yield file


class RequestHandler:
    """Sends a request, and gives the text of the answer whatever its status."""

    result: str | None = None
    debug = False

    async def get(self, url: str, params: Mapping[str, Any] | None = None, doseq: bool = False) -> str:
        return await self._send(f"{url}?{urlencode(params, doseq)}" if params else url, method="GET")

    async def post(self, url: str, data: object = None) -> str:
        body = json.dumps({} if data is None else data)
        return await self._send(url, method="POST", headers=JSON_HEADERS, body=body)

    async def _send(self, url: str, **options: object) -> str:
        try:
            _, content = await _request(url, _platform.ffi(options))
        except ConnectionError as error:
            # pygbag never answers then, so games do not expect an exception. One from a leaderboard's task
            # would stop the game for every player who is offline.
            print(error)
            await asyncio.Event().wait()
        self.result = content.decode(errors="replace")
        return self.result
