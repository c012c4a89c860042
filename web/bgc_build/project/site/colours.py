"""Turns the `[colours]` of site.toml into the palette of the site's pages."""

from PIL import ImageColor

from bgc_engine.palette import PALETTE

from ...support.errors import UserError
from ..settings_file import Table

ROLES = ("background", "panel", "text", "accent", "link")
MIN_CONTRAST = 4.5
"""What WCAG 2 asks of ordinary text."""
ON_DARK = {"text": PALETTE["w"], "accent": PALETTE["y"], "link": PALETTE["B"], "warning": PALETTE["R"]}
ON_LIGHT = {"text": PALETTE["k"], "accent": PALETTE["v"], "link": PALETTE["i"], "warning": PALETTE["x"]}


def _luminance(colour: str) -> float:
    parts = (part / 255 for part in ImageColor.getrgb(colour)[:3])
    red, green, blue = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(first: str, second: str) -> float:
    """Give WCAG's ratio, which runs from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def is_light(colour: str) -> bool:
    return contrast(colour, "black") > contrast(colour, "white")


def _mix(start: str, end: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(start)[:3], ImageColor.getrgb(end)[:3], strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in pairs).hex()


def _read_colour(table: Table, role: str) -> str:
    try:
        return "#" + bytes(ImageColor.getrgb(table.values[role].strip())[:3]).hex()
    except ValueError as error:
        raise UserError(
            f'{table.place(role)}: "{table.values[role]}" is not a colour. Write one such as '
            f'"#1e90ff" or "navy".'
        ) from error


def read_palette(table: Table) -> dict[str, str]:
    """Give a colour for each palette letter that the styles use. An empty table changes none."""
    table.check(dict.fromkeys(ROLES, str))
    chosen = {role: _read_colour(table, role) for role in table.values}
    if not chosen:
        return {}
    background = chosen.setdefault("background", PALETTE["k"])
    extreme, opposite = ("#000000", "#ffffff") if is_light(background) else ("#ffffff", "#000000")
    panel = chosen.setdefault("panel", _mix(background, opposite, 0.35))

    def readable(colour: str, otherwise: str) -> str:
        is_readable = min(contrast(colour, background), contrast(colour, panel)) >= MIN_CONTRAST
        return colour if is_readable else otherwise

    defaults = ON_LIGHT if is_light(background) else ON_DARK
    colours = {role: readable(colour, extreme) for role, colour in defaults.items()} | chosen
    for ink in ("text", "accent", "link"):
        for paper in ("background", "panel"):
            if (ratio := contrast(colours[ink], colours[paper])) < MIN_CONTRAST:
                raise UserError(
                    f"{table.place(ink if ink in table.values else paper)}: the {ink} {colours[ink]} "
                    f"cannot be "
                    f"read on the {paper} {colours[paper]}. Their contrast is {int(ratio * 10) / 10} to 1, "
                    f"and it must be {MIN_CONTRAST} or more. Make one of them lighter, or the other darker."
                )
    text, accent = colours["text"], colours["accent"]
    quiet, raised = readable(_mix(background, text, 0.78), text), _mix(background, text, 0.2)
    raised = raised if contrast(text, raised) >= MIN_CONTRAST else panel
    return {
        **dict.fromkeys("yYlp", accent),
        **dict.fromkeys("nx", panel),
        **dict.fromkeys("Su", quiet),
        **dict.fromkeys("vdr", raised),
        "k": background,
        "w": text,
        "B": colours["link"],
        "R": colours["warning"],
        "N": _mix(background, text, 0.12),
        "V": _mix(background, text, 0.55),
        "m": _mix(accent, "#000000", 0.45),
    }
