"""Divides a large game's files into pieces, which the page fetches before its first frame and behind it.

A piece is named by its hash, so a release changes only the pieces whose files have changed. A large file is
cut at fixed lengths. Small files share a piece, which ends after a file whose own name and size say so. That
way, adding or changing one does not move the ends of all the pieces after it.
"""

import contextlib
import io
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from .. import sound
from ..analysis.features import TRACKER_SUFFIXES
from ..project.media import PICTURE_SUFFIXES
from ..support.files import CODE_ENDINGS, Files

PIECE_BYTES = 256 * 1024
"""js/stream/lazy-files.js and trial/sandbox.mjs have this number too."""
USUAL_GROUP_BYTES = PIECE_BYTES // 2
MAX_UNSTREAMED_BYTES = 1_000_000
"""A game with no more than this besides its code comes whole, as one request is then quicker than many."""
NEVER_STREAMED = (*CODE_ENDINGS, ".pyc", ".so")
SOUNDS = (*sound.PLAYABLE_SUFFIXES, *sound.SUFFIXES, *TRACKER_SUFFIXES)
PICTURES = (*PICTURE_SUFFIXES, ".tga")
MAX_BYTES_FOR_SAVING = 400_000
SAMPLE_BYTES = 8192

Part = tuple[str, int]
"""A file's path, and the number of one of its stretches of PIECE_BYTES."""


@dataclass(frozen=True)
class Stream:
    """A game's pieces, in the order in which they are fetched, and how its files are made of them."""

    pieces: Sequence[bytes]
    """Each is gzipped."""
    first: int
    """How many of them the game reads before its first frame."""
    files: Mapping[str, Sequence[int]]
    """Each file's size, where it begins in its first piece, and then the numbers of its pieces."""
    partly_read: Sequence[str]
    """The files that the game has opened and not read to their end, as it does with music."""
    media: Mapping[str, Sequence[int]]
    """The pictures, each with its width and height, and the sounds. A closing game can do without these."""


def divide(
    files: Files, first_reads: Sequence[Part], later_reads: Sequence[Part]
) -> tuple[Files, Stream | None]:
    """Give the files that stay in the bundle, and a stream of the others if the game is large."""
    streamed = {path: data for path, data in files.items() if data and not path.endswith(NEVER_STREAMED)}
    if sum(map(len, streamed.values())) <= MAX_UNSTREAMED_BYTES:
        return files, None
    media = dict(_media(streamed))
    for path in _smallest({path: data for path, data in streamed.items() if path not in media}):
        del streamed[path]
    early = set(first_reads)
    small = sorted(path for path, data in streamed.items() if len(data) < USUAL_GROUP_BYTES)
    groups = [
        *_grouped((path for path in small if (path, 0) in early), streamed),
        *_grouped((path for path in small if (path, 0) not in early), streamed),
        *([part] for path in sorted(streamed.keys() - set(small)) for part in _parts(path, streamed[path])),
    ]
    turns = {part: turn for turn, part in enumerate(dict.fromkeys([*first_reads, *later_reads]))}
    opened = {path for path, _ in turns}
    groups.sort(key=lambda group: min(_urgency(part, turns, opened, media) for part in group))

    pieces: dict[bytes, int] = {}
    places: dict[Part, tuple[int, int]] = {}
    for group in groups:
        slices = [streamed[path][at * PIECE_BYTES : (at + 1) * PIECE_BYTES] for path, at in group]
        number, offset = pieces.setdefault(_compressed(b"".join(slices)), len(pieces)), 0
        for part, data in zip(group, slices, strict=True):
            places[part], offset = (number, offset), offset + len(data)
    index = {
        path: [len(data), places[path, 0][1], *(places[part][0] for part in _parts(path, data))]
        for path, data in sorted(streamed.items())
    }
    first = max((places[part][0] + 1 for part in early if part in places), default=0)
    partly_read = [
        it for it in sorted(opened & streamed.keys()) if not early.issuperset(_parts(it, streamed[it]))
    ]
    return {path: files[path] for path in files.keys() - streamed.keys()}, Stream(
        [*pieces], first, index, partly_read, media
    )


def _media(files: Files) -> Iterator[tuple[str, Sequence[int]]]:
    for path, data in sorted(files.items()):
        if path.lower().endswith(SOUNDS):
            yield path, ()
        elif path.lower().endswith(PICTURES):
            # Only the header is read. A damaged picture counts as any other file.
            with contextlib.suppress(OSError, ValueError, Image.DecompressionBombError):
                yield path, Image.open(io.BytesIO(data)).size


def _smallest(files: Files) -> Iterator[str]:
    """Choose the files that come with the code, as a save that the game ships is likely among them."""
    room = MAX_BYTES_FOR_SAVING
    for path in sorted(files, key=lambda it: (len(files[it]), it)):
        if (room := room - len(files[path])) >= 0:
            yield path


def _parts(path: str, data: bytes) -> list[Part]:
    return [(path, number) for number in range(-(-len(data) // PIECE_BYTES))]


def _grouped(paths: Iterable[str], files: Files) -> Iterator[list[Part]]:
    group: list[Part] = []
    size = 0
    for path in paths:
        if size + len(files[path]) > PIECE_BYTES:
            yield group
            group, size = [], 0
        group.append((path, 0))
        size += len(files[path])
        if zlib.crc32(path.encode()) % USUAL_GROUP_BYTES < len(files[path]):
            yield group
            group, size = [], 0
    if group:
        yield group


def _urgency(
    part: Part, turns: Mapping[Part, int], opened: Collection[str], media: Collection[str]
) -> tuple[object, ...]:
    """Rank a part: what the trial run read, the rest of those files, and then the others in their order.

    Pictures and sounds follow the other files, as a game can save without them. It can begin to play a sound
    that has only its start, so the rest of a long one comes last.
    """
    path, number = part
    is_rest_of_sound = number > 0 and path.lower().endswith(SOUNDS)
    # "level2" comes before "level10".
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.lower())
    return turns.get(part, len(turns)), path not in opened, path in media, is_rest_of_sound, name, number


def _compressed(data: bytes) -> bytes:
    """Gzip a piece. Most pictures and sounds are compressed already, which a sample shows quickly."""
    sample = data[:: max(1, len(data) // SAMPLE_BYTES)]
    is_dense = len(zlib.compress(sample, 1)) > len(sample) * 0.98
    return zlib.compress(data, 0 if is_dense else 6, wbits=31)
