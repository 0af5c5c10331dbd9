"""Headless Chromium, driven as a visitor would use it."""
import os
import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from programs import PATIENCE, wait_for

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--lang=en-GB"]
# Drawing a toolbar, and starting a renderer for each page, would cost more than the tests do.
THRIFT = ["--kiosk", "--disable-site-isolation-trials", "--disable-features=" + ",".join([
    "BackForwardCache", "ProactivelySwapBrowsingInstance", "RenderDocument",
    "SpareRendererForSitePerProcess", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"])]
DESKTOP, PHONE, SMALL_PHONE, SIDEWAYS = (1280, 800), (360, 740), (320, 568), (844, 390)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; ./run test installs it"
    return found


class Browser:
    def __init__(self, profile):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium-browser", "google-chrome")
        for flag in [*FLAGS, *THRIFT, f"--user-data-dir={profile}"]:
            options.add_argument(flag)
        if os.geteuid() == 0:  # Chromium will not start as root with its sandbox.
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)
        self.driver.set_page_load_timeout(PATIENCE)

    def open(self, url):
        """As from the address bar: if only the part after "#" differs, the page is not reloaded."""
        self.driver.get(url)
        return self

    def script(self, source, *arguments):
        """Runs the body of a function, and gives what it returns."""
        return self.driver.execute_script(source, *arguments)

    def text(self, css="body"):
        """What is shown, so in capitals where the style sheet says so."""
        return self.script("return document.querySelector(arguments[0])?.innerText ?? ''", css)

    def _wait_for(self, condition, what):
        """Asking a browser is dear, so it rests between tries."""
        return wait_for(lambda: condition() or time.sleep(0.08),
                        lambda: f"{what} in:\n{self.text()}")

    def wait_for_text(self, text, css="body"):
        self._wait_for(lambda: text in self.text(css), repr(text))
        return self

    def find_all(self, css):
        return self.driver.find_elements(By.CSS_SELECTOR, css)

    def find(self, css):
        """Waits for such an element."""
        return self._wait_for(lambda: self.find_all(css), css)[0]

    def follow(self, text):
        """Waits for the link with this text, and clicks it."""
        self._wait_for(lambda: self.script(
            "return [...document.links].find(link => link.innerText === arguments[0])", text),
            f"the link {text!r}").click()
        return self

    def click(self, text):
        """Waits for the button or the fold whose text starts with this, and clicks it."""
        self._wait_for(lambda: self.script(
            "return [...document.querySelectorAll('button, summary')]"
            ".find(button => button.innerText.startsWith(arguments[0]))", text),
            f"the button {text!r}").click()
        return self

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def focused(self):
        return self.driver.switch_to.active_element

    def resize(self, width, height, ratio=1):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": False})

    def overflow(self):
        """How far the page scrolls sideways."""
        return self.script("const page = document.documentElement;"
                           "return page.scrollWidth - page.clientWidth")

    def is_in_sight(self, css):
        return self.script("""
            const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight""", css)

    def prefer(self, scheme, motion="no-preference"):
        """The system's theme, "light" or "dark", and with motion="reduce" its wish for calm."""
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "prefers-reduced-motion", "value": motion}]})

    def screenshot(self, path):
        assert self.driver.save_screenshot(str(path))

    def errors(self):
        """The console's errors since the last call: failed requests and CSP violations too."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] == "SEVERE"]

    def leave(self):
        """Goes to a blank page, and forgets what the site stored."""
        self.script("try { localStorage.clear(); sessionStorage.clear() } catch {}")
        self.open("about:blank")


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """One for each worker, as starting it is the dearest part of a test."""
    started = Browser(tmp_path_factory.mktemp("chromium"))
    yield started
    started.driver.quit()


@pytest.fixture
def browser(chromium, cleanup):
    """Fails a test that leaves an error in the console unread. It asks for `cleanup` so as to
    leave the page before the servers stop."""
    chromium.resize(*DESKTOP)
    chromium.prefer("light")
    chromium.errors()
    yield chromium
    unread = chromium.errors()
    chromium.leave()
    assert not unread, unread
