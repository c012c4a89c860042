import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from bgc_build.runtime import prepare_runtime


@pytest.fixture(scope="session")
def runtime():
    return prepare_runtime()


@pytest.fixture(scope="module")
def runtime_browser():
    with sync_playwright() as playwright:
        program = os.environ.get("BGC_CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def tab(runtime_browser):
    page = runtime_browser.new_page()
    page.logged = []
    page.on("console", lambda message: page.logged.append(message.text))
    page.on("pageerror", lambda error: page.logged.append(str(error)))
    yield page
    page.close()
