"""The Python that games run on: its versions, its ABI, and Pyodide as npm delivers it."""

import json
from pathlib import Path
from typing import Any

from .support.tools import node_modules

PYTHON_RELEASE = "3.13.2"
PYTHON = PYTHON_RELEASE.rpartition(".")[0]
EMSCRIPTEN = "4.0.9"
ABI = "2025_0"

PYTHON_DIGITS = PYTHON.replace(".", "")
EXTENSION_SUFFIX = f".cpython-{PYTHON_DIGITS}-wasm32-emscripten.so"
WHEEL_TAG = f"cp{PYTHON_DIGITS}-cp{PYTHON_DIGITS}-pyodide_{ABI}_wasm32"
UV_OPTIONS = (f"--python-platform=wasm32-pyodide{ABI.partition('_')[0]}", f"--python-version={PYTHON}")
"""These make uv choose packages for the browser."""
MARKERS = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "platform_release": EMSCRIPTEN,
    "os_name": "posix",
    "python_version": PYTHON,
    "python_full_version": PYTHON_RELEASE,
    "implementation_version": PYTHON_RELEASE,
}
"""The browser's values for the environment markers of a requirement."""


def stock_pyodide() -> Path:
    return node_modules() / "pyodide"


def pyodide_version() -> str:
    return str(json.loads((stock_pyodide() / "package.json").read_bytes())["version"])


def pyodide_lock() -> Any:
    return json.loads((stock_pyodide() / "pyodide-lock.json").read_bytes())
