"""Replay links. docs/replays.md gives the format and its limits."""

from __future__ import annotations

import binascii
import zlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..language import tr, tr_later
from ..rules import TICKS_PER_SECOND, Setup
from .session import MOVES

if TYPE_CHECKING:
    from ..game import Game

FORMAT = 1
MARK = "#replay="
SHARED_HOURS = 4
"""The longest run that a link or a file may hold."""
OWN_HOURS = 24
"""The longest that this device keeps for itself, as a saved run or a best run."""
_TICKS_PER_HOUR = 3600 * TICKS_PER_SECOND
_CHARACTERS_PER_HOUR = 100_000
_BYTES_PER_HOUR = 250_000
MAX_CHARACTERS = SHARED_HOURS * _CHARACTERS_PER_HOUR
MAX_LEVEL = 999
MAX_SEED = 2**32 - 1
_MAX_CODE = 20_000
_DAMAGED = tr_later("This replay is cut short or has been altered. Ask for it again.")
_NEWER = tr_later("This replay is from a newer version of the game. Update it, or reload the page.")
_TOO_LONG = tr_later("This replay is too long. The limits are four hours and 400,000 characters.")


class ReplayError(Exception):
    """A replay cannot be played. The message is for the player."""

    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(tr(phrase, **values))


class Replay(NamedTuple):
    """A whole run: its setup, and one packed input for each tick."""

    game: str
    setup: Setup
    practice: bool
    codes: Sequence[int]

    def check(self, game_id: str, game: Game[Any]) -> Replay:
        """Return this replay, or raise `ReplayError` if `game` cannot play it."""
        if self.game != game_id:
            raise ReplayError(tr_later("This replay is for another game: {game}."), game=self.game[:40])
        if self.setup.version > game.rules_version or all(mode.id != self.setup.mode for mode in game.modes):
            raise ReplayError(_NEWER)
        return self


def _varints(numbers: Sequence[int]) -> Iterator[int]:
    for number in numbers:
        while number > 127:
            yield number & 127 | 128
            number >>= 7
        yield number


def _numbers(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 127) << shift
        shift += 7
        if shift > 35:
            raise ValueError
        if byte < 128:
            yield number
            number = shift = 0


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def encode(replay: Replay) -> str:
    """Encode a replay as a link's fragment.

    It lists only the ticks whose input is not the last move again.
    """
    seed, mode, level, version = replay.setup
    numbers = [version, seed, level, replay.practice, len(replay.codes)]
    move = next_tick = 0
    for tick, code in enumerate(replay.codes):
        if code != move:
            numbers += tick - next_tick, code
            move, next_tick = code % MOVES, tick + 1
    packed = zlib.compress(f"{replay.game}\n{mode}\n".encode() + bytes(_varints(numbers)), 9, -15)
    body = binascii.b2a_base64(packed).decode().rstrip("=\n").replace("+", "-").replace("/", "_")
    token = f"{FORMAT}-{body}"
    return MARK + token + _checksum(token)


def _token(link: str) -> str:
    """Extract the encoded replay from a link, undoing what a chat or mail program may have done to it."""
    import re  # It takes a browser 20 ms, which a start without a link need not pay.

    for _ in range(2):
        link = re.sub("%([0-9A-Fa-f]{2})", lambda escape: chr(int(escape[1], 16)), link)
    token = re.sub("[^A-Za-z0-9_-]", "", re.sub(r"[\s\0]", "", link).partition(MARK[1:])[2])
    # It ends in a checksum of digits and letters, so these can only be emphasis or a dash after it.
    return token.rstrip("_-")


def fits(link: str, ticks: int, hours: int = SHARED_HOURS) -> bool:
    """Say whether a run is within the limits that `decode` sets."""
    return len(link) <= hours * _CHARACTERS_PER_HOUR and ticks <= hours * _TICKS_PER_HOUR


def decode(link: str, hours: int = SHARED_HOURS) -> Replay:
    """Decode a link, or raise `ReplayError`.

    `hours` sets every limit on its size, so that a made-up link cannot fill the memory.
    """
    if not fits(link, 0, hours):
        raise ReplayError(_TOO_LONG)
    token = _token(link)
    if not token:
        raise ReplayError(tr_later("There is no replay in this link or file."))
    number, _, body = token[:-8].partition("-")
    if number.isdigit() and len(number) < 4 and int(number) > FORMAT:
        raise ReplayError(_NEWER)
    if number != str(FORMAT) or token[-8:] != _checksum(token[:-8]):
        raise ReplayError(_DAMAGED)
    try:
        inflater = zlib.decompressobj(-15)
        packed = binascii.a2b_base64(body.replace("-", "+").replace("_", "/") + "==")
        data = inflater.decompress(packed, hours * _BYTES_PER_HOUR)
        if not inflater.eof:
            raise ReplayError(_TOO_LONG if len(data) == hours * _BYTES_PER_HOUR else _DAMAGED)
        return _parse(data, hours)
    except (ValueError, zlib.error):
        raise ReplayError(_DAMAGED) from None


def _parse(data: bytes, hours: int) -> Replay:
    game, mode, rest = data.split(b"\n", 2)
    version, seed, level, practice, ticks, *changes = _numbers(rest)
    if ticks > hours * _TICKS_PER_HOUR:
        raise ReplayError(_TOO_LONG)
    # Only practice starts past level 1, so a link cannot pass off a late start as a whole run.
    if not version or seed > MAX_SEED or not 1 <= level <= (MAX_LEVEL if practice else 1):
        raise ValueError
    codes: list[int] = []
    move = 0
    for gap, code in zip(changes[::2], changes[1::2], strict=True):
        if len(codes) + gap >= ticks or code > _MAX_CODE:
            raise ValueError
        codes += [move] * gap + [code]
        move = code % MOVES
    codes += [move] * (ticks - len(codes))
    return Replay(game.decode(), Setup(seed, mode.decode(), level, version), bool(practice), codes)
