import pytest

from bgc_build.runtime import prepare_runtime


@pytest.fixture(scope="session")
def runtime():
    return prepare_runtime()


@pytest.fixture
def tab(chromium):
    page = chromium.new_page()
    page.logged = []
    page.on("console", lambda message: page.logged.append(message.text))
    page.on("pageerror", lambda error: page.logged.append(str(error)))
    yield page
    page.close()
