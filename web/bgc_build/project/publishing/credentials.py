"""Recognising private keys and credentials, which must never reach a site.

Games have secrets and passwords of their own, such as a secret level. So a name that only sounds private
counts for nothing, unless the file also gives a value to a key such as `password` or `api_key`.
"""

import re
from pathlib import PurePosixPath

KEY_STORES = (".p12", ".pfx", ".jks", ".keystore", ".kdbx", ".ppk")
MEDIA_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".ogg", ".wav", ".mp3", ".ttf", ".otf")
"""These are most of a game's bytes, and are not searched."""
MAX_SEARCHED_BYTES = 1_000_000

# The first line alone may be in code that reads keys, so the start of the key's body must follow it.
_PRIVATE_KEY = re.compile(
    rb"-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----[\s\S]{0,200}?[A-Za-z0-9+/]{20}|PuTTY-User-Key-File-\d"
    rb"|AGE-SECRET-KEY-1[0-9A-Z]{50}"
)
_TOKEN = re.compile(
    rb"\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{40}|sk_live_[A-Za-z0-9]{20}|xox[bp]-\d{8,}-[\w-]{10}"
    rb"|sk-(proj|ant)-[\w-]{30}|pypi-AgE[\w-]{40}|AKIA[0-9A-Z]{16}\b)"
)
_PRIVATE_NAME = re.compile(
    r"(.*[-_. ])?(credentials?|creds|secrets?|tokens?|passwords?|api[-_]?keys?|auth|env|service[-_]?account)"
    r"([-_. ].*)?"
)
_ASSIGNED_SECRET = re.compile(
    rb"""(?i)(passw(or)?d|secret|token|(api|access|private|secret)[-_ ]?key)["']?[ \t]*[:=][ \t]*["']?"""
    rb"""(?![-.\d]{1,7}\W|true\b|false\b|none\b|null\b)[^\s"',(\[{]{6,}(?=["',]|\s*$)""",
    re.MULTILINE,
)


def kind_of_secret(name: str, data: bytes) -> str:
    """Say what is private about a file, as in "a private key", or give an empty text."""
    path = PurePosixPath(name.lower())
    if path.suffix in KEY_STORES:
        return "a store of keys or passwords"
    if path.suffix in MEDIA_SUFFIXES:
        return ""
    # Without its NULs, the UTF-16 that PowerShell writes reads as ASCII.
    text = data[:MAX_SEARCHED_BYTES].replace(b"\0", b"")
    if _PRIVATE_KEY.search(text):
        return "a private key"
    if _TOKEN.search(text):
        return "an access token"
    is_login = path.stem == "credentials" and path.suffix != ".py"
    if is_login or (_PRIVATE_NAME.fullmatch(path.name) and _ASSIGNED_SECRET.search(text)):
        return "credentials"
    return ""
