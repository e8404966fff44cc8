"""WebKit, which is Safari's engine, and a phone that uses it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 30  # seconds
# The page may be drawn again between finding a button and tapping it.
REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)
FIND_ENABLED = """
const [selector, label] = arguments;
const words = (part) => (part.ariaLabel ?? part.innerText).trim();
const found = [...document.querySelectorAll(selector)].find((part) => words(part) === label);
return found?.closest("button:enabled") ?? null;
"""
FIND_BOX = """
const isNamed = (part) => (part?.ariaLabel ?? part?.innerText)?.trim() === arguments[0];
return [...document.querySelectorAll("input")].find((box) => [box, ...box.labels].some(isNamed));
"""


class WebKitPhone:
    """Like tests.phones.Phone, each step waits until it can be taken."""

    def __init__(self, driver, patience):
        self.driver = driver
        self._patience = patience

    def open(self, url):
        self.driver.get(url)

    def press(self, *labels):
        for label in labels:
            self._click("button", label)

    def fill(self, label, text):
        def is_filled(driver):
            box = driver.execute_script(FIND_BOX, label)
            if box:
                box.send_keys(Keys.END, Keys.BACKSPACE * len(box.get_property("value")), text)
            return bool(box)

        self._wait_until(is_filled, f"{label!r} cannot be filled in")

    def tap(self, player, keys):
        self._click(".seat bdi", player)
        self.press(*(key.replace("_", " ") for key in keys.split()))

    def enter(self, player, keys):
        self.tap(player, keys if keys == "Nothing" else f"{keys} Done")
        self.sees(player, within=".seat.in")

    def sees(self, words, within="body"):
        def is_shown(driver):
            parts = driver.find_elements(By.CSS_SELECTOR, within)
            return any(words in _text_of(part) for part in parts)

        self._wait_until(is_shown, f"{words!r} is not shown")

    def _click(self, selector, label):
        def is_clicked(driver):
            button = driver.execute_script(FIND_ENABLED, selector, label)
            if button:
                button.click()
            return bool(button)

        self._wait_until(is_clicked, f"{label!r} cannot be tapped")

    def _wait_until(self, condition, complaint):
        wait = WebDriverWait(self.driver, self._patience, 0.05, REDRAWN)
        try:
            wait.until(condition)
        except exceptions.TimeoutException:
            body = self.driver.find_element(By.TAG_NAME, "body")
            pytest.fail(f"{complaint}. The page says: {_text_of(body)}")


@contextmanager
def webkit_phone(folder, patience=PATIENCE):
    """A phone with nothing stored on it. Whatever the browser writes goes in the folder."""
    driver_path = shutil.which("WebKitWebDriver")
    browser_path = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver_path and browser_path and shutil.which("Xvfb")):
        assert not os.environ.get("SCOREKEEP_NEEDS_BROWSER"), "CI should have installed WebKit"
        pytest.skip("WebKit is missing. On Debian: sudo apt install webkit2gtk-driver xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser_path)
    options.add_argument("--automation")
    with _virtual_screen() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",  # or it would open on a Wayland desktop
            "XDG_CACHE_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "no_proxy": "*",
        }
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(390, 844)
            yield WebKitPhone(driver, patience)


@contextmanager
def _virtual_screen():
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


def _text_of(element):
    return " ".join(element.get_property("innerText").split())
