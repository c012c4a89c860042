#!/usr/bin/env python3
"""Make a virtual environment, install the pinned packages into it, then hand over to bgc_build."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV_NAMES = (".venv", ".bgc-venv")
STAMP = "bgc-root"
"""This file marks an environment as ours. It is empty until that is whole, and then names the checkout."""
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
NEEDS_TEST_TOOLS = {"test", "fix", "bench"}
SUPPORTED = "3.11 to 3.15"


class SetupError(Exception):
    """The message names the cause, then the remedy."""


def is_ready(folder: Path) -> bool:
    """Say whether the environment is whole. One whose install failed is not, so a rerun starts afresh."""
    stamp = folder / STAMP
    return (folder / PYTHON).exists() and stamp.is_file() and stamp.read_bytes() == os.fsencode(ROOT)


def may_replace(folder: Path) -> bool:
    return not folder.is_symlink() and (not folder.exists() or (folder / STAMP).is_file())


def choose_venv() -> Path:
    """Choose the environment's folder. A .venv that someone else made is left alone."""
    folders = [ROOT / name for name in VENV_NAMES]
    for folder in (*filter(is_ready, folders), *filter(may_replace, folders)):
        return folder
    raise SetupError(f"build.py did not make {' or '.join(VENV_NAMES)}, and needs one. Move one away.")


def make_venv(folder: Path) -> None:
    print(f"Making {folder.name} ...", file=sys.stderr, flush=True)
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir()
    (folder / STAMP).touch()
    try:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit) as error:
        raise SetupError(
            "This Python cannot make a virtual environment. On Debian, install python3-venv."
        ) from error
    packages = next(folder.glob("[Ll]ib/**/site-packages"))
    sources = [str(ROOT / "games"), str(ROOT / "web")]
    (packages / "bgc.pth").write_text(f"import sys; sys.path += {sources!a}\n")
    install(folder, "build")
    (folder / STAMP).write_bytes(os.fsencode(ROOT))


def install(folder: Path, name: str) -> None:
    lock = ROOT / "web" / "locks" / f"{name}.txt"
    stamp = folder / f"bgc-{name}-{hashlib.sha256(lock.read_bytes()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing the {name} packages into {folder.name} ", end="", file=sys.stderr, flush=True)
    log = folder / "pip.log"
    if not run_pip(folder, lock, log):
        cause = pip_failure(log.read_text(encoding="utf-8", errors="replace"))
        raise SetupError(f"{cause}\nAll that pip said is in {log}.")
    for outdated in folder.glob(f"bgc-{name}-*"):
        outdated.unlink()
    stamp.touch()


def run_pip(folder: Path, lock: Path, log: Path) -> bool:
    """Run pip, with its output in `log` and a dot on the terminal for each package."""
    # Without --only-binary, pip would spend minutes failing to compile a package that has no wheel.
    options = ["--disable-pip-version-check", "--no-input", "--only-binary", ":all:", "--require-hashes"]
    command = [str(folder / PYTHON), "-X", "utf8", "-m", "pip", "install", *options, "-r", str(lock)]
    pip = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    with pip, log.open("wb") as file:
        for line in pip.stdout or ():
            file.write(line)
            if line.startswith((b"Collecting", b"Processing")):
                print(".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    return pip.returncode == 0


def pip_failure(log: str) -> str:
    # pip also finds "no matching distribution" when it cannot reach the index at all.
    if "Retrying (Retry(total=0" in log or "Could not fetch URL" in log:
        return "pip could not reach the package index. Check the network, then run this again."
    if missing := re.search(r"No matching distribution found for (\S+)", log):
        return (
            f"{missing[1]} has no wheel for Python {platform.python_version()} on {platform.system()} "
            f"{platform.machine()}. Use a 64-bit Python from {SUPPORTED}, on Linux, macOS or Windows."
        )
    return "\n".join(["pip could not install the packages:", *log.strip().splitlines()[-5:]])


def set_up(command: str) -> Path:
    """Make the environment if need be, and give its Python."""
    folder = choose_venv()
    if not is_ready(folder):
        make_venv(folder)
    install(folder, "build")
    if command in NEEDS_TEST_TOOLS:
        install(folder, "test")
    return folder / PYTHON


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit(f"error: BGC needs Python 3.11 or newer, and this is {platform.python_version()}.")
    try:
        python = set_up(sys.argv[1] if sys.argv[1:] else "build")
    except SetupError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: Nothing could be set up in {ROOT}: {error}. Check its permissions and free space.")
    command = [str(python), "-P", "-m", "bgc_build", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
