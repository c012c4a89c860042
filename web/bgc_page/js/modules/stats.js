/** Shows frame times over the game, for `?stats=1`. */

import { formatNumber, tr } from "../language/translate.js";

const [WIDTH, HEIGHT] = [120, 32];
const BUDGET_MS = 1000 / 60;
const UPDATE_MS = 500;

/** The work of each recent frame: the time from its callback until the browser has painted it.
 * @type {{at: number, work: number}[]} */
const frames = [];

function timeFrames() {
  const request = requestAnimationFrame;
  const { port1, port2 } = new MessageChannel();
  let latest = 0;
  port1.onmessage = ({ data: at }) => {
    frames.push({ at, work: performance.now() - at });
    if (frames.length > 2 * WIDTH) frames.shift();
  };
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (now !== latest) port2.postMessage(performance.now());
      latest = now;
      callback(now);
    });
}

/** @param {CanvasRenderingContext2D} chart */
function drawChart(chart) {
  chart.clearRect(0, 0, WIDTH, HEIGHT);
  frames.slice(-WIDTH).forEach(({ work }, x) => {
    chart.fillStyle = work > BUDGET_MS ? "#ff7a70" : "#a8e565";
    chart.fillRect(x, HEIGHT, 1, -Math.ceil((work / BUDGET_MS) * (HEIGHT / 2)));
  });
  chart.fillStyle = "#fff8";
  chart.fillRect(0, HEIGHT / 2, WIDTH, 1);
}

function summary() {
  const times = frames.filter(({ at }) => at > performance.now() - 1000).map(({ work }) => work);
  const format = (/** @type {number} */ ms) => formatNumber(ms, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  times.sort((first, second) => first - second);
  const [median, worst] = [format(times[times.length >> 1] ?? 0), format(times.at(-1) ?? 0)];
  return tr("{rate} fps, {median} ms, worst {worst} ms", { rate: times.length, median, worst });
}

const [box, line] = [document.createElement("div"), document.createElement("div")];
const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
box.id = "frame-times";
box.style.cssText =
  "position:absolute;top:0;left:0;z-index:1;padding:4px;background:#000c;color:#fff;font:12px monospace;pointer-events:none";
box.append(line, canvas);
document.getElementById("cabinet")?.append(box);
timeFrames();
line.textContent = summary();
setInterval(() => {
  line.textContent = summary();
  drawChart(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
}, UPDATE_MS);
