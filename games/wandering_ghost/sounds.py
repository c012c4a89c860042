"""The mansion's noises, and a waltz in D minor that brightens when the exit opens and hurries at the end."""

from functools import cache

from bgc_engine.sound import Sound, Voice

ENTER = Sound(Voice("triangle", "D4 F4 A4 C#5 -", 0.09, 0.35), Voice("noise", "C3", 0.15, 0.15))
FLAME = Sound(Voice("triangle", "D5 A5 D6", 0.045, 0.45), Voice("noise", "C7", 0.08, 0.07))
EXIT_OPENS = Sound(
    Voice("noise", ". C4 . C3", 0.06, 0.3),
    Voice("square", ". . . D5 F#5 A5 D6 - - -", 0.07, 0.18),
    Voice("triangle", ". . . D3 - A3 D4 - - -", 0.07),
)
RATTLE = Sound(Voice("noise", "C4 . C4 . A3", 0.035, 0.35), Voice("square", "D2 . D2", 0.05, 0.2))
SECRET = Sound(Voice("sine", "A4 C#5 F5 A5 C#6 F6 A6 -", 0.06, 0.4), Voice("noise", "C2", 0.3, 0.25))
MORE_TIME = Sound(Voice("square", "A5 . E5 . A5 E6 -", 0.05, 0.2))
VANISH = Sound(Voice("sine", "A4", 0.45, 0.45, slide=19), Voice("sine", "C5", 0.45, 0.2, slide=19))
REAPPEAR = Sound(Voice("sine", "E6", 0.3, 0.4, slide=-19))
_ICE = Voice("triangle", ". . . . A6 E6 F6 C#6 A5", 0.05, 0.3)
MIAOW = Sound(Voice("sawtooth", "E5", 0.12, 0.2, slide=5), Voice("sawtooth", ". A5 - -", 0.11, 0.2, -7), _ICE)
SNEEZE = Sound(Voice("square", "C6", 0.07, 0.2, slide=7), Voice("noise", ". C6 -", 0.08, 0.4, -14), _ICE)
THAW = Sound(Voice("noise", "C7 . A6", 0.03, 0.25), Voice("triangle", "A4 D5 A5", 0.05, 0.35))
TICK = Sound(Voice("square", "A5", 0.03, 0.2), Voice("sine", "D2 . D2", 0.07, 0.6))
ESCAPE = Sound(
    Voice("square", "A4 D5 F#5 A5 - F#5 A5 D6 - - -", 0.09, 0.22),
    Voice("triangle", "D3 - A3 - D4 - A3 D3 - - -", 0.09),
)
KNELL = Sound(
    Voice("triangle", "A3 - G#3 - D3 - - -", 0.16, 0.6), Voice("sine", "E5 - D#5 - A4 - - -", 0.16, 0.3)
)

_MELODY = """
    A4 - D5 - F5 -   E5 - - D5 C#5 D5   Bb4 - D5 - G5 -   F5 - - E5 D5 -
    G5 - - F5 E5 -   F5 - D5 - A4 -     G#4 - B4 - D5 F5  E5 - - - . .
    A5 - - G5 F5 -   G5 - E5 - C5 -     F5 - - E5 D5 -    E5 - C#5 - A4 -
    Bb4 D5 G5 - Bb5 -   A5 - F5 - D5 -  E5 F5 E5 - C#5 -  D5 - - - . .
"""
_CHORDS = {
    "d": "D3 F4 A3",
    "g": "G2 D4 Bb3",
    "A": "A2 E4 C#4",
    "E": "E3 D4 G#3",
    "F": "F3 C4 A3",
    "C": "C3 E4 G3",
    "B": "Bb2 F4 D4",
}
_BARS = "ddgdgdEAFCBAgdAd"

WAITING, EXPLORING, EXIT_OPEN, HURRYING = range(4)


@cache
def waltz(mood: int) -> Sound:
    """Each mood adds to the one before it."""
    step = (0.24, 0.2, 0.17, 0.125)[mood]
    chords = [_CHORDS[bar].split() for bar in _BARS]

    def part(pattern: str) -> str:
        return " ".join(pattern.format(*chord) for chord in chords)

    voices = [
        Voice("sine", _MELODY, step, 0.22 if mood else 0.12),
        Voice("triangle", part("{0} - ."), 2 * step, 0.3 if mood else 0.18),
    ]
    if mood >= EXPLORING:
        voices.append(Voice("triangle", part(". . {1} . {2} ."), step, 0.13))
        voices.append(Voice("noise", part("C3 . . . C8 . . . C8 . . ."), step / 2, 0.04))
    if mood >= EXIT_OPEN:
        voices.append(Voice("square", part("{2} {1} " * 3), step, 0.035))
    if mood == HURRYING:
        voices.append(Voice("square", _MELODY, step, 0.07))
    return Sound(*voices)
