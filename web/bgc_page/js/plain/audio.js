/** Puts SDL's sound under the page's mute button and sliders, and stops it while the game stands still. */

import { sound as defaults } from "bgc-bindings";
import { stream } from "../loader/boot.js";
import { on, page } from "../shared/dom.js";
import { settings } from "../shared/settings.js";

/** Stands in where a browser has no sound at all. SDL then mixes on a timer, and the game's mixer still opens. */
class SilentContext {
  state = "suspended";
  sampleRate = 44100;
  createScriptProcessor = () => ({ connect() {}, disconnect() {} });
  /** @param {number} _channels @param {number} length */
  createBuffer = (_channels, length) => ({ numberOfChannels: 0, getChannelData: () => new Float32Array(length) });
  resume() {}
  close() {}
}

/** The levels of effects and music. At a slider's default, a game is as loud as its author made it. */
const levels = () => [settings.effects / defaults.effects, settings.music / defaults.music];

/** SDL reads the music as it mixes, where nothing may wait. So the sound stops until more of it has come.
 * @param {ScriptProcessorNode} node */
function waitForMusic(node) {
  const mix = node.onaudioprocess;
  node.onaudioprocess = (event) => {
    if (!stream?.isStarved()) return mix?.call(node, event);
    const output = event.outputBuffer;
    for (let channel = 0; channel < output.numberOfChannels; channel++) output.getChannelData(channel).fill(0);
  };
}

/** @param {any} python @param {AbortSignal} signal says when the run is discarded */
export function sdlAudio(python, signal) {
  const emscripten = python._module;
  const setShares = python.pyimport("bgc_pygbag.desktop.volumes").install();
  /** @type {ScriptProcessorNode | undefined} */
  let source;
  /** @type {GainNode | undefined} */
  let volume;
  let running = false;
  globalThis.AudioContext ??= /** @type {any} */ (SilentContext);

  function apply() {
    const context = /** @type {AudioContext | undefined} */ (source?.context);
    if (!volume || !context || context.state === "closed") return;
    volume.gain.value = running && !settings.muted ? Math.max(...levels()) : 0;
    if (!running) context.suspend();
    else if (navigator.userActivation?.hasBeenActive ?? true) context.resume();
  }

  function share() {
    if (page.state !== "error") setShares(...levels().map((level) => level && level / Math.max(...levels())));
  }

  share();
  on(window, "soundsettings", share, signal);
  on(window, "soundsettings pointerup keydown", apply, signal);
  return {
    /** Call after each frame: the game may have opened its mixer. @param {boolean} nowRunning */
    follow(nowRunning) {
      const current = emscripten.SDL2?.audio?.scriptProcessorNode;
      if (current === source && nowRunning === running) return;
      if (current?.context && current !== source) {
        volume = new GainNode(current.context);
        if (stream) waitForMusic(current);
        current.disconnect();
        current.connect(volume).connect(current.context.destination);
      }
      [source, running] = [current, nowRunning];
      apply();
    },
    /** A callback that is already queued would otherwise reach a mixer that has been freed. */
    release() {
      const current = emscripten.SDL2?.audio?.scriptProcessorNode;
      if (current) current.onaudioprocess = null;
    },
  };
}
