"""What the runtime takes from a pygame-ce wheel, once it has checked that the wheel fits."""

import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from ..support.errors import UserError
from ..target import pyodide_lock, pyodide_version
from ..toolchain.pygame.extras import EXTRAS, Extra
from ..toolchain.pygame.source import GENERATOR
from .patches import PYGAME_PATCHES, patched

MODULE = re.compile(r"pygame/base\.(.+\.)?so")
DESCRIPTION = re.compile(r"pygame_ce-(?P<version>[^/]+)\.dist-info/WHEEL")
ABI_TAG = re.compile(r"_(\d{4}_\d+)_wasm32")
UNUSED = (
    *("pygame/__briefcase/", "pygame/__pyinstaller/", "pygame/docs/", "pygame/examples/", "pygame/tests/"),
    *("pygame/include/", "pygame/pygame.ico", "pygame/pygame_icon.icns", "pygame/pygame_icon_mac.bmp"),
    "pygame/extras/",
)


@dataclass(frozen=True)
class PygameFiles:
    """The content of a wheel, sorted by how it reaches the browser."""

    version: str
    compiled_by_bgc: bool
    module_path: str
    module: bytes
    """The extension module, which holds SDL too."""
    extras: dict[Extra, bytes]
    """Empty for Pyodide's wheel, whose one module holds everything."""
    python_side: dict[str, bytes]
    """By path in site-packages."""


def read_wheel(wheel: Path) -> PygameFiles:
    lock = pyodide_lock()

    def unfit(cause: str) -> UserError:
        wanted = f"pygame-ce {lock['packages']['pygame-ce']['version']} for Pyodide {pyodide_version()}"
        return UserError(f"{wheel} {cause}. Set BGC_PYGAME to a wheel of {wanted}, or leave it unset.")

    try:
        files = unzip(wheel)
    except (zipfile.BadZipFile, zlib.error, OSError) as error:
        raise unfit(f"cannot be read as a wheel ({error})") from error
    module = next(
        (name for name in files if MODULE.fullmatch(name) and files[name].startswith(b"\0asm")), None
    )
    described = next(filter(None, map(DESCRIPTION.fullmatch, files)), None)
    if module is None or described is None:
        raise unfit("holds no pygame-ce for WebAssembly")
    description = files[described[0]].decode(errors="replace")
    if set(ABI_TAG.findall(description)) - {lock["info"]["abi_version"]}:
        raise unfit("is for another release of Pyodide")

    python_side = {
        name: data
        for name, data in files.items()
        if ".dist-info/" not in name and not name.startswith(UNUSED) and not name.endswith(".pyi")
    }
    try:
        python_side = patched(python_side, PYGAME_PATCHES)
    except ValueError as error:
        raise unfit(f"has code that BGC does not know: {error}") from error
    return PygameFiles(
        version=described["version"],
        compiled_by_bgc=GENERATOR in description,
        module_path=module,
        module=files[module],
        extras={extra: files[extra.path] for extra in EXTRAS if extra.path in files},
        python_side=python_side | {module: b""},
    )


def unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
