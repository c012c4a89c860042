"""Running the linters, the tests and the benchmark."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from bgc_build.runtime import prepare_runtime
from bgc_build.support.cache import cached_folder, digest
from bgc_build.support.console import console
from bgc_build.support.errors import UserError
from bgc_build.support.scripts import BINDINGS
from bgc_build.support.tools import node, node_modules
from tests.runner import programs
from tests.runner.install import install_browsers, install_programs

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHON = sys.executable, "-m"
# Tests take from a millisecond to a minute, so a worker that runs out takes over some of the other's.
PYTEST = *PYTHON, "pytest", "-q", "-n", "auto", "--maxprocesses", "2", "--dist", "worksteal"
LINT_IMPORTS = sys.executable, "-c", "from importlinter.cli import lint_imports_command as lint; lint()"

Commands = Mapping[str, Sequence[str | Path]]


def test(pytest_arguments: Sequence[str]) -> None:
    """Install what the tests need, and run them. With no arguments, run the linters too."""
    if not {"--fast", "--collect-only", "--co"}.intersection(pytest_arguments):
        install_browsers(list(programs.BROWSERS))
        install_programs(["actionlint"])
        prepare_runtime()
    linters = {} if pytest_arguments else _linters()
    run_all({**linters, "pytest": [*PYTEST, *pytest_arguments]})


def _linters() -> Commands:
    modules = node_modules(CHECKOUT / "tests" / "node")
    linters: dict[str, Sequence[str | Path]] = {
        "ruff": [*PYTHON, "ruff", "check"],
        "ruff format": [*PYTHON, "ruff", "format", "--check"],
        "mypy": [*PYTHON, "mypy"],
        "import-linter": [*LINT_IMPORTS, "--no-cache", "--no-logo"],
        "biome": _biome("ci", "--error-on-warnings"),
        "tsc": [node(), modules / "typescript/bin/tsc", "-p", typescript_project()],
    }
    # Without it, the tests that need it say that it is missing.
    if actionlint := programs.find("actionlint"):
        linters["actionlint"] = [actionlint, *sorted(CHECKOUT.glob(".github/workflows/*.yml"))]
    return linters


def typescript_project() -> Path:
    """Write a project that extends web/tsconfig.json with where the npm packages are, which is the cache."""
    packages = [node_modules(lock.parent) for lock in sorted(CHECKOUT.glob("web/**/node/package-lock.json"))]
    options = {
        "typeRoots": [str(node_modules(CHECKOUT / "tests" / "node") / "@types")],
        "paths": {"bgc-bindings": [str(BINDINGS)], "*": [f"{folder}/*" for folder in packages]},
    }
    project = json.dumps({"extends": str(CHECKOUT / "web" / "tsconfig.json"), "compilerOptions": options})
    folder = cached_folder(
        f"tsconfig-{digest(project)}", lambda it: (it / "tsconfig.json").write_text(project, "utf-8")
    )
    return folder / "tsconfig.json"


def _biome(*arguments: str) -> list[str | Path]:
    biome = node_modules(CHECKOUT / "tests" / "node") / "@biomejs/biome/bin/biome"
    return [node(), biome, *arguments, "web", "tests"]


def fix() -> None:
    run_all(
        {
            # Formatting mends some of what ruff would report, so its report comes after that.
            "ruff fixes": [*PYTHON, "ruff", "check", "--fix-only"],
            "ruff format": [*PYTHON, "ruff", "format"],
            "ruff": [*PYTHON, "ruff", "check"],
            "biome": _biome("check", "--write"),
        }
    )


def bench(arguments: Sequence[str]) -> None:
    if "--bots" in arguments:
        scripts = [f"tests.surveys.{path.stem}" for path in sorted(CHECKOUT.glob("tests/surveys/*.py"))]
        run_all({script: [*PYTHON, script] for script in scripts})
    else:
        install_browsers(["chromium"])
        if not (programs.find("chromium") or programs.playwright_build("chromium")):
            raise UserError(programs.missing_browser("chromium"))
        run_all({"tests.bench": [*PYTHON, "tests.bench", *arguments]})


def run_all(commands: Commands) -> None:
    """Run every command, even after one fails, so that one run shows all there is to mend."""
    failed = []
    for name, command in commands.items():
        console.print(f"--- {name}")
        # The tests read the project's text files, and Windows would not take those for UTF-8.
        if subprocess.run(command, cwd=CHECKOUT, env=os.environ | {"PYTHONUTF8": "1"}).returncode:
            failed.append(name)
    if failed:
        raise UserError(f"These checks failed: {', '.join(failed)}. Their output is above.")
