"""A script that writes a sound or a MIDI file as OGG Vorbis: convert.py SOURCE RESULT."""

import io
import sys
from pathlib import Path

import mido
import soundfile
from mutagen.ogg import OggPage
from synthesiser import RATE, render

BLOCK_FRAMES = 16384
"""libsndfile's encoder keeps each block on the stack, which a whole tune would overflow."""


class UnreadableSound(Exception):
    """The file is damaged. The builder looks for this name."""


def main(source: str, result: str) -> None:
    data = Path(source).read_bytes()
    try:
        if data.startswith(b"MThd"):
            samples, rate = render(mido.MidiFile(file=io.BytesIO(data), clip=True)), RATE
        else:
            samples, rate = soundfile.read(source, dtype="float32", always_2d=True)
    except (soundfile.LibsndfileError, OSError, EOFError, ValueError, TypeError) as error:
        raise UnreadableSound from error
    encoded = io.BytesIO()
    with soundfile.SoundFile(encoded, "w", rate, samples.shape[1], "VORBIS", format="OGG") as file:
        for start in range(0, len(samples), BLOCK_FRAMES):
            file.write(samples[start : start + BLOCK_FRAMES])
    # The encoder gives the stream a random number, and builds must repeat.
    stream, pages = io.BytesIO(encoded.getvalue()), []
    while stream.tell() < len(stream.getbuffer()):
        page = OggPage(stream)
        page.serial = 1
        pages.append(page.write())
    Path(result).write_bytes(b"".join(pages))


if __name__ == "__main__":
    main(*sys.argv[1:])
