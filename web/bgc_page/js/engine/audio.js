/** Plays the notes that Python describes. Sound is never a reason for a game to stop. */

import { on } from "../shared/dom.js";
import { settings } from "../shared/settings.js";
import { decode } from "./sound-files.js";

/** @typedef {[OscillatorType | "noise", number, number, number, number, number]} Note */
/** @typedef {{file: string, volume: number}} Recording */

/** A slider at its top halves the notes, to leave room for chords. A file is then played as it is. */
const FILE_GAIN = 2;
const LOOK_AHEAD_SECONDS = 0.7;
/** A context that runs costs CPU even in silence, so this often it is suspended if all has gone quiet. */
const DOZE_CHECK_MS = 2000;

/** @type {{context: AudioContext, effects: GainNode, music: GainNode, noise: AudioBuffer} | undefined} */
let audio;
let stopMusic = () => {};
let dozing = false;
let silentFrom = 0;
let dozeTimer = 0;

function open() {
  const context = new AudioContext();
  const [effects, music] = [0, 1].map(() => context.createGain());
  effects.connect(context.destination);
  music.connect(context.destination);
  const noise = context.createBuffer(1, 22050, 22050);
  noise.getChannelData(0).forEach((_, index, samples) => {
    samples[index] = Math.random() * 2 - 1;
  });
  return { context, effects, music, noise };
}

function applySettings() {
  if (!audio || audio.context.state === "closed") return;
  for (const bus of /** @type {const} */ (["effects", "music"])) {
    audio[bus].gain.value = settings.muted ? 0 : (settings[bus] / 100) ** 2 / 2;
  }
  (document.hidden ? audio.context.suspend() : audio.context.resume()).catch(() => {});
  dozing = false;
  dozeLater();
}

function dozeLater() {
  clearTimeout(dozeTimer);
  dozeTimer = window.setTimeout(() => {
    if (audio?.context.state !== "running") return;
    if (audio.context.currentTime < silentFrom) return dozeLater();
    dozing = true;
    audio.context.suspend().catch(() => {});
  }, DOZE_CHECK_MS);
}

/** Whether a note would be heard now. If only our own doze is in the way, that ends. */
function isAudible() {
  if (settings.muted || document.hidden) return false;
  if (!dozing) return audio?.context.state === "running";
  applySettings();
  return true;
}

/** Browsers allow sound only after a gesture, and may take it away again at any time. */
export function unlockAudio() {
  if (audio?.context.state === "running" || navigator.userActivation?.hasBeenActive === false) return;
  try {
    if (!audio || audio.context.state === "closed") [audio, silentFrom] = [open(), 0];
    applySettings();
  } catch {}
}

/** @param {Note} note @param {number} origin @param {AudioNode} bus */
function playNote([wave, start, length, pitch, slide, volume], origin, bus, semitones = 0) {
  if (!audio) return;
  const { context, noise } = audio;
  const from = origin + start;
  const until = from + length;
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
      : new OscillatorNode(context, { type: wave });
  // Noise plays at its own rate for C7, and a tone is tuned from A4.
  const cents = (pitch + semitones - (wave === "noise" ? 96 : 69)) * 100;
  source.detune.setValueAtTime(cents, from).linearRampToValueAtTime(cents + slide * 100, until);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, from)
    .linearRampToValueAtTime(volume, from + length / 20)
    .linearRampToValueAtTime(volume / 2, from + length * 0.7)
    .linearRampToValueAtTime(0, until);
  source.connect(envelope).connect(bus);
  source.start(from);
  source.stop(until);
  silentFrom = Math.max(silentFrom, until + LOOK_AHEAD_SECONDS);
}

/** @param {Recording} recording @param {AudioNode} bus @param {AudioBufferSourceOptions} options */
async function playFile({ file, volume }, bus, options) {
  const buffer = await decode(file);
  if (!buffer) return;
  const source = new AudioBufferSourceNode(bus.context, { buffer, ...options });
  source.connect(new GainNode(bus.context, { gain: volume * FILE_GAIN })).connect(bus);
  source.start();
  silentFrom = Math.max(silentFrom, bus.context.currentTime + buffer.duration / source.playbackRate.value);
  return source;
}

/** @param {[Note[] | Recording, number, number]} sound */
export function playSound([notes, semitones, pan]) {
  if (!audio || !isAudible()) return;
  // A panner takes 3 dB from each ear in the middle, so a sound that has no place goes round it.
  const bus = pan ? new StereoPannerNode(audio.context, { pan }) : audio.effects;
  if (pan) bus.connect(audio.effects);
  if ("file" in notes) playFile(notes, bus, { playbackRate: 2 ** (semitones / 12) });
  else for (const note of notes) playNote(note, audio.context.currentTime, bus, semitones);
}

/** Loop a tune, or fall silent. @param {[Note[] | Recording, number] | null} tune */
export function playMusic(tune) {
  stopMusic();
  if (!tune || (Array.isArray(tune[0]) && !tune[0].length)) return;
  const [notes, seconds] = tune;
  /** @type {GainNode | undefined} */
  let bus;
  let origin = 0;
  let next = 0;
  /** @type {ReturnType<typeof playFile> | undefined} */
  let recording;
  const schedule = () => {
    if (!audio || !isAudible()) return;
    const now = audio.context.currentTime;
    if (bus?.context !== audio.context) {
      bus = audio.context.createGain();
      bus.connect(audio.music);
      origin = now + 0.05;
      next = 0;
      if ("file" in notes) recording = playFile(notes, bus, { loop: true });
    }
    if ("file" in notes) {
      silentFrom = Math.max(silentFrom, now + LOOK_AHEAD_SECONDS);
      return;
    }
    while (origin + notes[next][1] < now + LOOK_AHEAD_SECONDS) {
      if (origin + notes[next][1] >= now) playNote(notes[next], origin, bus);
      next = (next + 1) % notes.length;
      if (!next) origin += seconds;
    }
  };
  const timer = setInterval(schedule, 200);
  schedule();
  stopMusic = () => {
    clearInterval(timer);
    bus?.disconnect();
    recording?.then((source) => source?.stop());
  };
}

export function bindAudio() {
  on(window, "keydown pointerup click", unlockAudio);
  on(window, "soundsettings visibilitychange", applySettings);
}
