"""Firefox and WebKit: the system's through Selenium, or else Playwright's own builds through it."""

import os
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.browser.harness import ARROWS, DESKTOP, PATIENCE_MS, RECORD_EVENTS, GamePage
from tests.runner import programs
from tests.runner.programs import program

WATCH = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
window.inputs = [];
for (const type of ["keydown", "keyup", "pointerup"])
  addEventListener(type, (event) => event.repeat || inputs.push(type), true);
"""
SELENIUM_KEYS = {
    "Space": Keys.SPACE,
    "End": Keys.END,
    **{name: getattr(Keys, direction.name) for direction, name in ARROWS.items()},
}


class SeleniumTab:
    """The few methods of Playwright's Page that `OtherPage` uses."""

    def __init__(self, driver):
        self._driver = driver
        self.keyboard = self
        self.goto, self.reload = driver.get, driver.refresh
        driver.set_window_size(*DESKTOP)

    def evaluate(self, code, argument=None):
        call = f"const it = ({code}); return typeof it === 'function' ? it(arguments[0]) : it"
        return self._driver.execute_script(call, argument)

    def click(self, selector):
        self._driver.find_element(By.CSS_SELECTOR, selector).click()

    def down(self, key):
        ActionChains(self._driver).key_down(SELENIUM_KEYS.get(key, key)).perform()

    def up(self, key):
        ActionChains(self._driver).key_up(SELENIUM_KEYS.get(key, key)).perform()


@contextmanager
def _system_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("-headless")
    # Most pages here close before optimising their WebAssembly could pay.
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield SeleniumTab(driver)


@contextmanager
def virtual_screen():
    """Gives the environment for a program that needs a screen."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        finally:
            screen.terminate()


@contextmanager
def _system_webkit():
    """WebKitGTK has no headless mode."""
    with virtual_screen() as env:
        # With no GPU, compositing takes a whole core. So does optimising WebAssembly.
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "JSC_useOMGJIT": "false"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield SeleniumTab(driver)


@contextmanager
def _playwrights_own(engine, playwright):
    if not programs.playwright_build(engine):
        programs.do_without_browser(programs.missing_browser(engine))
    try:
        browser = playwright[engine].launch()
    except PlaywrightError as error:
        # On Linux, it needs system libraries that only root can install.
        programs.do_without_browser(f"{programs.BROWSERS[engine]} could not run: {error.message}")
    with browser:
        yield browser.new_page(viewport={"width": DESKTOP[0], "height": DESKTOP[1]})


def new_tab(engine, playwright):
    """A context manager that gives a tab in a newly started browser."""
    if programs.has_system_browser(engine):
        return {"firefox": _system_firefox, "webkit": _system_webkit}[engine]()
    return _playwrights_own(engine, playwright)


class OtherPage(GamePage):
    """As much of `GamePage` as `drive` needs, in a tab of either kind."""

    def __init__(self, tab, url):
        super().__init__(tab)
        self.evaluate = tab.evaluate
        tab.goto(url)
        self.evaluate(f"() => {{ {RECORD_EVENTS} {WATCH} }}")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := self.evaluate(condition)):
            assert time.monotonic() < deadline, f"It never came true that {condition}"
            time.sleep(0.01)
        return value

    def wait_for(self, state):
        self.until(f"['{state}', 'error'].includes(document.documentElement.dataset.state)")
        assert self.evaluate("document.querySelector('#failure textarea').value") == ""
        return self

    def _deliver(self, action, target):
        """WebKit's driver can answer before the page has the event, and the clock must wait for that."""
        before = self.evaluate("inputs.length")
        action(target)
        self.until(f"inputs.length > {before}")

    def click(self, selector):
        self._deliver(self.page.click, selector)

    def press(self, key):
        self._deliver(self.page.keyboard.down, key)
        self._deliver(self.page.keyboard.up, key)

    def hold(self, direction):
        if direction != self._held:
            if self._held:
                self._deliver(self.page.keyboard.up, ARROWS[self._held])
            if direction:
                self._deliver(self.page.keyboard.down, ARROWS[direction])
            self._held = direction

    def start(self):
        self.click('button[name="Start Game"]')
        return self.wait_for("playing")

    def pick(self, number):
        self.click(f'[data-hole="{number}"]')

    def fire(self):
        self.press("Space")
