"""Firefox and WebKit, driven by Selenium. `tests/engines/run` gives them their own network."""

import os
import shutil
import socket

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support.tools import require

collect_ignore_glob = [] if os.environ.get("BOOK_ENGINES") else ["*"]


# Selenium is given each program's path, or it would try to download one.
def firefox():
    program = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    require(program, "geckodriver", source="Firefox and geckodriver: see docs/site.md")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which(program)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    require("WebKitWebDriver", source="webkit2gtk-driver")
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Reader:
    """A browser at the built site."""

    def __init__(self, driver, root):
        self.driver, self.root = driver, root

    def open(self, address):
        self.driver.get(self.root + address)

    def until(self, condition, seconds=20):
        """Wait for `condition()` to give something true, and return that."""
        wait = WebDriverWait(self.driver, seconds, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def find(self, selector):
        """Wait for an element, and bring it to the middle of the window."""
        element = self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")


@pytest.fixture(scope="session", params=[firefox, webkit], ids=["firefox", "webkit"])
def reader(request, site, serve):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.fail("This network has more than loopback. Run: tests/engines/run", pytrace=False)
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Reader(driver, serve(site))
