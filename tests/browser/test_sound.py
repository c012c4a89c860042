import json

import pytest
from playwright.sync_api import expect

from tests.browser.devices import AUDIO_PROBE, hear_silence, hear_sound
from tests.browser.harness import GAMES


def playing(visitor, game_id="whack-a-mole", **options):
    """On a stopped clock the game never ends, and its music goes on."""
    return visitor.open(game_id, manual_clock=True, scripts=[AUDIO_PROBE], **options).start()


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", GAMES)
def test_nothing_sounds_before_a_gesture_and_then_there_is_music(visitor, game_id):
    game = visitor.open(game_id, "?seed=1", manual_clock=True, scripts=[AUDIO_PROBE])
    game.advance_clock(15 * 60)
    assert game.page.evaluate("audioProbe.contexts.length") == 0
    game.start()
    for key in "ArrowUp", "ArrowRight", "ArrowDown":
        game.page.keyboard.press(key)
        game.advance_clock(3)
    hear_sound(game)


@pytest.mark.extended
def test_mute_silences_and_holds_for_every_game(visitor):
    game = playing(visitor)
    hear_sound(game)
    game.button("Mute").click()
    hear_silence(game)
    assert json.loads(game.stored("bgc_settings")) == {"v": 1, "muted": True}
    game.page.goto(f"{visitor.url}mr-do/")
    expect(game.button("Mute")).to_have_attribute("aria-pressed", "true")


@pytest.mark.extended
def test_effects_and_music_have_their_own_volumes(visitor):
    game = playing(visitor, storage={"bgc_settings": '{"v":1,"music":0}'})
    game.page.wait_for_function("advanceClock([1000 / 60]), audioProbe.loudness() > 0.001", polling=20)
    effects_gain, music_gain = game.page.evaluate("audioProbe.outputs.map(({ gain }) => gain.value)")
    assert (effects_gain > 0, music_gain) == (True, 0)
    # With the effects off too, that second output is shown to be the one that the music comes through.
    game.page.evaluate("audioProbe.outputs[0].gain.value = 0")
    hear_silence(game)
    game.page.evaluate("audioProbe.outputs[1].gain.value = 0.5")
    hear_sound(game)


@pytest.mark.extended
@pytest.mark.parametrize("interruption", ["suspend", "close"])
def test_sound_that_the_browser_has_taken_away_returns_with_the_next_gesture(visitor, interruption):
    game = playing(visitor)
    hear_sound(game)
    game.page.evaluate(f"audioProbe.contexts[0].{interruption}()")
    game.advance_clock(120)
    hear_silence(game)
    game.pick(0)
    hear_sound(game)


@pytest.mark.extended
def test_audio_dozes_in_silence_and_wakes_without_a_gesture(visitor):
    game = playing(visitor, storage={"bgc_settings": '{"v":1,"music":0}'})
    game.advance_clock(1800)
    game.page.wait_for_function("audioProbe.contexts[0].state === 'suspended'", polling=50)
    game.pass_guard()
    game.page.evaluate("link => { location.hash = new URL(link).hash }", game.events("gameover")[0]["replay"])
    game.page.wait_for_function("advanceClock([1000 / 60]), audioProbe.loudness() > 0.001", polling=20)


@pytest.mark.extended
def test_a_browser_without_audio_plays_on(visitor):
    game = visitor.open("whack-a-mole", manual_clock=True, scripts=["delete window.AudioContext"]).start()
    game.pick(0)
    game.advance_clock(1800)
    assert game.state == "over"


SIDES_HEARD = """() => {
  const context = audioProbe.contexts[0];
  if (!context.ears) {
    const splitter = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
    audioProbe.outputs[0].connect(splitter);
    context.ears = [0, 1].map(() => context.createAnalyser());
    context.ears.forEach((ear, side) => connectNodes.call(splitter, ear, side));
  }
  const samples = new Float32Array(2048);
  const hears = (ear) => (ear.getFloatTimeDomainData(samples), samples.some((it) => Math.abs(it) > 0.001));
  return context.ears.map(hears).join();
}"""


@pytest.mark.extended
def test_a_hole_at_the_side_sounds_in_that_ear_alone(visitor):
    scripts = ["window.connectNodes = AudioNode.prototype.connect", AUDIO_PROBE]
    quiet_music = {"bgc_settings": '{"v":1,"music":0}'}
    game = visitor.open("whack-a-mole", manual_clock=True, scripts=scripts, storage=quiet_music).start()
    for hole, sides in (0, "true,false"), (8, "false,true"):
        # It swings again with each look, as one swing might be over between two of them.
        swing = f"document.querySelector(\"[data-hole='{hole}']\").click(), advanceClock([1000 / 60])"
        game.page.wait_for_function(f"({swing}, ({SIDES_HEARD})() === '{sides}')", polling=60)
