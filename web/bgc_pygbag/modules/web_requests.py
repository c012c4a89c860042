"""`urllib.request`, through the browser. A page has no sockets, and may read only what a server allows it."""

import email
import io
import json
from types import ModuleType
from typing import Any
from urllib.error import URLError
from urllib.response import addinfourl

from .. import modules
from ..patching import replace

SET_BY_THE_BROWSER = {"host", "user-agent", "content-length", "connection", "accept-encoding"}


class Response(addinfourl):
    """Has the parts of `http.client.HTTPResponse` that `addinfourl` lacks."""

    msg = reason = ""

    def getheader(self, name: str, default: str | None = None) -> str | None:
        return self.headers.get(name, default)

    def getheaders(self) -> list[tuple[str, str]]:
        return self.headers.items()


def _open(_handler: object, request: Any) -> Response:
    host, body = modules.host, request.data
    options = {
        "method": request.get_method(),
        "headers": {key: it for key, it in request.header_items() if key.lower() not in SET_BY_THE_BROWSER},
        "body": (body.read() if hasattr(body, "read") else bytes(body)).decode("latin-1") if body else None,
        "seconds": request.timeout if isinstance(request.timeout, int | float) else 0,
        "canWait": host.can_suspend(),
    }
    reply = host.page.bgcRequest(request.full_url, json.dumps(options))
    host.wait_until(lambda: reply.done)
    if reply.error:
        raise URLError(TimeoutError("timed out") if reply.error == "timeout" else reply.error)
    headers = email.message_from_string(reply.headers)
    # The browser has decompressed the body, and has followed any redirect.
    del headers["Content-Encoding"]
    response = Response(io.BytesIO(reply.body.to_bytes()), headers, reply.url, reply.status)
    response.msg = response.reason = reply.reason
    return response


def mend(module: Any | ModuleType) -> None:
    handler = module.HTTPHandler
    replace(handler, http_open=_open, https_open=_open, https_request=handler.http_request)
    if hasattr(module, "HTTPSHandler"):
        replace(module.HTTPSHandler, https_open=_open)
