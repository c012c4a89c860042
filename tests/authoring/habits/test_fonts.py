"""System fonts have stand-ins with their metrics, cut down to what the game needs."""

import io

import pygame
import pytest

from bgc_build.fonts import stand_ins
from bgc_build.fonts.catalogue import SYSTEM_FONTS
from tests.authoring.habits.trying import tried
from tests.authoring.plain.folders import source_of, write_folder

LINES = "GAME OVER", "Level 1", "Quit", "You win!", "Café"
REAL_WIDTHS = {
    "arial": [607, 324, 184, 375, 212],
    "timesnewroman": [592, 302, 178, 369, 188],
    "georgia": [601, 302, 196, 396, 195],
    "comicsansms": [591, 316, 215, 371, 217],
    "verdana": [608, 360, 208, 425, 225],
    "trebuchetms": [521, 322, 192, 379, 205],
    "impact": [441, 267, 165, 337, 185],
    "arialblack": [667, 389, 227, 463, 251],
}
"""What pygame-ce measures for those lines in Microsoft's own files, at size 100."""


def fonts_of(folder, code, files=()):
    return stand_ins(source_of(write_folder(folder, {"main.py": code, **dict(files)})))


def names(fonts):
    return sorted(path.removeprefix("bgc_fonts/") for path in fonts.files if path.endswith(".ttf"))


def opened(fonts, name, size=100):
    pygame.font.init()
    return pygame.font.Font(io.BytesIO(fonts.files[f"bgc_fonts/{name}.ttf"]), size)


def shapes(font, text):
    return {pygame.image.tobytes(font.render(letter, True, "white"), "RGBA") for letter in text}


def test_arial_has_its_size_its_styles_its_symbols_and_its_paths(tmp_path):
    code = r"""
        import os, pygame.freetype
        font = pygame.font.SysFont("Arial", 40)
        width, height = font.size("Score: 100")
        assert abs(width - 193) <= 3 and abs(height - 46) <= 1, (width, height)
        bold = pygame.font.SysFont("nothing, Helvetica", 40, bold=True)
        assert bold.size("Score: 100")[0] > width + 5
        drawn = {pygame.image.tobytes(font.render(it, True, "white"), "RGBA") for it in "♥★→Ж\uffff"}
        assert len(drawn) == 5
        paths = "C:/Windows/Fonts/arial.ttf", "C:\\WINDOWS\\Fonts\\ARIAL.TTF"
        for path in *paths, pygame.font.match_font("arial"):
            assert os.path.exists(path) and pygame.font.Font(path, 40).size("Score: 100") == (width, height)
        assert abs(pygame.freetype.SysFont("arial", 40).get_rect("Score: 100").width - width) < 8
    """
    site = tried(tmp_path, code)
    assert b"The font Arimo" in site.files["notices/index.html"]
    assert sum(len(data) for path, data in site.files.items() if "runtime/fonts." in path) < 60_000


@pytest.mark.parametrize(
    ("code", "files", "expected"),
    [
        ("Font(None, 9); SysFont(None, 9); print('arial', 'impact')", {}, []),
        ("Font('arial.ttf', 9)", {"art/Arial.ttf": b""}, []),
        ("SysFont('arial', 9, False, italic=True)", {}, ["arial-italic.ttf", "arial.ttf"]),
        ("NAME = 'Arial'\ndef font(size): return SysFont(NAME, size)", {}, ["arial.ttf"]),
        ("SysFont(settings['font'], 9)", {"settings.json": '{"font": "Helvetica"}'}, ["arial.ttf"]),
        ("Font(os.path.join(WINDOWS, 'Fonts', 'arialbd.ttf'), 9)", {}, ["arial-bold.ttf"]),
    ],
)
def test_a_game_gets_only_the_fonts_that_it_names(tmp_path, code, files, expected):
    assert names(fonts_of(tmp_path, code, files)) == expected


def test_a_font_with_no_stand_in_is_noted(tmp_path):
    [note] = fonts_of(tmp_path, "SysFont('Bauhaus 93', 9)").notes
    assert 'pygame\'s own font for "Bauhaus 93"' in note


@pytest.mark.extended
@pytest.mark.parametrize("font", SYSTEM_FONTS, ids=lambda font: font.name)
def test_each_stand_in_has_the_height_of_its_font(tmp_path, font):
    face = opened(fonts_of(tmp_path, f"SysFont({font.name!r}, 9)"), font.name)
    assert face.get_height() == pytest.approx(100 * (font.ascent + font.descent) / 2048, abs=2)
    assert len(shapes(face, "Aaé1")) == 4


@pytest.mark.extended
@pytest.mark.parametrize(("name", "widths"), REAL_WIDTHS.items())
def test_short_lines_are_as_wide_as_in_the_real_font(tmp_path, name, widths):
    face = opened(fonts_of(tmp_path, f"SysFont({name!r}, 9)"), name)
    assert [face.size(line)[0] for line in LINES] == pytest.approx(widths, rel=0.03)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("name", "text"),
    [("simhei", "开始游戏"), ("meiryo", "今日は晴れ"), ("malgungothic", "게임시작"), ("arial", "开始🎮")],
)
def test_chinese_japanese_and_korean_text_has_its_glyphs(tmp_path, name, text):
    fonts = fonts_of(tmp_path, f"SysFont({name!r}, 9)", {"story.json": f'"{text}"'})
    face = opened(fonts, name)
    assert len(shapes(face, f"{text}\uffff")) == len(text) + 1
    assert 90 <= face.size(text[0])[0] <= 100
    assert sum(map(len, fonts.files.values())) < 60_000
