"""A script that runs the plain game in the working folder: desktop.py RECORDS GAME_ID LAUNCH_JSON."""

import ast
import asyncio
import json
import platform
import sys
import urllib.error
import urllib.request
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from bgc_engine._hosts.desktop.storage import Storage
from bgc_engine._store import FORMAT, parse_document
from bgc_pygbag.desktop import older_python
from bgc_pygbag.files import encoding, paths
from bgc_pygbag.patching import replace
from bgc_pygbag.pygbag_names import window
from bgc_pygbag.pygbag_names.local_storage import LocalStorage
from bgc_pygbag.script import Launch


def _local_storage(storage: Storage, game_id: str) -> LocalStorage:
    """Stand in for the browser's localStorage, with one file for each game."""
    key = f"bgc_{game_id}_localstorage"

    def load() -> dict[str, str]:
        items = parse_document(storage.read(key)).get("items")
        return items if isinstance(items, dict) else {}

    def save(items: dict[str, str]) -> None:
        if parse_document(storage.read(key)).get("v", 0) <= FORMAT:
            storage.write(key, json.dumps({"v": FORMAT, "items": items}))

    return LocalStorage(load, save)


async def fetch(url: str, options: dict[str, Any]) -> SimpleNamespace:
    """Stands in for the browser's, as far as `platform.fopen` and `aio.fetch` use it."""

    def send() -> tuple[int, bytes]:
        body = options["body"].encode() if "body" in options else None
        request = urllib.request.Request(url, body, options.get("headers", {}), method=options.get("method"))
        try:
            with urllib.request.urlopen(request) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    status, content = await asyncio.to_thread(send)
    buffer = SimpleNamespace(to_bytes=lambda: content)
    return SimpleNamespace(status=status, arrayBuffer=lambda: asyncio.sleep(0, buffer))


def main(records: str, game_id: str, launch_json: str) -> None:
    storage = _local_storage(Storage(Path(records)), game_id)
    window.install(SimpleNamespace(localStorage=storage, fetch=fetch, JSON=SimpleNamespace(parse=json.loads)))
    paths.install()
    older_python.install()
    # Games import this to find out whether they are in a browser.
    del sys.modules["__EMSCRIPTEN__"]
    replace(platform, is_browser=False)
    launch = Launch(*json.loads(launch_json))
    encoding.install(launch.encoding)
    path = Path(launch.entry).absolute()
    script = launch.enter()
    # pygbag allows `await` outside a function, and such a module is a coroutine.
    code = compile(path.read_bytes(), path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if coroutine := eval(code, vars(script)):
        asyncio.run(coroutine)
    launch.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
