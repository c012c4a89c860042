"""Where `serve` and `dev` listen, and how they tell a phone of it."""

import ipaddress
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import ifaddr
import segno

from ..support.console import console
from ..support.server import EVERY_ADDRESS, LOOPBACK, PagesServer

PLAIN_HTTP = (
    "Anyone on this network can open it. A plain http address cannot work offline or be installed, and some "
    "browsers give it no gamepad. Games play and save there all the same."
)


@dataclass(frozen=True)
class Servers:
    """The server that this machine's browser uses, and any other that --host has asked for."""

    main: PagesServer
    others: Sequence[PagesServer]
    host: str

    @property
    def url(self) -> str:
        return self.main.url

    def start_others(self) -> None:
        """Have the others answer as the main one does."""
        for server in self.others:
            server.RequestHandlerClass = self.main.RequestHandlerClass
            threading.Thread(target=server.serve_forever, daemon=True).start()


@contextmanager
def listening(root: Path, port: int, host: str) -> Iterator[Servers]:
    """Take a port on loopback, and at `host` as well if there is one."""
    with ExitStack() as stack:
        main = stack.enter_context(PagesServer(root, port, host=host if host == EVERY_ADDRESS else LOOPBACK))
        hosts = [] if host in ("", "localhost", LOOPBACK, EVERY_ADDRESS) else [host]
        yield Servers(
            main, [stack.enter_context(PagesServer(root, main.server_port, host=it)) for it in hosts], host
        )


def _own_addresses() -> list[str]:
    """List this machine's addresses on its networks, those of a home network first."""
    found = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def print_other_addresses(servers: Servers, path: str) -> None:
    """Print where other devices find the page, with a QR code for the likeliest address."""
    if not servers.host:
        return
    hosts = _own_addresses() if servers.host == EVERY_ADDRESS else [servers.host]
    urls = [f"http://{host}:{servers.main.server_port}{path}" for host in hosts]
    if not urls:
        console.print("This machine is on no network, so no other device can open it.")
        return
    print(f"On a phone, open {' or '.join(urls)}", flush=True)
    segno.make_qr(urls[0]).terminal(compact=console.encoding == "utf-8", border=2)
    print(PLAIN_HTTP, flush=True)
