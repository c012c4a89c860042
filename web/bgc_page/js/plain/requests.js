/** Makes the requests of Python's `urllib`. */

const REFUSED = "the server could not be reached, or does not allow this page to read its answer (CORS)";

/**
 * @param {string} url
 * @param {string} options JSON: method, headers, body as Latin-1 text or null, seconds, and canWait
 * @returns {object} a reply whose `done` becomes true. If the game cannot wait, it is done already.
 */
export function request(url, options) {
  const { method, headers, body, seconds, canWait } = JSON.parse(options);
  const bytesOf = (/** @type {string} */ text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const reply = { done: false, error: "" };
  const exchange = new XMLHttpRequest();
  const end = (/** @type {object} */ fields) => Object.assign(reply, { done: true }, fields);
  const succeed = () =>
    end({
      status: exchange.status,
      reason: exchange.statusText,
      url: exchange.responseURL,
      headers: exchange.getAllResponseHeaders(),
      body: canWait ? new Uint8Array(exchange.response) : bytesOf(exchange.responseText),
    });
  try {
    exchange.open(method, url, canWait);
    for (const [name, value] of Object.entries(headers)) exchange.setRequestHeader(name, value);
    // A request that blocks the page can have no time limit, and only text for its answer.
    if (canWait) Object.assign(exchange, { responseType: "arraybuffer", timeout: 1000 * seconds });
    else exchange.overrideMimeType("text/plain; charset=x-user-defined");
    exchange.onload = succeed;
    exchange.onerror = () => end({ error: REFUSED });
    exchange.ontimeout = () => end({ error: "timeout" });
    exchange.send(body === null ? null : bytesOf(body));
  } catch {
    end({ error: REFUSED });
  }
  return reply;
}
