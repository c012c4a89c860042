"""What compiling pygame-ce needs: Debian's apt, and conda-forge's Emscripten and Python headers."""

import shutil
from pathlib import Path

from ..support.cache import cached_folder, digest
from ..support.console import step
from ..support.tools import run_tool
from ..target import EMSCRIPTEN, PYTHON_DIGITS, PYTHON_RELEASE

CONDA_CHANNEL = ("--override-channels", "-c", "conda-forge")
COMPILER = (f"emscripten={EMSCRIPTEN}", "clang=21.1.8", "lld=21.1.8", "binaryen=117")
PYTHON_HEADERS = ("--no-deps", f"python={PYTHON_RELEASE}=*_cp{PYTHON_DIGITS}")
OTHERWISE = "or use a ready-made wheel: set BGC_PYGAME=official, or set it to a wheel's path or address."


def what_is_missing() -> str | None:
    """Say why this machine cannot compile, and what would put that right. Give None if it can."""
    if not shutil.which("apt-get"):
        return "apt-get, which is not on the PATH. Build on Debian"
    if not shutil.which("micromamba"):
        return "micromamba, which is not on the PATH. Install micromamba"
    if not debian_mirror():
        return "a Debian mirror among apt's sources. Build on Debian"
    return None


def debian_mirror() -> str | None:
    listed = run_tool(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"],
        failure=f"apt-get could not read the system's sources. Mend them, {OTHERWISE}",
    )
    return next(
        (url for url in listed.split() if url.rstrip("/").endswith(("/debian", "/debian.list"))), None
    )


def conda_environment(name: str, specs: tuple[str, ...]) -> Path:
    def create(folder: Path) -> None:
        with step(f"Fetching {name} from conda-forge"):
            run_tool(
                ["micromamba", "create", "-y", "-p", folder / "env", *CONDA_CHANNEL, *specs],
                failure=f"micromamba could not fetch {name}. Check the network and disk space, {OTHERWISE}",
            )

    return cached_folder(f"{name}-{digest(*specs)}", create) / "env"
