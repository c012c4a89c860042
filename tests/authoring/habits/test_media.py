"""Sounds and pictures work under their own names, at their own pitch."""

import io
import struct
import sys

import pytest
from PIL import Image

from bgc_build import sound
from bgc_build.support.tools import run_tool
from tests.authoring.habits.trying import tried
from tests.authoring.plain.samples import webp

NOTE_ON, NOTE_OFF, END = b"\x90", b"\x80", b"\xff\x2f\x00"
TRACK = b"\0" + NOTE_ON + bytes([69, 100, 96]) + NOTE_OFF + bytes([69, 0, 96]) + END
MIDI = b"MThd" + struct.pack(">IHHH", 6, 0, 1, 96) + b"MTrk" + struct.pack(">I", len(TRACK)) + TRACK
"""An A of 440 Hz for half a second, and then as much silence."""
WRITE_TONES = """
import sys; sys.path.insert(0, sys.argv[1])
import numpy, soundfile
tone = numpy.sin(numpy.arange(48000) * 2 * numpy.pi * 440 / 48000) / 2
for name in "tone.flac", "flac.wav": soundfile.write(name, tone, 48000, format="FLAC")
for name in "tone.opus", "opus.ogg": soundfile.write(name, tone, 48000, "OPUS", format="OGG")
"""


def test_the_mixer_has_the_settings_that_were_asked_for_and_pictures_load_by_content(tmp_path):
    code = """
        pygame.mixer.quit()
        pygame.mixer.init(22050, -16, 1)
        assert pygame.mixer.get_init() == (22050, -16, 1)
        assert pygame.mixer.Sound(buffer=bytes(44100)).get_length() == 1
        assert pygame.image.load("hero.tif").get_at((0, 0)) == (1, 2, 3, 4)
        assert pygame.image.load("from the web.png").get_at((0, 0)) == pygame.Color("green")
        assert open("level.dat", "rb").read(4) == b"RIFF"
    """
    file = io.BytesIO()
    Image.new("RGBA", (2, 2), (1, 2, 3, 4)).save(file, "TIFF")
    tried(
        tmp_path,
        code,
        {"hero.tif": file.getvalue(), "from the web.png": webp("lime"), "level.dat": webp("red")},
    )


@pytest.mark.extended
def test_flac_opus_and_midi_keep_their_length_and_pitch(tmp_path):
    run_tool([sys.executable, "-c", WRITE_TONES, sound._tools()], cwd=tmp_path, failure="No tones.")
    code = """
        import array, itertools
        for name in "tone.flac", "flac.wav", "tone.opus", "opus.ogg", "tune.mid":
            pygame.mixer.music.load(name)
            pygame.mixer.music.play()
            tone = pygame.mixer.Sound(name)
            left = array.array("h", tone.get_raw())[::2][4410:17640]
            hertz = sum(a < 0 <= b for a, b in itertools.pairwise(left)) / 0.3
            assert abs(tone.get_length() - 1) < 0.1 and abs(hertz - 440) < 10, (name, hertz)
    """
    tried(tmp_path, code, {"tune.mid": MIDI, "damaged.flac": b"fLaC"})
