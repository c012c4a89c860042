"""Makes the runtime's files from Pyodide and a pygame-ce wheel."""

import gzip
import io
import json
import tempfile
from pathlib import Path

import zopfli.gzip

from ..support.cache import digest
from ..support.console import step
from ..support.files import tar
from ..target import pyodide_version, stock_pyodide
from . import library
from .boot_script import boot_script, with_late_files
from .interpreter import with_shorter_bytecode, without_unused_exports
from .licences import licence_texts
from .pygame_files import PygameFiles, read_wheel
from .split import split
from .split.tables import TABLES_BY_BINARY

MANIFEST = "manifest.json"


def assemble(folder: Path, wheel: Path, kept_exports: bytes = b"") -> None:
    """Write the files into `folder`, with a manifest that says what each is."""
    pygame = read_wheel(wheel)
    with tempfile.TemporaryDirectory() as scratch, step(f"Preparing Pyodide {pyodide_version()} (once)"):
        work = Path(scratch)
        programs, pieces = _programs(pygame, work, kept_exports)
        compiled, frozen = library.precompile(library.sources(pygame.python_side), work)
        programs["python-wasm"] = with_shorter_bytecode(programs["python-wasm"], frozen)
        parts, importable = library.split(compiled, programs, work)

    boot = programs.pop("boot")
    files = {
        role: _write(folder, role.removesuffix("-wasm"), "wasm", data) for role, data in programs.items()
    }
    for role, part in parts.items():
        # Zopfli saves 4% and takes seconds, which is worth it for the part that every game waits for.
        archive = zopfli.gzip.compress(tar(part), numiterations=1) if role == "core" else _gzip(tar(part))
        files[role] = _write(folder, role, "tar.gz", archive)
    later = _later(pieces, [extra.role for extra in pygame.extras])
    files["boot"] = _write(folder, "boot", "js", with_late_files(boot, files, later, _for_saving(pieces)))
    licences = {}
    for number, (component, text) in enumerate(licence_texts(pygame).items()):
        licences[component] = f"licence-{number}.txt"
        (folder / licences[component]).write_bytes(text.encode())
    manifest = {
        "files": files,
        "later": later,
        "pieces": pieces,
        "licences": licences,
        "module_roles": {
            name: role
            for role, part in parts.items()
            for name in library.module_names(part)
            if name in importable
        },
        "importable": importable,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def _programs(
    pygame: PygameFiles, work: Path, kept_exports: bytes
) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """Give the JavaScript and WebAssembly by role, and the roles of each split module's pieces."""
    programs = {extra.role: data for extra, data in pygame.extras.items()}
    linked = [pygame.module, *programs.values()]
    pieces = {}
    for name, wasm in (
        ("python", (stock_pyodide() / "pyodide.asm.wasm").read_bytes()),
        ("pygame", pygame.module),
    ):
        divided = split(wasm)
        own = {f"{name}-{piece}-wasm": data for piece, data in divided.pieces.items()}
        programs |= {f"{name}-wasm": divided.primary, **own}
        pieces[name] = list(own)
    layout = {
        "path": f"/{library.SITE_PACKAGES}{pygame.module_path}",
        "extras": [{"role": extra.role, "prefix": extra.prefix} for extra in pygame.extras],
    }
    boot = boot_script(work, {"pygame": layout, "pieces": pieces}, linked)
    programs["python-wasm"] = without_unused_exports(
        programs["python-wasm"], b"".join([boot, *linked, kept_exports])
    )
    return {"boot": boot, **programs}, pieces


def _later(pieces: dict[str, list[str]], extras: list[str]) -> dict[str, list[str]]:
    """List what is fetched after the first frame of a game that starts with each role, in order.

    pygame's pieces are first, as a new level or seed is more likely to need them than Python's.
    """
    parts = ["common", library.FONT, "occasional"]
    return {
        "core": [*pieces["pygame"], *pieces["python"], *parts],
        "common": [*extras, "utilities", "formats", "rest"],
    }


def _for_saving(pieces: dict[str, list[str]]) -> list[str]:
    """List what a game may need unforeseen as it saves: any function, and a codec or `_strptime`."""
    tables = {f"python-{name}-wasm" for each in TABLES_BY_BINARY.values() for name in each}
    functions = [role for role in (*pieces["pygame"], *pieces["python"]) if role not in tables]
    return [*functions, *library.PARTS]


def _gzip(data: bytes) -> bytes:
    """Compress a file of a type that hosts do not. Programs stay plain, so browsers cache their code."""
    packed = io.BytesIO()
    # gzip.compress would record the operating system.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write(data)
    return packed.getvalue()


def _write(folder: Path, stem: str, kind: str, data: bytes) -> str:
    name = f"{stem}.{digest(data)}.{kind}"
    (folder / name).write_bytes(data)
    return name
