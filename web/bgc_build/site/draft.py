"""A site while it is put together."""

from pathlib import PurePosixPath

from ..runtime import Runtime
from ..support.artwork import icon
from ..support.cache import digest
from . import pages

ICON_SIDES = {"small": 32, "medium": 192, "large": 512}


class Draft:
    """The files so far, by path. It begins with what all pages share: the runtime and the icons."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.runtime_paths = {role: f"runtime/{file.name}" for role, file in runtime.files.items()}
        self.files = {path: runtime.files[role].read_bytes() for role, path in self.runtime_paths.items()}
        self.icons = {
            name: self.add_hashed("assets/icon.png", icon(side)) for name, side in ICON_SIDES.items()
        }

    def add_hashed(self, path: str, data: bytes) -> str:
        folder, name = PurePosixPath(path).parent, PurePosixPath(path).name
        hashed = f"{folder}/{name.replace('.', f'.{digest(data)}.', 1)}"
        self.files[hashed] = data
        return hashed

    def add_page(
        self,
        folder: str,
        template: str,
        *,
        styles: tuple[str, ...] = ("site",),
        entry: str = "",
        **context: object,
    ) -> None:
        shared = {"root": "../" if folder else "", "icons": self.icons}
        self.files[f"{folder}index.html"] = pages.render(
            template, styles=styles, entry=entry, **(shared | context)
        )
