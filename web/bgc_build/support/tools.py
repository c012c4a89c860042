"""Running other programs: Node, npm packages, compilers."""

import functools
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from .cache import cached_folder, digest
from .console import step
from .disk import raise_if_disk_full
from .errors import ToolError, UserError

BUILD_PACKAGES = Path(__file__).parents[1] / "node"
OLDEST_NODE = 20


def run_tool(
    command: Sequence[str | Path],
    *,
    failure: str,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> str:
    """Run a program and return its stdout. If it fails, report `failure` and the end of its output."""
    try:
        result = subprocess.run(
            command,
            cwd=cwd,
            env=env,
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ToolError(f"{failure}\n{error}") from error
    if result.returncode:
        raise_if_disk_full(result.stdout + result.stderr)
        last_lines = (result.stdout + result.stderr).strip().splitlines()[-20:]
        raise ToolError("\n".join([failure, *last_lines]), result.stdout + result.stderr)
    return result.stdout


@functools.cache
def node() -> str:
    remedy = f"Install Node {OLDEST_NODE} or newer, with npm."
    program = shutil.which("node")
    if program is None:
        raise UserError(f"Node is not on the PATH. {remedy}")
    version = run_tool([program, "--version"], failure=f"Node does not run. {remedy}").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise UserError(f"Node {version} is too old. {remedy}")
    return program


def node_modules(project: Path = BUILD_PACKAGES) -> Path:
    """Install the packages of `project`'s package-lock.json into the cache, checked by their hashes."""
    lock = project / "package-lock.json"

    def install(folder: Path) -> None:
        node()
        shutil.copy(lock, folder)
        shutil.copy(project / "package.json", folder)
        with step("Fetching npm packages"):
            run_tool(
                [shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"],
                cwd=folder,
                failure="npm could not fetch the packages. Check the network, then run this again.",
            )

    return cached_folder(f"npm-{digest(lock)}", install, checked="**/*") / "node_modules"
