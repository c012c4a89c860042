"""SDL hears copies of the page's key events, and browsers differ in what they let a page copy."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.browser import other_browsers
from tests.browser.other_browsers import SeleniumPage


@pytest.mark.parametrize("browser", ["firefox", "webkit"])
def test_a_plain_game_takes_keys_and_clicks_and_ends(server, browser):
    with getattr(other_browsers, browser)() as driver:
        game = SeleniumPage(driver, f"{server.url}etoile-run/").wait_for("playing")
        ActionChains(driver).click(driver.find_element(By.ID, "canvas")).key_down(Keys.RIGHT).perform()
        game.until("JSON.parse(seen).x > 3")
        ActionChains(driver).key_up(Keys.RIGHT).send_keys("aq").perform()
        game.wait_for("over")
        click, key = json.loads(game.evaluate("seen"))["events"][:2]
        assert (click, key) == (pytest.approx([320, 180], abs=2), ["right", ""])
        assert game.evaluate("[farewell, errors]") == [2, []]
