/** Finds the file and the line that a shader's error is on, though OpenGL is given only the shader's text. */

const GAME_FOLDER = "/game";
const MAX_FILE_BYTES = 500_000;
/** How many lines on each side are compared, where several files have the faulty one. */
const NEIGHBOURS = 40;

/** @param {any} FS @param {string} folder @returns {[string, string[]][]} each small file's path and its lines */
function textFiles(FS, folder) {
  return Object.entries(FS.lookupPath(folder).node.contents).flatMap(([name, /** @type {any} */ node]) => {
    const path = `${folder}/${name}`;
    if (FS.isDir(node.mode)) return textFiles(FS, path);
    if (node.usedBytes > MAX_FILE_BYTES || !/\.(py|glsl|vert|frag|[vf]sh?|txt|shader)$/i.test(name)) return [];
    return [[path, FS.readFile(path, { encoding: "utf8" }).split("\n")]];
  });
}

/** Gives the log with the author's own places in it. @param {any} FS @param {string} source @param {string} log */
export function withOwnPlaces(FS, source, log) {
  const [files, lines] = [textFiles(FS, GAME_FOLDER), source.split("\n").map((line) => line.trim())];
  const useful = log.split("\n").filter((line) => line.trim() && !/compilation (terminated|errors)/.test(line));
  return useful.join("\n").replace(/^(?:ERROR|WARNING): \d+:(\d+): /gm, (_, number) => {
    const faulty = number - 1;
    let [place, most] = [`line ${number} of the shader`, 0];
    for (const [path, own] of files) {
      own.forEach((line, at) => {
        if (!lines[faulty] || !line.includes(lines[faulty])) return;
        let alike = 0;
        for (let step = -NEIGHBOURS; step <= NEIGHBOURS; step++) {
          if (lines[faulty + step] && own[at + step]?.includes(lines[faulty + step])) alike++;
        }
        if (alike > most) [place, most] = [`File "${path}", line ${at + 1}`, alike];
      });
    }
    return `${place}: `;
  });
}
