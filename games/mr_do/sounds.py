"""Noises from underground, and a circus galop that follows the state of play."""

from functools import cache

from bgc_engine.sound import Sound, Voice

SCALE = (0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19)
"""The semitones by which cherries in a row climb."""

DIG = Sound(Voice("noise", "G3", 0.05, 0.2))
CHERRY = Sound(Voice("square", "C5", 0.09, 0.25), Voice("sine", "C6 -", 0.07, 0.35))
THROW = Sound(Voice("square", "G4", 0.11, 0.25, slide=14))
FUMBLE = Sound(Voice("triangle", "D3", 0.05, 0.4))
BOUNCE = Sound(Voice("sine", "E5", 0.05, 0.45, slide=5))
MISS = Sound(Voice("triangle", "A4 F4 D4", 0.06, 0.4, slide=-2))
RECHARGED = Sound(Voice("sine", "G5 D6 G6", 0.04, 0.35))
POP = Sound(Voice("noise", "C6", 0.07, 0.4), Voice("square", "C4 G4 C5 G5", 0.04, 0.28))
SQUASH = Sound(Voice("sawtooth", "G3", 0.14, 0.4, slide=-12), Voice("square", ". . E5 A5", 0.05, 0.25))
PUSH = Sound(Voice("sawtooth", "C2", 0.1, 0.3, slide=3))
WOBBLE = Sound(Voice("triangle", "A3 C4 A3 C4 Bb3 C#4", 0.08, 0.5))
DROP = Sound(Voice("sine", "C6", 0.4, 0.3, slide=-19))
THUD = Sound(Voice("sine", "A2", 0.12, 0.8, slide=-8), Voice("noise", "C3", 0.06, 0.4))
SPLIT = Sound(Voice("noise", "C6 G4 C4", 0.05, 0.45), Voice("sine", "A2", 0.12, 0.7, slide=-8))
BELL = Sound(Voice("sine", "E6 C6 E6 C6 G6 - -", 0.07, 0.35))
TREAT = Sound(Voice("square", "C5 E5 G5 C6 E6 G6 -", 0.045, 0.25))
TREAT_GONE = Sound(Voice("sine", "G5 E5 C5", 0.07, 0.3))
HONK = Sound(Voice("sawtooth", "F#4 . F#4 -", 0.07, 0.35, slide=-1), Voice("noise", "C4", 0.15, 0.5))
FAINT = Sound(Voice("square", "A4 G#4 G4 F#4 F4 - D4 - - -", 0.1, 0.25, slide=-1))
READY = Sound(Voice("square", "G4 C5 E5 G5 -", 0.06, 0.22))
CLEARED = Sound(
    Voice("square", "C5 E5 G5 C6 . A5 C6 . D6 - B5 G5 C6 - - -", 0.1, 0.25),
    Voice("triangle", "C3 E3 F3 F#3 G3 G2 C3 -", 0.2, 0.6),
)

_MELODY = """
    G4 C5 E5 G5 - E5 G5 .      A5 G5 F#5 G5 E5 - C5 .     D5 F5 B4 D5 G5 - F5 .     E5 D#5 E5 G5 C5 - . .
    G4 C5 E5 G5 - E5 C6 .      C#6 A5 G5 E5 A5 - G5 .     F#5 A5 D5 F#5 C6 - A5 .   B5 A5 G#5 A5 G5 - . .
    A5 - C6 A5 F5 . F5 G5      A5 C6 A5 F#5 D#5 - . .     E5 - G5 E5 C5 . C5 D5     E5 G5 E5 C#5 A4 - . .
    D5 E5 F5 A5 D6 - A5 .      B5 A5 G5 F5 D5 - B4 .      C5 E5 G5 C6 B5 G5 D5 B4   C5 . G4 . C5 . . .
"""
_CHORDS = "C C G C C A D G F o C A d G C C"
_OOM_PAH = {
    "C": "C3 G2 E4 G4",
    "G": "G2 D3 D4 B3",
    "A": "A2 E3 C#4 G4",
    "D": "D3 A2 F#4 C4",
    "d": "D3 A2 F4 A4",
    "F": "F2 C3 F4 A4",
    "o": "F#2 C3 D#4 A4",
}
"""For each chord, two notes for the bass and two for the off-beats."""


@cache
def tune(mood: str) -> Sound:
    """Compose the music: a "stroll", a "hurry" near the level's end, or a music box for the "treat"."""
    step = 0.105 if mood == "hurry" else 0.135
    chords = [_OOM_PAH[chord].split() for chord in _CHORDS.split()]
    bass = " ".join(f"{root} . {fifth} ." for root, fifth, _, _ in chords)
    off_beats = " ".join(f". . {first} . . . {second} ." for _, _, first, second in chords)
    drums = "C3 . C8 . C3 C8 C8 . " * 3 + "C3 . C8 . C6 C6 C6 C6 "
    melody = Voice("square", _MELODY, step, 0.11)
    if mood == "treat":
        melody = Voice("sine", _MELODY.translate(str.maketrans("456", "567")), step, 0.2)
    return Sound(
        melody,
        Voice("triangle", bass, 2 * step, 0.42),
        Voice("square", off_beats, step, 0.05),
        Voice("noise", drums * 4, step, 0.05),
    )
