"""Trying a game from another device, and seeing its frame times."""

import re
import urllib.request

import pytest
from playwright.sync_api import expect

from bgc_build.commands.listening import listening, print_other_addresses
from bgc_build.site.output import write_site
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.browser.harness import Visitor
from tests.runner.programs import CHROMIUM_FLAGS, program
from tests.servers import serving


def test_the_default_is_loopback_alone(tmp_path, capsys):
    with listening(tmp_path, 0, "") as servers:
        print_other_addresses(servers, "/")
        assert (servers.main.server_address[0], servers.others) == ("127.0.0.1", [])
    assert capsys.readouterr().out == ""


def test_a_host_is_served_as_well_and_gets_a_qr_code(tmp_path, capsys):
    (tmp_path / "index.html").write_text("here")
    with listening(tmp_path, 0, "127.0.0.2") as servers:
        print_other_addresses(servers, "/")
        servers.start_others()
        url = f"http://127.0.0.2:{servers.main.server_port}/"
        assert urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read() == b"here"
        servers.others[0].shutdown()
    printed = capsys.readouterr().out.splitlines()
    assert printed[0] == f"On a phone, open {url}"
    assert len(printed) > 15
    assert "cannot work offline" in printed[-1]


@pytest.mark.extended
def test_a_large_game_plays_on_plain_http_and_shows_its_frame_times(tmp_path, playwright):
    code = "assert len(open('world.dat', 'rb').read()) == 2_000_000\n" + SMALLEST_GAME
    write_site(
        built(write_folder(tmp_path / "far", {"main.py": code, "world.dat": bytes(2_000_000)})),
        tmp_path / "site",
    )
    flags = [flag for flag in CHROMIUM_FLAGS if "resolver" not in flag] + [
        "--host-resolver-rules=MAP * 127.0.0.1"
    ]
    with (
        serving(tmp_path / "site") as server,
        playwright.chromium.launch(executable_path=program("chromium"), args=flags) as browser,
    ):
        visitor = Visitor(browser, server.url.replace("127.0.0.1", "laptop.test"))
        page = visitor.open("far", "?stats=1", wait="playing", service_worker=True).page
        assert page.evaluate("isSecureContext") is False
        expect(page.locator("#frame-times")).to_have_text(re.compile(r"[1-9]\d* fps, \d+\.\d ms"))
        assert visitor.complaints == []
