"""An owner's language and phrases, and an engine game's own, in a browser."""

import shutil

import pytest
from playwright.sync_api import expect

from bgc_build.commands.new import STARTER
from tests.authoring.plain.folders import built, write_folder
from tests.authoring.plain.samples import tone
from tests.browser.devices import AUDIO_PROBE, hear_silence, hear_sound

ITALIAN = 'msgid "Start Game"\nmsgstr "Gioca <ora>"\n\nmsgid "Pearl"\nmsgstr "Perla"\n'


def starter(folder, edit, files):
    shutil.copytree(STARTER, folder)
    edited = {
        "game.py": edit((folder / "game.py").read_text()),
        "game.toml": 'id = "dive"\nsize = [192, 160]',
    }
    return built(write_folder(folder, edited | files))


@pytest.mark.extended
def test_an_owner_adds_a_language_and_changes_a_phrase(tmp_path, publish):
    def translating(code):
        return "from bgc_engine.language import tr\n" + code.replace('"Pearl",', 'tr("Pearl"),')

    catalogues = {"translations/it.po": ITALIAN, "translations/en.po": 'msgid "Start Game"\nmsgstr "Dive In"'}
    visitor = publish(starter(tmp_path / "dive", translating, {**catalogues, "site.toml": 'language = "it"'}))
    game = visitor.open("dive", locale="ko")
    expect(game.button("Gioca <ora>")).to_be_visible()
    expect(game.page.locator("#cast")).to_contain_text("Perla")
    game.page.get_by_role("combobox").select_option("English")
    game.button("Dive In").click()
    game.wait_for("playing")
    assert visitor.complaints == []


@pytest.mark.extended
def test_an_engine_game_plays_its_own_sound_files(tmp_path, publish):
    def with_files(code):
        code = code.replace("sounds.PUFF", "BEEP").replace(
            "return sounds.TUNE", "return BEEP if self.ticks > 120 else None"
        )
        return code.replace("class Reef", 'BEEP = Sound.from_file("sounds/beep.wav")\n\n\nclass Reef')

    visitor = publish(starter(tmp_path / "dive", with_files, {"sounds/beep.wav": tone()}))
    game = visitor.open("dive", scripts=[AUDIO_PROBE], manual_clock=True, lucky_seed=1).start()
    game.fire()
    game.advance_clock(2)
    hear_sound(game)
    hear_silence(game)
    game.advance_clock(130)
    hear_sound(game)
    game.page.keyboard.press("p")
    hear_silence(game)
    assert visitor.complaints == []
