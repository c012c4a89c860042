"""Where the pygame-ce wheel comes from, and what a user is told when it cannot be had."""

import hashlib
import socket
import ssl
import subprocess
import zipfile
from pathlib import Path

import pytest

from bgc_build import target
from bgc_build.runtime.pygame_files import read_wheel, unzip
from bgc_build.support.cache import cache_root
from bgc_build.support.errors import UserError
from bgc_build.toolchain import compiler, download
from bgc_build.toolchain.pygame import pygame_wheel, release, source
from bgc_build.toolchain.pygame.__main__ import publish
from tests.build.runtime.tiny_site import Server

NAME, CONTENT = "pygame_ce-1-wasm32.whl", b"a wheel" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()
RELEASED, OURS = source.WHEEL_NAME, b"our wheel" * 1000
COMPILED = Path("compiled.whl")


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    packages = target.node_modules()
    monkeypatch.setattr(target, "node_modules", lambda: packages)
    monkeypatch.setenv("BGC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def cdn(empty_cache, monkeypatch):
    """A local server in place of the CDN."""
    monkeypatch.setenv("BGC_PYGAME", "official")
    entry = {"file_name": NAME, "sha256": SHA256}
    monkeypatch.setattr(download, "pyodide_lock", lambda: {"packages": {"pygame-ce": entry}})
    with Server({NAME: CONTENT, RELEASED: OURS}) as server:
        monkeypatch.setattr(download, "CDN", server.url)
        yield server


@pytest.fixture
def auto(cdn, monkeypatch):
    """Nothing is set, on a machine that can compile."""
    monkeypatch.delenv("BGC_PYGAME")
    monkeypatch.setenv("BGC_RELEASES", cdn.url)
    monkeypatch.setattr(release, "SHA256", hashlib.sha256(OURS).hexdigest())
    monkeypatch.setattr(compiler, "what_is_missing", lambda: None)
    monkeypatch.setattr(source, "wheel", lambda: COMPILED)


@pytest.fixture
def no_compiler(auto, monkeypatch):
    monkeypatch.setattr(compiler, "what_is_missing", lambda: "apt-get")


@pytest.fixture
def refusing_cdn(cdn, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(download, "CDN", f"http://127.0.0.1:{not_listening.getsockname()[1]}/")
        monkeypatch.setenv("BGC_RELEASES", download.CDN)
        yield


@pytest.fixture
def timeouts(monkeypatch):
    """The time-out of each download."""
    asked, real = [], download.urllib.request.urlopen

    def urlopen(url, **options):
        asked.append(options["timeout"])
        return real(url, **options)

    monkeypatch.setattr(download.urllib.request, "urlopen", urlopen)
    return asked


def test_the_official_wheel_is_downloaded_once(cdn):
    assert pygame_wheel().read_bytes() == CONTENT
    assert pygame_wheel().name == NAME
    assert cdn.requests == [NAME]


def test_the_address_in_pyodides_real_lock_file_can_be_used():
    assert download.ADDRESS.fullmatch(download.official_address())


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda reply, body: reply.reply(body + b"!"), "sha256"),
        (lambda reply, body: reply.reply(body[:99], {"Content-Length": len(body)}), "sha256"),
        (lambda reply, body: reply.send_error(404), "404"),
    ],
    ids=["altered", "cut short", "missing"],
)
def test_a_bad_download_is_refused_and_not_kept(cdn, fault, cause):
    cdn.faults[NAME] = fault
    with pytest.raises(UserError, match=cause):
        pygame_wheel()
    cdn.faults.clear()
    assert pygame_wheel().read_bytes() == CONTENT


def test_official_does_not_fall_back(refusing_cdn):
    with pytest.raises(UserError, match="could not be downloaded"):
        pygame_wheel()


def test_auto_downloads_when_it_can_and_does_not_wait_long(auto, cdn, timeouts):
    assert pygame_wheel().read_bytes() == OURS
    assert (cdn.requests, timeouts) == ([RELEASED], [5])


def test_auto_compiles_rather_than_take_another_file_or_pyodides(auto, cdn):
    cdn.faults[RELEASED] = lambda reply, body: reply.reply(body + b"!")
    assert pygame_wheel() == COMPILED
    assert cdn.requests == [RELEASED]


@pytest.mark.parametrize(
    "origin",
    ["https://github.com/ann/bgc", "git@github.com:ann/bgc.git", "https://token@github.com/ann/bgc.git\n"],
)
def test_the_release_is_looked_for_where_this_copy_came_from(origin):
    assert release.releases_of(origin) == "https://github.com/ann/bgc/releases/download"
    assert release.releases_of(origin.replace("github", "notgithub")) is None


@pytest.mark.slow
def test_the_compiled_wheel_is_the_pinned_one():
    if compiler.what_is_missing():
        pytest.skip("This machine cannot compile.")
    compiled = hashlib.sha256(source.wheel().read_bytes()).hexdigest()
    assert compiled == release.SHA256, "If you have changed the recipe, put the new hash into release.py."


def test_auto_compiles_when_the_cdn_refuses(auto, refusing_cdn):
    assert pygame_wheel() == COMPILED


def test_auto_takes_a_compiled_wheel_from_the_cache_without_asking_the_cdn(auto, cdn):
    (cache_root() / source._entry_name()).mkdir()
    assert pygame_wheel() == COMPILED
    assert cdn.requests == []


def test_auto_waits_for_the_download_where_it_cannot_compile(no_compiler, timeouts):
    assert pygame_wheel().read_bytes() == OURS
    assert timeouts == [60]


def test_a_failed_download_has_a_remedy_that_needs_no_compiler(
    no_compiler, refusing_cdn, monkeypatch, tmp_path
):
    with pytest.raises(UserError, match=f"from http://.*/{RELEASED}.* set BGC_PYGAME to its path") as error:
        pygame_wheel()
    assert "source" not in str(error.value)

    (tmp_path / NAME).write_bytes(CONTENT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BGC_PYGAME", NAME)
    assert pygame_wheel() == (tmp_path / NAME).resolve()


def test_https_trusts_what_the_system_trusts(empty_cache, monkeypatch, tmp_path):
    certificate = tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-keyout", tmp_path / "key.pem", "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, tmp_path / "key.pem")

    with Server({NAME: CONTENT}, tls) as server:
        monkeypatch.setenv("BGC_PYGAME", f"{server.url}{NAME}#sha256={SHA256}")
        with pytest.raises(UserError, match=r"could not be downloaded from https.*certificate"):
            pygame_wheel()
        # Python's own store still lacks the certificate, as on python.org's macOS build.
        system_store = ssl.create_default_context(cafile=certificate)
        monkeypatch.setattr(download.truststore, "SSLContext", lambda protocol: system_store)
        assert pygame_wheel().read_bytes() == CONTENT


def test_a_published_wheel_can_be_used_by_the_address_beside_it(request, monkeypatch, tmp_path):
    ours = pygame_wheel()
    with Server({}) as server:
        publish(tmp_path, f"{server.url}runtime/")
        server.files |= {path.name: path.read_bytes() for path in tmp_path.iterdir()}
        request.getfixturevalue("empty_cache")
        monkeypatch.setenv("BGC_PYGAME", server.files["wheel.txt"].decode().strip())
        assert pygame_wheel().read_bytes() == ours.read_bytes()
        assert server.requests == [ours.name]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("sauce", r"'sauce'.*auto, official or source"),
        ("absent.whl", r"absent\.whl, and there is no such file"),
        ("https://127.0.0.1:1/pygame.whl", "must end in .whl#sha256="),
        ("https://127.0.0.1:1/pygame.whl#sha256=abc", "64 digits"),
    ],
)
def test_a_bad_choice_is_explained(monkeypatch, choice, message):
    monkeypatch.setenv("BGC_PYGAME", choice)
    with pytest.raises(UserError, match=message):
        pygame_wheel()


@pytest.mark.parametrize(
    ("ending", "change", "cause"),
    [
        (".so", lambda data: b"\x7fELF", "holds no pygame-ce for WebAssembly"),
        ("/WHEEL", lambda data: data.replace(b"2025_0", b"2024_0"), "is for another release of Pyodide"),
        ("pygame/__init__.py", lambda data: b"", "has code that BGC does not know: .* pygame/__init__.py.*"),
    ],
)
def test_a_wheel_that_does_not_fit_is_refused(compiled_wheels, tmp_path, ending, change, cause):
    with zipfile.ZipFile(tmp_path / NAME, "w") as wheel:
        for name, data in unzip(compiled_wheels[0]).items():
            wheel.writestr(name, change(data) if name.endswith(ending) else data)
    with pytest.raises(UserError, match=f"{NAME} {cause}. Set BGC_PYGAME"):
        read_wheel(tmp_path / NAME)


def test_a_file_that_is_no_wheel_is_refused(tmp_path):
    (tmp_path / NAME).write_bytes(b"<!doctype html>Please log in")
    with pytest.raises(UserError, match="cannot be read as a wheel"):
        read_wheel(tmp_path / NAME)


@pytest.mark.parametrize("missing", ["apt-get", "micromamba", "a Debian mirror"])
def test_compiling_names_what_the_machine_lacks(empty_cache, monkeypatch, missing):
    monkeypatch.setenv("BGC_PYGAME", "source")
    monkeypatch.setattr(compiler.shutil, "which", lambda name: None if name == missing else name)
    monkeypatch.setattr(compiler, "run_tool", lambda *_, **__: "http://127.0.0.1/ubuntu/\n")
    with pytest.raises(UserError, match=f"needs {missing}.*BGC_PYGAME=official, or set it to a wheel's path"):
        pygame_wheel()


def test_the_wheel_holds_no_path_of_the_machine(compiled_wheels):
    modules = [data for data in unzip(compiled_wheels[0]).values() if data.startswith(b"\0asm")]
    assert len(modules) > 1
    for module in modules:
        assert bytes(cache_root()) not in module
        assert b"/tmp/tmp" not in module
