"""Bundles bgc_page's scripts and style sheets."""

import functools
import json
from pathlib import Path

import bgc_engine
import bgc_page

from .cache import cached_folder, digest
from .tools import node, node_modules, run_tool

PAGE = Path(bgc_page.__file__).parent
BINDINGS = Path(bgc_engine.__file__).parent / "_hosts" / "bindings.json"
"""The key map, gamepad map and sound defaults that the page shares with the desktop."""
BROWSERS = ["chrome111", "firefox115", "safari16.4"]


def bundle(name: str, formats: dict[str, list[Path]], modules: Path) -> Path:
    """Bundle and minify these files, which are listed by esbuild's format, and give their folder."""
    sources = sorted([*PAGE.rglob("*.js"), *PAGE.rglob("*.css")])

    def fill(folder: Path) -> None:
        common = {
            "entryNames": "[name]",
            "outdir": str(folder),
            "bundle": True,
            "alias": {"bgc-bindings": str(BINDINGS)},
            "nodePaths": [str(modules)],
            "minify": True,
            "legalComments": "none",
            "charset": "utf8",
            "target": BROWSERS,
            # An installed copy has no tsconfig.json, and must give the same scripts as a checkout.
            "tsconfigRaw": {"compilerOptions": {"alwaysStrict": True}},
        }
        jobs = [{**common, "format": kind, "entryPoints": list(map(str, it))} for kind, it in formats.items()]
        program = "for (const job of JSON.parse(process.argv[1])) require('esbuild').buildSync(job)"
        run_tool(
            [node(), "-e", program, json.dumps(jobs)], cwd=node_modules().parent, failure="esbuild failed."
        )

    return cached_folder(f"{name}-{digest(Path(__file__), modules.parent.name, BINDINGS, *sources)}", fill)


@functools.cache
def _bundled() -> Path:
    """An entry goes into a page. A module is a file of its own, which a page imports if it needs it."""
    entries = sorted([*PAGE.glob("js/entries/*.js"), *PAGE.glob("css/*.css")])
    return bundle("page", {"iife": entries, "esm": sorted(PAGE.glob("js/modules/*.js"))}, node_modules())


@functools.cache
def bundled_text(name: str) -> str:
    return (_bundled() / name).read_text(encoding="utf-8").strip()


def script(name: str, build: object = None) -> str:
    """Give a bundled script. `build` becomes its constant BUILD."""
    code = bundled_text(f"{name}.js")
    if build is None:
        return code
    # It may go into a page, where an owner's text must not be able to end it.
    constant = json.dumps(build, separators=(",", ":")).replace("<", "\\u003c")
    return f"{{const BUILD={constant};{code}}}"
