"""Turns bgc_page's templates and styles into pages."""

import base64
import re
from collections.abc import Mapping

import jinja2
from markupsafe import Markup

from bgc_engine.palette import PALETTE

from ..languages import Language
from ..project.manifest import GameInfo
from ..project.site.colours import is_light
from ..support.artwork import web_font
from ..support.scripts import PAGE, bundled_text
from .templates import environment, translating

TEMPLATES = environment(jinja2.FileSystemLoader(PAGE / "templates"))


def style(names: tuple[str, ...], own_colours: Mapping[str, str]) -> Markup:
    css = "".join(bundled_text(f"{name}.css") for name in ("base", *names))
    palette = {**PALETTE, **own_colours}
    variables = [f"--{letter}:{palette[letter]}" for letter in sorted(set(re.findall(r"\(--(\w)\)", css)))]
    if own_colours:
        variables += ["--own-trim:var(--y)", f"color-scheme:{'light' if is_light(palette['k']) else 'dark'}"]
    woff2 = base64.b64encode(web_font()).decode()
    font = f"@font-face{{font-family:Pixel;src:url(data:font/woff2;base64,{woff2})}}"
    return Markup(f"{font}:root{{{';'.join(variables)}}}{css}")


def render(template: str, language: Language, context: Mapping[str, object]) -> str:
    return TEMPLATES.get_template(f"{template}.html").render({**translating(language), **context})


def dev_error(game: GameInfo, message: str) -> bytes:
    context = {"style": style((), {}), "game": game, "message": message}
    return render("dev-error", Language("en"), context).encode()
