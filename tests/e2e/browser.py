"""Headless Chromium, driven as a visitor would use it."""
import os
import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as GeckoService
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions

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

    def drag(self, css, *moves):
        """Touches the middle of an element, moves by each (x, y) in turn, and lets go."""
        x, y = self.script("""
            const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2]""", css)
        points = [(int(x), int(y))]
        for dx, dy in moves:
            points.append((points[-1][0] + dx, points[-1][1] + dy))
        self._touch(points)

    def _touch(self, points):
        for index, (x, y) in enumerate(points):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]})
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                    {"type": "touchEnd", "touchPoints": []})

    def use_touch(self, enabled=True):
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": enabled})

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


class OtherBrowser(Browser):
    """Firefox or WebKit, through plain WebDriver. WebKit needs a display, such as xvfb-run's."""

    def __init__(self, name):
        if name == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = program("firefox-esr", "firefox")
            options.add_argument("--headless")
            options.set_preference("ui.allPointerCapabilities", 1)  # A coarse pointer.
            service = GeckoService(program("geckodriver"), log_path=os.devnull)
            self.driver = webdriver.Firefox(service=service, options=options)
        else:
            self.driver = webdriver.WebKitGTK(program("WebKitWebDriver"), options=WebKitOptions())
        self._pointer = "touch" if name == "firefox" else "mouse"

    def _touch(self, points):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.driver.execute("actions", {"actions": [{
            "type": "pointer", "id": "finger", "parameters": {"pointerType": self._pointer},
            "actions": [first, down, *rest, up]}]})

    def use_touch(self, enabled=True):
        """WebDriver has no switch for this."""

    def resize(self, width, height):
        self.driver.set_window_size(width, height)


@pytest.fixture
def any_browser(request, cleanup):
    """Chromium, unless --browser names another."""
    name = request.config.getoption("--browser")
    if name == "chromium":
        return request.getfixturevalue("browser")
    other = OtherBrowser(name)
    cleanup.callback(other.driver.quit)
    return other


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
    chromium.use_touch(False)
    chromium.errors()
    yield chromium
    unread = chromium.errors()
    chromium.leave()
    assert not unread, unread
