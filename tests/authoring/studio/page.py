"""The studio, as an author works it."""

import io
import zipfile

from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS

expect.set_options(timeout=PATIENCE_MS)
GAME_FRAME = "#frames iframe:not([inert])"


class Studio:
    def __init__(self, page, url):
        self.page = page
        self.code = page.get_by_role("textbox", name="Code")
        self.console, self.news = page.get_by_role("log"), page.locator("#news")
        self.game = page.frame_locator(GAME_FRAME)
        page.goto(url)
        self.wait()

    def wait(self):
        self.page.wait_for_selector("html[data-state=ready]", state="attached")

    def reload(self):
        self.page.reload()
        self.wait()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, text):
        """Replaces the file's text, as by pasting."""
        self.code.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def saved(self):
        expect(self.page.locator("#saved")).to_have_text("Saved")

    def run(self):
        self.press("Run")
        expect(self.page.locator("#progress")).not_to_have_text("Starting ...")
        assert self.page.locator("#progress").inner_text() == "Playing", self.console.inner_text()

    def add(self, files):
        given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        self.page.locator("#add-files").set_input_files(given)

    def files(self):
        return self.page.locator("#files button")

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return zipfile.ZipFile(download.value.path())

    def link(self):
        self.press("Share")
        field = self.page.get_by_role("textbox", name="Link to this project")
        expect(field).to_be_visible()
        return field.input_value()


def middle_colour(locator):
    picture = Image.open(io.BytesIO(locator.screenshot())).convert("RGB")
    return picture.getpixel((picture.width // 2, picture.height * 3 // 4))


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()
