"""Tabs of one browser profile, which are driven in the same way in Chromium, Firefox and WebKit."""

import json
import time

from tests.browser.harness import PATIENCE_MS

STATE = "document.documentElement.dataset.state"
NO_DATABASE = "() => { IDBDatabase.prototype.transaction = () => { throw new Error('Gone') } }"
NO_JOURNAL = "() => { Storage.prototype.setItem = () => { throw new Error('Gone') } }"
NO_COURIER = "() => { if (window.ServiceWorker) ServiceWorker.prototype.postMessage = () => {} }"
READ_DATABASE = """([game, name]) => new Promise((resolve) => {
  indexedDB.open("bgc saves").onsuccess = ({ target: { result: database } }) => {
    database.transaction("entries").objectStore("entries").get([game, name]).onsuccess = ({ target }) =>
      resolve(target.result?.bytes ? new TextDecoder().decode(target.result.bytes.subarray(0, 99)) : null);
    database.close();
  };
})"""
CATCH_DOWNLOAD = """() => {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => create((window.exported = blob));
  HTMLAnchorElement.prototype.click = () => {};
}"""
CHOOSE_FILE = """(text) => {
  const picker = document.getElementById("import");
  const files = [new File([text ?? window.exported], "mine.json")];
  Object.defineProperty(picker, "files", { value: files, configurable: true });
  picker.dispatchEvent(new Event("change"));
}"""
FILL_UP = """() => {
  for (let size = 1 << 22, count = 0; size; size >>= 1)
    try { for (;;) localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch {}
}"""


def until(question):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (answer := question()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return answer


class SeleniumWindow:
    """The few methods of Playwright's Page that `Tab` uses, for one of a driver's windows."""

    def __init__(self, first_tab):
        self._tab, self._driver = first_tab, first_tab._driver
        self._driver.switch_to.window(self._driver.window_handles[0])
        self._driver.switch_to.new_window("window")
        self._handle = self._driver.current_window_handle

    def _focused(self):
        self._driver.switch_to.window(self._handle)
        return self._tab

    def evaluate(self, code, argument=None):
        return self._focused().evaluate(code, argument)

    def evaluate_in_frame(self, code):
        self._focused()
        self._driver.switch_to.frame(0)
        return self._tab.evaluate(code)

    def goto(self, url):
        self._focused().goto(url)

    def reload(self):
        self._focused().reload()

    def is_closed(self):
        return self._handle not in self._driver.window_handles

    def close(self, **_options):
        self._focused()
        self._driver.close()


class Tab:
    def __init__(self, page, url):
        self.page, self.url, self.evaluate = page, url, page.evaluate

    def until(self, condition, argument=None):
        return until(lambda: self.evaluate(condition, argument))

    def evaluate_in_frame(self, code):
        if isinstance(self.page, SeleniumWindow):
            return self.page.evaluate_in_frame(code)
        return self.page.frames[1].evaluate(code)

    def go(self, path):
        self.page.goto(self.url + path)
        return self

    def click(self, selector):
        self.until("it => Boolean(document.querySelector(it)?.getClientRects().length)", selector)
        self.evaluate("it => document.querySelector(it).click()", selector)

    def text(self, selector):
        """Wait until the element is on show with some text, and give that."""
        shown = "it => [...document.querySelectorAll(it)].find((it) => it.getClientRects().length)?.innerText"
        return self.until(shown, selector)

    def close(self):
        self.page.close(run_before_unload=True)
        if not isinstance(self.page, SeleniumWindow) and not self.page.is_closed():
            self.page.wait_for_event("close")

    def wait_for(self, state):
        self.until(f"['{state}', 'error'].includes({STATE})")
        assert self.evaluate(STATE) == state, self.evaluate(
            "document.querySelector('#failure textarea').value"
        )
        return self

    def play(self, game="moon-miner"):
        return self.go(f"{game}/").wait_for("playing")

    def reload(self):
        self.page.reload()
        return self.wait_for("playing")

    def crash(self):
        """Load the page again, with no chance for the one before to store anything."""
        self.evaluate(NO_DATABASE)
        self.evaluate(NO_JOURNAL)
        self.evaluate(NO_COURIER)
        return self.reload()

    def click_to_load(self, selector, until_true="document.readyState === 'complete'"):
        """Click what leads to a new page, and wait for that."""
        self.until("it => Boolean(document.querySelector(it)?.getClientRects().length)", selector)
        self.evaluate(
            "it => { window.old = true; setTimeout(() => document.querySelector(it).click()) }", selector
        )

        def has_loaded():
            try:
                return self.evaluate(f"!window.old && {until_true}")
            except Exception:
                # Each driver has its own error for a page that went while it was being asked.
                return False

        until(has_loaded)
        return self

    def order(self, code):
        self.evaluate("code => { window.answer = undefined; window.order = code }", code)

    def run(self, code):
        """Run Python in the game's next frame, and give the value of its last line."""
        self.order(code)
        self.until(f"window.answer || {STATE} === 'error'")
        self.wait_for("playing")
        return json.loads(self.evaluate("answer"))

    def wait_until_stored(self, name, text, game="moon-miner"):
        until(lambda: self.evaluate(READ_DATABASE, [game, f"./{name}"]) == text)

    def _outcome_of(self, action):
        self.evaluate("() => { document.getElementById('outcome').textContent = '' }")
        action()
        return self.text("#outcome")

    def export(self, *, read=True):
        """On the records page, export a file. It stays in the page, for `import_file`."""
        self.evaluate(CATCH_DOWNLOAD)
        self._outcome_of(lambda: self.click("#export"))
        return self.evaluate("exported.text()") if read else None

    def import_file(self, text=None, keep=None):
        """On the records page, import a file. `keep` is "device" or "file", if it must ask."""

        def choose():
            self.evaluate(CHOOSE_FILE, text)
            if keep:
                self.click(f"#conflict [value={keep}]")

        return self._outcome_of(choose)

    def clear(self):
        self.click("#clear")
        return self._outcome_of(lambda: self.click("#really-clear"))
