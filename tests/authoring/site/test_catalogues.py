"""Every phrase is in a catalogue, and every catalogue has every phrase."""

import ast
import re

import pytest

from bgc_build.cli import main
from bgc_build.languages import language, phrases
from bgc_build.languages.catalogue import key_of, placeholders, read_messages
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.project.site import SiteInfo
from bgc_build.project.source import read_source
from bgc_build.site.pages import TEMPLATES
from bgc_build.support.errors import UserError
from bgc_engine import language as engine
from bgc_engine._font import GLYPHS
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder

LANGUAGES = ["ja", "es", "fr", "de", "zh"]
GAMES = find_games(default_folder())
WORDS = re.compile(r"^\W*[A-Z][a-z]+(\W*$| [a-zA-Z{])|[a-z]{2} [a-z]{2,} [a-z]{2}")
"""What looks like something that a player reads: a word with a capital, or three words."""
NOT_PHRASES = {
    # The names of keys, events, browsers and types, and faults that only a programmer meets.
    *re.findall(r"\S+", "Space Enter Escape Tab Backspace Meta Key Apple Firefox/ Aa Shift Control Gamepad"),
    *re.findall(r"\S+", "Unidentified Process Dead Numpad Digit Arrow Delete Alt Suspending Files"),
    *("Ccw", "Ppw", "Ss sS", "Run", "Sound", "Standard", 'File "{}/'),
    *("This borrowed proxy", "pointerdown pointerup pointerleave", "WebGL 2 is not available"),
}


def code_of(game):
    source = read_source(game)
    return {path: source.files[path] for path in source.facts}


def catalogues():
    yield phrases.PAGE, list(phrases.in_files(phrases.own_files()))
    yield default_folder(), phrases.of_site(GAMES[0].site)
    for game in GAMES:
        yield game.folder, phrases.of_game(game, code_of(game))


@pytest.mark.parametrize("tag", LANGUAGES)
def test_every_phrase_has_a_translation_with_its_placeholders(tag):
    for folder, found in catalogues():
        path = folder / "translations" / f"{tag}.po"
        messages = read_messages(path)
        assert set(messages) == set(map(key_of, found)), path
        assert "made by a language model" in path.read_text(encoding="utf-8")
        for key, translation in messages.items():
            last_form = translation if isinstance(translation, str) else translation[-1]
            assert placeholders(last_form) == placeholders(key), (path, key)


def untranslated_python(source, known):
    tree = ast.parse(source)
    # Docstrings, and messages for a programmer, are not for players.
    skipped = [
        it
        for it in ast.walk(tree)
        if (isinstance(it, ast.Raise | ast.Assert) and "ReplayError" not in ast.dump(it))
        or (isinstance(it, ast.Expr) and isinstance(it.value, ast.Constant))
        or (isinstance(it, ast.Assign) and ast.unparse(it.targets[0]) == "__all__")
    ]
    ignored = {id(inner) for node in skipped for inner in ast.walk(node)}
    calls = [
        it
        for it in ast.walk(tree)
        if isinstance(it, ast.Call) and getattr(it.func, "id", "").startswith("tr")
    ]
    marked = {
        id(it) for call in calls for it in call.args if isinstance(it, ast.Constant) and it.value in known
    }
    texts = (it for it in ast.walk(tree) if isinstance(it, ast.Constant) and isinstance(it.value, str))

    def is_art(text):
        return (
            "\n" in text or (len(text.split()) > 2 and len(set(map(len, text.split()))) == 1) or len(text) < 3
        )

    return [
        it.value
        for it in texts
        if id(it) not in ignored | marked
        and WORDS.search(it.value)
        and not (is_art(it.value) or it.value in NOT_PHRASES)
    ]


def known_texts():
    return {text for _, found in catalogues() for it in found for text in re.split("[\0\x04]", key_of(it))}


def test_the_engine_and_the_games_write_no_phrase_outside_the_catalogues():
    known = known_texts()
    files = {path: code for path, code in phrases.own_files().items() if path.endswith(".py")}
    files = {path: code for path, code in files.items() if not re.search("/desktop/|testing", path)}
    files |= {f"{game.id}/{path}": code for game in GAMES for path, code in code_of(game).items()}
    assert (
        untranslated_python('Text(f"Level {level}"), tr("Not extracted")', known)
        == ["Level ", "Not extracted"][::-1]
    )
    assert {path: found for path, code in files.items() if (found := untranslated_python(code, known))} == {}


def untranslated_script(source):
    code = re.sub(r"/\*.*?\*/|(?<![:\"'])//[^\n]*", "", source, flags=re.DOTALL)
    text = r'''"(?:[^"\\\n]|\\.)*"'''
    code = re.sub(rf"\btr(?:Plural|In)?\(\s*{text}(,\s*{text})?|{text}(?=: tr)", "", code)
    # These are compared, or are errors for a programmer.
    code = re.sub(
        rf"(?:new (?:Type)?Error\(|\bon\([^\n\"]*|REFUSED =|\?\? \[[^\]]*)\s*(?:{text}|`[^`]*`)", "", code
    )
    found = (re.sub(r"\$\{.*?\}", "{}", it[1:-1]) for it in re.findall(rf"{text}|`[^`]*`", code))
    return [
        it
        for it in found
        if WORDS.search(it) and it not in NOT_PHRASES and not re.search(r"[;<>#\[]|^bgc ", it)
    ]


def test_the_scripts_write_no_phrase_outside_the_catalogues():
    scripts = {path: code.decode() for path, code in phrases.own_files().items() if path.endswith(".js")}
    # Only programmers read what these say, as they do a compiler's messages.
    scripts = {path: code for path, code in scripts.items() if not re.search("/dev.js|/opengl/", path)}
    assert untranslated_script('a.textContent = "Game over"; tr("Play"); b = `You have ${n} left`') == [
        "Game over",
        "You have {} left",
    ]
    assert {path: found for path, code in scripts.items() if (found := untranslated_script(code))} == {}


def test_the_templates_write_no_phrase_outside_the_catalogues():
    for name in set(TEMPLATES.list_templates()) - {"dev-error.html"}:
        source = TEMPLATES.loader.get_source(TEMPLATES, name)[0]
        html = "".join(text if kind == "data" else "" for _, kind, text in TEMPLATES.lex(source))
        labels = re.findall(r'(?:aria-label|title|alt|placeholder)="([^"]*)"', html)
        text = re.sub(r"<script>.*?</script>|<[^>]*>", " ", html) + " ".join(labels)
        # A block may hold only attributes.
        assert re.findall("[A-Za-z]{2,}", re.sub(r'[\w-]+="[^"]*"', "", text)) == [], name


@pytest.mark.parametrize("tag", LANGUAGES)
def test_every_letter_of_a_games_phrases_has_a_glyph(tag):
    for game in GAMES:
        table, _ = language(tag, game.site, game).for_engine()
        own = read_messages(game.folder / "translations" / f"{tag}.po").values()
        letters = {
            letter for text in own if len(text) < 40 for letter in "".join(text).upper() if letter.isalpha()
        }
        assert letters - GLYPHS.keys() - table["glyphs"].keys() == set()
        assert all("#" in table["glyphs"][letter] for letter in letters - GLYPHS.keys())


RUSSIAN = """
msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "{count} очко"
msgstr[1] "{count} очка"
msgstr[2] "{count} очков"

#, fuzzy
msgid "Back"
msgstr "?"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_owners_language_has_real_plurals(tmp_path, encoding, request):
    write_folder(tmp_path, {"translations/ru.po": RUSSIAN.replace("\n", "\r\n").encode(encoding)})
    table, _ = language("ru", SiteInfo(tmp_path)).for_engine()
    request.addfinalizer(lambda: engine.use_language({}))
    engine.use_language({**table, "glyphs": {}})
    forms = [
        engine.tr_plural("{count} point", "{count} points", count) for count in (1, 3, 11, 21, 1012, 1022)
    ]
    assert forms == ["1 очко", "3 очка", "11 очков", "21 очко", "1012 очков", "1022 очка"]
    assert (engine.tr("Back"), engine.decimal(1.5, 2), "Ч" in table["glyphs"]) == ("Back", "1,50", True)


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        (
            "de.po",
            'msgid "Level {level}"\nmsgstr "Stufe {stufe}"',
            "de.po, line 1: the translation has {stufe}",
        ),
        ("de.po", 'msgid "Level {level}"\nmsgstr "{level.__class__}"', "which the phrase does not"),
        ("de.po", 'msgid "Back"\nZurück', "de.po, line 2"),
        ("german.po", "", '"german" is not a language'),
    ],
)
def test_a_mistake_in_a_catalogue_is_named(tmp_path, name, text, complaint):
    with pytest.raises(UserError, match=complaint):
        language("de", SiteInfo(write_folder(tmp_path, {f"translations/{name}": text})))


def test_translate_writes_a_catalogue_and_keeps_what_is_translated(tmp_path):
    write_folder(tmp_path, {"main.py": SMALLEST_GAME, "game.toml": 'title = "Cave"'})
    command, path = ["translate", "pt_BR", "--games", str(tmp_path)], tmp_path / "translations/pt-BR.po"
    assert main(command) == 0
    path.write_text(path.read_text("utf-8").replace('"Cave"\nmsgstr ""', '"Cave"\nmsgstr "Caverna"'), "utf-8")
    write_folder(tmp_path, {"game.toml": 'title = "Cave"\nblurb = "Dark"'})
    assert main(command) == 0
    assert read_messages(path) == {"Cave": "Caverna"}
    assert all(f'msgid "{phrase}"' in path.read_text("utf-8") for phrase in ("Dark", "Play Again"))


@pytest.mark.parametrize(
    ("tag", "forms"),
    [
        ("es", ["0 juegos", "1 juego", "2 juegos"]),
        ("fr", ["0 jeu", "1 jeu", "2 jeux"]),
        ("de", ["0 Spiele", "1 Spiel", "2 Spiele"]),
    ],
)
def test_a_count_takes_its_languages_form(tag, forms):
    words = language(tag, GAMES[0].site)
    assert [words.plural("{count} game", "{count} games", it).format(count=it) for it in range(3)] == forms
