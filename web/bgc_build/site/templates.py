"""Renders bgc_page's templates in a language. The studio runs this in the browser too."""

from collections.abc import Callable
from typing import Protocol

import jinja2
from markupsafe import Markup, escape


class Translator(Protocol):
    """What a template needs of a language."""

    def lookup(self, key: str) -> str: ...
    def plural(self, one: str, many: str, count: int) -> str: ...


def environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["percent_of"] = lambda part, whole: f"{100 * part / whole:.4g}%"
    templates.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "sort_keys": True,
        "ensure_ascii": False,
    }
    return templates


def translating(language: Translator) -> dict[str, Callable[..., Markup]]:
    """Give the functions that a template translates with.

    A translation is text, and a value may be markup.
    """
    return {
        "tr": lambda text, /, **values: escape(language.lookup(text)).format(**values),
        "tr_plural": lambda one, many, count: escape(language.plural(one, many, count)).format(count=count),
    }
