"""Menus as HTML. The build uses it too, for the title screen."""

from ..menus import Button, Choice, Field, Item, Menu, Slider, Table, Text

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", '"': "&quot;"})


def _fill(template: str, *values: object) -> str:
    """Fill a template with escaped values. This is the only way that text gets into markup."""
    return template.format(*(str(value).translate(_ENTITIES) for value in values))


def _cell(value: str | int) -> str:
    """Write a table cell. Only words may wrap, since a figure that is broken over two lines reads as two."""
    is_figure = isinstance(value, int) or not any(map(str.isalpha, str(value).rstrip("s秒")))
    return _fill(
        '<td class="{}"><bdi>{}</bdi>', "figure" if is_figure and len(str(value)) < 12 else "", value
    )


def _item(item: Item) -> str:
    if isinstance(item, Text):
        return _fill('<p class="{1}">{0}</p>', *item)
    if isinstance(item, Button):
        name, _, detail = item.label.partition("\n")
        button = '<button name="{}" class="{}">{}' + (" <small>{}</small>" if detail else "") + "</button>"
        return _fill(button, item.label, "minor" if item.minor else "", name, detail)
    if isinstance(item, Choice):
        option = '<label><input type="radio" name="{}" value="{}"{}><span>{}</span></label>'
        options = "".join(
            _fill(option, item.label, index, " checked" if index == item.chosen else "", name)
            for index, name in enumerate(item.options)
        )
        return _fill('<div role="radiogroup" aria-label="{}">', item.label) + options + "</div>"
    if isinstance(item, Field):
        field = '<label>{0} <input name="{0}" value="{1}" dir="auto" autocomplete="off"></label>'
        return _fill("<form>" + field + "<button>{2}</button></form>", *item)
    if isinstance(item, Slider):
        # The value travels apart, so that the element is not replaced while it is dragged.
        return _fill('<input type="range" name="{0}" aria-label="{0}" min="{2}" max="{3}">', *item)
    if isinstance(item, Table):
        rows = "".join(
            "<tr>"
            + (_cell(first) if item.head else _fill('<th scope="row">{}', first))
            + "".join(map(_cell, rest))
            for first, *rest in item.rows
        )
        head = "<tr>" + "".join(_fill("<th>{}", name) for name in item.head) if item.head else ""
        return f"<table>{head}{rows}</table>" if head else f'<table class="facts">{rows}</table>'
    return _fill('<div data-device="{}" data-value="{}"></div>', *item)


def menu_markup(menu: Menu) -> list[str]:
    """Write a menu as one HTML element for each item, so that the page can keep the unchanged ones."""
    heading = [_fill("<h2>{}</h2>", menu.title)] if menu.title else []
    return heading + [_item(item) for item in menu.items]
