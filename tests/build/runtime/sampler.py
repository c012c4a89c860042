"""Uses each of pygame's formats and optional modules, and says what came of it.

The tests run this on desktop pygame-ce and in the browser, among the same files, and compare the answers.
Each wheel has its own versions of SDL's libraries, so the answers leave out what those may round.
"""

import io
import zlib
from pathlib import Path

import pygame
import pygame.freetype

EXACT_IMAGES = [
    *("asprite.bmp", "alien1.gif", "alien1.png", "magenta.lbm", "green.pcx", "crimson.pnm", "black.ppm"),
    *("grey.pgm", "white.pbm", "purple.qoi", "yellow.tga", "tomato.xcf", "purple.xpm"),
]
SOUNDS = ["boom.wav", "house_lo.ogg", "house_lo.mp3", "tone.mod"]
FONTS = ["sans.ttf", "test_fixed.otf", "PyGameMono-8.bdf"]


def in_memory(name):
    return io.BytesIO(Path(name).read_bytes())


def pixels(surface):
    return [*surface.size, zlib.crc32(pygame.image.tobytes(surface, "RGBA"))]


def size_and_colour(surface):
    return [*surface.size, *(round(value / 16) for value in pygame.transform.average_color(surface)[:3])]


def has_ink(surface):
    return 0 < pygame.mask.from_surface(surface).count() < surface.width * surface.height


def images():
    return {name: pixels(pygame.image.load(name)) for name in EXACT_IMAGES} | {
        "xv": list(pygame.image.load(io.BytesIO(b"P7 332\n#END_OF_COMMENTS\n2 1 255\n\xe0\x03")).size),
        "jpg": size_and_colour(pygame.image.load("alien1.jpg")),
        "svg": size_and_colour(pygame.image.load("teal.svg")),
        "sized": size_and_colour(pygame.image.load_sized_svg("teal.svg", (9, 9))),
        "delays": [delay for _, delay in pygame.image.load_animation("animated_sample.gif")],
    }


def sounds():
    pygame.mixer.music.load("surfonasinewave.xm")
    pygame.mixer.music.play()
    found = {"xm": pygame.mixer.music.get_busy()}
    for name in SOUNDS:
        sound = pygame.Sound(name)
        pygame.mixer.music.load(name)
        pygame.mixer.music.play()
        found[name] = [
            round(sound.get_length()),
            len(set(sound.get_raw())) > 2,
            pygame.mixer.music.get_busy(),
        ]
    return found


def same_line_set_anew():
    """Says for each change of a font whether a line that it has just drawn then comes out as
    from a new one.
    """
    changes = {
        "size": lambda font: setattr(font, "point_size", 23),
        "bold": lambda font: font.set_bold(True),
        "direction": lambda font: font.set_direction(pygame.DIRECTION_RTL),
        "another face": lambda font: font.__init__(None, 40),
    }

    def drawn(change, before):
        font = pygame.Font("sans.ttf", 40)
        font.render(before, True, "white")
        change(font)
        return pixels(font.render("AVa", True, "white"))

    return {name: drawn(change, "AVa") == drawn(change, "other") for name, change in changes.items()}


def fonts():
    found = {name: has_ink(pygame.Font(name, 8).render("A", False, "white")) for name in FONTS}
    font = pygame.Font("sans.ttf", 40)
    forwards, backwards = (pixels(font.render(text, False, "white")) for text in ("abc", "cba"))
    font.set_script("Latn")
    font.set_direction(pygame.DIRECTION_RTL)
    found["right to left"] = forwards != backwards == pixels(font.render("abc", False, "white"))
    found["the same line, set anew"] = same_line_set_anew()
    found["system"] = isinstance(pygame.font.SysFont(None, 20), pygame.font.FontType)
    return found


def freetype():
    return {name: list(pygame.freetype.Font(name, 20).get_rect("Hé")) for name in ("sans.ttf", None)}


def loading_file_objects():
    pygame.mixer.music.load(in_memory("house_lo.ogg"))
    pygame.mixer.music.queue(filename=in_memory("house_lo.mp3"), namehint="mp3")
    pygame.mixer.music.play()
    # Both are read from after they were made, and after other file objects have been loaded.
    font, outline_font = (
        pygame.Font(in_memory("sans.ttf"), 20),
        pygame.freetype.Font(in_memory("sans.ttf"), 20),
    )
    in_the_middle = io.BytesIO(b"junk" + Path("alien1.png").read_bytes())
    in_the_middle.seek(4)
    with Path("green.pcx").open("rb") as opened:
        loaded = [
            pygame.image.load(opened),
            pygame.image.load(in_the_middle),
            pygame.image.load(file=in_memory("yellow.tga"), namehint="tga"),
            pygame.image.load_basic(in_memory("asprite.bmp")),
            pygame.image.load_extended(in_memory("alien1.gif")),
            pygame.image.load_sized_svg(in_memory("teal.svg"), (9, 9)),
            pygame.image.load_animation(in_memory("animated_sample.gif"))[0][0],
        ]
    made = [pygame.Sound(in_memory("house_lo.wav")), pygame.mixer.Sound(file=in_memory("house_lo.ogg"))]
    try:
        pygame.image.load(io.BytesIO(b"This is no picture."))
    except pygame.error as error:
        refusal = str(error)
    return {
        "images": [size_and_colour(image) for image in loaded],
        "sounds": [round(sound.get_length()) for sound in made],
        "buffer": len(pygame.Sound(bytes(400)).get_raw()),
        "music": pygame.mixer.music.get_busy(),
        "fonts": [has_ink(font.render("Hé", False, "white")), list(outline_font.get_rect("Hé"))],
        "refusal": refusal,
    }


def saving_to_file_objects():
    picture = pygame.image.load("asprite.bmp")
    found = {}
    for kind in ("png", "bmp", "tga", "jpg"):
        file = io.BytesIO()
        pygame.image.save(picture, file, kind)
        again = pygame.image.load(io.BytesIO(file.getvalue()), kind)
        found[kind] = list(again.size) if kind == "jpg" else pixels(again)
    return found


def sdl2():
    from pygame._sdl2 import Renderer, Texture, Window, audio, mixer

    renderer = Renderer(Window(size=(16, 16)), accelerated=0)
    renderer.draw_color = "blue"
    renderer.clear()
    Texture.from_surface(renderer, pygame.image.load("green.pcx")).draw(dstrect=(4, 4, 8, 8))
    drawn = renderer.to_surface()
    renderer.present()
    return {
        "drawn": [list(drawn.get_at(point)) for point in ((0, 0), (8, 8))],
        "audio": [audio.AUDIO_S16, callable(mixer.set_post_mix)],
    }


def dropped_window():
    from pygame import _render

    window = pygame.Window(size=(16, 16))
    size = _render.Texture(_render.Renderer(window, accelerated=0), (2, 2)).width, *window.size
    del window
    return list(size)


def sample(name):
    pygame.init()
    return globals()[name]()
