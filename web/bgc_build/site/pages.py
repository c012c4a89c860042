"""Turning bgc_page's templates, styles and scripts into what the site serves."""

import base64
import functools
import json
import re
from pathlib import Path

import jinja2
from markupsafe import Markup

import bgc_engine
import bgc_page
from bgc_engine.palette import PALETTE

from ..support.artwork import web_font
from ..support.cache import cached_folder, digest
from ..support.tools import node, node_modules, run_tool

PAGE = Path(bgc_page.__file__).parent
BINDINGS = Path(bgc_engine.__file__).parent / "_hosts" / "bindings.json"
"""The key map, gamepad map and sound defaults that the page shares with the desktop."""
SITE_NAME = "Browser Game Collection"
BROWSERS = "chrome111,firefox115,safari16.4"

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(PAGE / "templates"),
    autoescape=True,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_templates.globals.update(site_name=SITE_NAME, palette=PALETTE)
_templates.filters["percent_of"] = lambda part, whole: f"{100 * part / whole:.4g}%"
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "sort_keys": True}


@functools.cache
def _bundled() -> Path:
    """Bundle and minify each page's script and every style sheet, and give their folder."""
    entries = sorted([*PAGE.glob("js/entries/*.js"), *PAGE.glob("css/*.css")])
    sources = sorted({*entries, *PAGE.glob("js/*/*.js")})
    sources.append(BINDINGS)
    modules = node_modules()

    def fill(folder: Path) -> None:
        options = {
            "entryPoints": list(map(str, entries)),
            "entryNames": "[name]",
            "outdir": str(folder),
            "bundle": True,
            "alias": {"bgc-bindings": str(BINDINGS)},
            "minify": True,
            "charset": "utf8",
            "target": BROWSERS.split(","),
        }
        program = "require('esbuild').buildSync(JSON.parse(process.argv[1]))"
        run_tool([node(), "-e", program, json.dumps(options)], cwd=modules.parent, failure="esbuild failed.")

    return cached_folder(f"page-{digest(Path(__file__), modules.parent.name, *sources)}", fill)


def script(name: str, build: object = None) -> str:
    """Give a bundled script. `build` becomes its constant BUILD."""
    code = (_bundled() / f"{name}.js").read_text(encoding="utf-8").strip()
    return code if build is None else f"{{const BUILD={json.dumps(build, separators=(',', ':'))};{code}}}"


def style(*names: str) -> str:
    css = "".join(
        (_bundled() / f"{name}.css").read_text(encoding="utf-8").strip() for name in ("base", *names)
    )
    colours = ";".join(
        f"--{letter}:{PALETTE[letter]}" for letter in sorted(set(re.findall(r"\(--(\w)\)", css)))
    )
    font = base64.b64encode(web_font()).decode()
    return f"@font-face{{font-family:Pixel;src:url(data:font/woff2;base64,{font})}}:root{{{colours}}}{css}"


def render(
    template: str, *, styles: tuple[str, ...] = ("site",), entry: str = "", **context: object
) -> bytes:
    """Render a page with its styles and script inside, so that it works after a single request."""
    inline = {"style": Markup(style(*styles)), "script": Markup(script(entry) if entry else "")}
    return _templates.get_template(f"{template}.html").render(**inline, **context).encode()
