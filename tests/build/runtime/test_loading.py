"""startPython against servers that misbehave."""

import gzip
import threading

import pytest

from tests.build.runtime.tiny_site import game_bundle, tiny_site

STARTUP = ["python-wasm.wasm", "boot.js", "core.gz", "pygame-wasm.wasm", "bundle.gz"]
GZIPPED = {"Content-Encoding": "gzip"}


@pytest.fixture
def site(runtime):
    with tiny_site(runtime, runtime.startup_roles([]), game_bundle({"main.py": b""})) as server:
        yield server


def outcome(page, site):
    page.goto(site.url + "index.html", wait_until="domcontentloaded")
    return page.evaluate("started")


def missing(reply, _):
    reply.send_error(404)


def cut_short(reply, body):
    reply.reply(body[: len(body) * 2 // 3])


def dropped(reply, body):
    reply.reply(body[: len(body) // 2], {"Content-Length": len(body)})


def cut_short_after_decoding(reply, body):
    reply.reply(gzip.decompress(body)[:600_000])


def replaced_by_a_page(reply, _):
    reply.reply(b"<!doctype html>" + b"<p>Please log in</p>" * 99)


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        ("boot.js", missing, "error 404"),
        ("python-wasm.wasm", cut_short, "damaged"),
        ("pygame-wasm.wasm", dropped, "incomplete"),
        ("core.gz", cut_short_after_decoding, "incomplete"),
        ("bundle.gz", replaced_by_a_page, "damaged"),
        ("boot.js", replaced_by_a_page, "damaged"),
        ("boot.js", cut_short, "damaged"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tab, site, name, fault, cause):
    site.faults[name] = fault
    message = outcome(tab, site)
    assert name in message
    assert cause in message


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("name", ["core.gz", "boot.js", "python-wasm.wasm"])
def test_a_damaged_copy_in_the_browsers_cache_does_not_outlive_a_reload(tab, site, name):
    site.faults[name] = cut_short
    assert "damaged" in outcome(tab, site)
    site.faults.clear()
    assert outcome(tab, site) == "started"


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("encode", "headers"),
    [
        (lambda name, body: body if name.endswith(".gz") else gzip.compress(body, 1), GZIPPED),
        (lambda name, body: gzip.compress(body, 1), GZIPPED),
        (lambda name, body: body, {"Content-Type": "text/plain", "X-Content-Type-Options": "nosniff"}),
    ],
    ids=["decodes the .gz", "compresses again", "mislabels"],
)
def test_progress_ends_at_exactly_one_whatever_the_server_does(tab, site, encode, headers):
    for name in STARTUP:
        site.faults[name] = lambda reply, body, name=name: reply.reply(encode(name, body), headers)
    assert outcome(tab, site) == "started"
    progress = tab.evaluate("progress")
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1
    assert [site.requests.count(name) for name in STARTUP if name != "boot.js"] == [1] * 4


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("last", ["boot.js", "core.gz", "pygame-wasm.wasm"])
def test_any_file_may_come_last(tab, site, last):
    release = threading.Event()
    site.faults[last] = lambda reply, body: release.wait() and reply.reply(body)
    others = 1 - len(site.files[last]) / sum(len(site.files[name]) for name in STARTUP)
    tab.goto(site.url + "index.html", wait_until="domcontentloaded")
    tab.wait_for_function("others => progress.at(-1) > others - 1e-9", arg=others)
    release.set()
    assert tab.evaluate("started") == "started"


def test_only_twenty_seconds_without_a_byte_is_a_stall(tab, site):
    drip = threading.Semaphore(0)

    def trickle(reply, body):
        reply.reply(body[:50_000], {"Content-Length": len(body)})
        drip.acquire()
        reply.wfile.write(body[50_000:100_000])
        site.closing.wait()

    def wait_until_only_unsent_bytes_remain(sent):
        unsent = (len(site.files["core.gz"]) - sent) / sum(len(site.files[name]) for name in STARTUP)
        tab.wait_for_function("unsent => progress.at(-1) > 1 - unsent - 1e-9", arg=unsent)

    def outcome_after(seconds):
        tab.evaluate("seconds => { while (seconds--) tick() }", seconds)
        return tab.evaluate("Promise.race([started, new Promise(done => setTimeout(done, 0, 'waiting'))])")

    site.faults["core.gz"] = trickle
    tab.add_init_script("setInterval = (callback, delay) => { if (delay === 1000) window.tick = callback }")
    tab.goto(site.url + "index.html", wait_until="domcontentloaded")
    wait_until_only_unsent_bytes_remain(50_000)
    assert outcome_after(19) == "waiting"
    drip.release()
    wait_until_only_unsent_bytes_remain(100_000)
    assert outcome_after(19) == "waiting"
    assert "stalled" in outcome_after(21)


def test_a_browser_without_webassembly_is_told_so(tab, site):
    tab.add_init_script("delete globalThis.WebAssembly")
    assert "needs WebAssembly" in outcome(tab, site)


def test_it_starts_in_a_sandboxed_frame_without_jspi(tab, site):
    tab.add_init_script(
        "for (const name of ['Suspending', 'promising', 'Suspender']) delete WebAssembly[name]"
    )
    site.files["host.html"] = (
        b'<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="index.html"></iframe>'
    )
    tab.goto(site.url + "host.html")
    frame = tab.frames[1]
    assert frame.evaluate("started") == "started"
    assert frame.evaluate("origin") == "null"
    code = "import pygame, statistics; pygame.display.set_mode((8, 8)).get_width()"
    assert frame.evaluate("code => python.runPython(code)", code) == 8
    assert tab.logged == []
