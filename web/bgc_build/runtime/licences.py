"""The licences of what the runtime ships."""

import zipfile
from pathlib import Path


def licence_texts(wheel: Path) -> dict[str, str]:
    with zipfile.ZipFile(wheel) as archive:
        return {
            Path(name).stem: archive.read(name).decode(errors="replace")
            for name in archive.namelist()
            if "/licenses/" in name
        }
