/** Decodes an engine game's own sound files, each once. */

/** A decoded sound is ten times the size of its file, so a long one waits until it is played. */
const MAX_PRELOADED_BYTES = 300_000;

/** @type {Map<string, Promise<AudioBuffer | undefined>>} */
const decoded = new Map();
/** @type {(path: string) => Promise<ArrayBuffer>} */
let read;

/** @param {typeof read} reader */
export function readSoundsWith(reader) {
  read = reader;
}

/** Gives nothing if the browser cannot decode the file, as sound is never a reason for a game to stop.
 * @param {string} path */
export function decode(path) {
  const decodeIt = async () => new OfflineAudioContext(2, 1, 48_000).decodeAudioData(await read(path));
  if (!decoded.has(path))
    decoded.set(
      path,
      decodeIt().catch((error) => void console.warn(path, error)),
    );
  return decoded.get(path);
}

/** @param {[string, number][]} files each one's path and size */
export function preload(files) {
  for (const [path, size] of files) if (size <= MAX_PRELOADED_BYTES) decode(path);
}
