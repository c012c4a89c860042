"""python -m bgc_build.toolchain.pygame FOLDER URL: publishes the wheel, for people who cannot compile it."""

import argparse
import hashlib
import shutil
from pathlib import Path

from . import pygame_wheel


def publish(folder: Path, url: str) -> None:
    """Copy the wheel to `folder`, served at `url`. Its wheel.txt then holds a value for BGC_PYGAME."""
    wheel = pygame_wheel()
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(wheel, folder / wheel.name)
    address = f"{url.rstrip('/')}/{wheel.name}#sha256={hashlib.sha256(wheel.read_bytes()).hexdigest()}"
    (folder / "wheel.txt").write_text(f"{address}\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=publish.__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("url")
    publish(**vars(parser.parse_args()))
