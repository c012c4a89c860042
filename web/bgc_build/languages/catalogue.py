"""Reads a gettext catalogue, and checks that its translations can be filled in."""

import functools
import gettext
import io
import string
from collections.abc import Callable
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po

from ..project.settings_file import read_settings
from ..support.errors import UserError

MAX_BYTES = 5_000_000
PLURAL_TABLE = 200
"""Every language's rule repeats after the first hundred, so a table this long stands for it."""

Messages = dict[str, str | list[str]]
"""Translations, by the keys of `key_of`. A plural has one for each of its language's forms."""


def locale_of(name: str, place: object) -> Locale:
    try:
        return Locale.parse(name.replace("-", "_"), resolve_likely_subtags=False)
    except (UnknownLocaleError, ValueError) as error:
        raise UserError(
            f'{place}: "{name}" is not a language\'s code. Use one such as it or pt-BR.'
        ) from error


def tag_of(name: str, place: object) -> str:
    """Write a language's code as HTML does, such as pt-BR."""
    return str(locale_of(name, place)).replace("_", "-")


@functools.cache
def plural_table(tag: str) -> str:
    """Give the number of the form for each count from 0 to 199."""
    rule = gettext.c2py(get_plural(locale_of(tag, tag)).plural_expr)
    forms = "".join(str(rule(count)) for count in range(PLURAL_TABLE))
    # A form that only millions take, as in Spanish, is not in the table, and must leave no gap.
    return "".join(str(sorted(set(forms)).index(form)) for form in forms)


def key_of(message: Message) -> str:
    """Give the key under which a compiled gettext catalogue would have the phrase."""
    text = message.id if isinstance(message.id, str) else "\0".join(message.id)
    return f"{message.context}\x04{text}" if message.context else text


def parse(path: Path) -> Catalog:
    return _parse(read_settings(path, max_bytes=MAX_BYTES), path)


def _parse(text: str, path: Path) -> Catalog:
    try:
        return read_po(io.StringIO(text), locale_of(path.stem, path), abort_invalid=True)
    except PoFileError as error:
        raise UserError(
            f"{path}, line {error.lineno + 1}: this is not a line of a .po file: {error.line}"
        ) from error
    except (ValueError, LookupError) as error:
        raise UserError(f"{path} cannot be read as a .po file: {error}.") from error


def read_messages(path: Path) -> Messages:
    """Give a catalogue's finished translations. One that is empty or marked as fuzzy is left out."""
    return _messages(read_settings(path, max_bytes=MAX_BYTES), path)


@functools.lru_cache(maxsize=200)
def _messages(text: str, path: Path) -> Messages:
    catalog, table = _parse(text, path), plural_table(tag_of(path.stem, path))
    own_rule: Callable[[int], int] = gettext.c2py(catalog.plural_expr)
    messages: Messages = {}
    for message in catalog:
        forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
        if not (message.id and forms and all(forms)) or message.fuzzy:
            continue
        _check_placeholders(message, forms, path)
        # An editor may have written another rule into the file than the one that the table has.
        ordered = [forms[min(own_rule(table.index(it)), len(forms) - 1)] for it in sorted(set(table))]
        messages[key_of(message)] = ordered if message.pluralizable else forms[0]
    return messages


def placeholders(text: str) -> set[str]:
    """List what stands in a phrase's braces. A brace that has no partner is listed as itself."""
    try:
        return {
            f"{{{name}{conversion or ''}{spec}}}"
            for _, name, spec, conversion in string.Formatter().parse(text)
            if name is not None
        }
    except ValueError:
        return {"{"}


def _check_placeholders(message: Message, forms: list[str], path: Path) -> None:
    allowed = placeholders(key_of(message)) | ({"{count}"} if message.pluralizable else set())
    for form in forms:
        for name in sorted(placeholders(form) - allowed):
            raise UserError(
                f"{path}, line {message.lineno}: the translation has {name}, which the phrase does not. "
                f"Leave what is in braces as it is: {', '.join(sorted(allowed)) or 'this phrase has none'}."
            )
