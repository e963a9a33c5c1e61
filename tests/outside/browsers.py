"""Firefox and WebKitGTK in a phone-sized window, behind the few commands that the tests need.

Debian has no geckodriver, so Firefox is driven through Marionette, and only WebKitGTK through Selenium.
"""

import json
import os
import shutil
import subprocess
import warnings
from contextlib import ExitStack, contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.api import eventually

WIDTH, HEIGHT = 390, 664  # what Safari's bars leave of an iPhone's screen

FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "ui.prefersReducedMotion": 0,
    "ui.useOverlayScrollbars": 1,
    # Marionette turns off most background traffic. With no names to look up, the rest goes nowhere.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
}
# Each browser's toolbar would keep its window wider than a phone.
FIREFOX_STYLE = ":root { min-width: 0 !important; } #navigator-toolbox { display: none !important; }"
GTK_STYLE = "button, entry, toolbar { min-width: 0; margin: 0; padding: 0; border: 0; }"


class Browser:
    """One window. A subclass gives `open`, `click_at`, `screenshot`, `_execute` and `_window`."""

    def __init__(self, driver):
        self.driver = driver

    def fit_phone(self):
        """Sizes the window so that the page itself has a phone's size."""

        def fits():
            width, height = self.run("() => [innerWidth, innerHeight]")
            window = self._window()
            border, bars = window["width"] - width, window["height"] - height
            self.driver.set_window_rect(width=WIDTH + border, height=HEIGHT + bars)
            return (width, height) == (WIDTH, HEIGHT)

        eventually(fits, 20)

    def run(self, function, *arguments):
        """Calls a JavaScript function in the page, and returns what it resolves to."""
        return self._execute(f"return ({function})(...arguments)", list(arguments))


class Firefox(Browser):
    def open(self, url):
        self.driver.navigate(url)

    def click_at(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y, duration=0).pointer_down().pointer_up().perform()

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)

    def _execute(self, script, arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def _window(self):
        return self.driver.window_rect


class WebKit(Browser):
    def open(self, url):
        self.driver.get(url)

    def click_at(self, x, y):
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(x, y).pointer_down().pointer_up()
        mouse.perform()

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def _execute(self, script, arguments):
        return self.driver.execute_script(script, *arguments)

    def _window(self):
        return self.driver.get_window_rect()


@contextmanager
def firefox(folder):
    """Runs a headless Firefox that keeps all its files in `folder`."""
    (folder / "chrome").mkdir()
    (folder / "chrome/userChrome.css").write_text(FIREFOX_STYLE)
    preferences = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(preferences))
    program = shutil.which("firefox-esr") or "firefox"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder, "about:blank"]
    environment = at_home(folder) | {"MOZ_CRASHREPORTER_DISABLE": "1"}
    output, port = folder / "output", folder / "MarionetteActivePort"
    with output.open("w") as log, running(command, env=environment, stdout=log, stderr=log):
        driver = Marionette(port=int(eventually(lambda: port.exists() and port.read_text(), 60)))
        driver.start_session()
        try:
            yield Firefox(driver)
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder):
    """Runs WebKitGTK's own browser on a screen that nobody sees. It keeps all its files in `folder`."""
    (folder / ".config/gtk-3.0").mkdir(parents=True)
    (folder / ".config/gtk-3.0/gtk.css").write_text(GTK_STYLE)
    # Selenium has no cause to run its manager when it is given a driver. If it ever does, that stays off the network.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = minibrowser()
    options.add_argument("--automation")
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp"]
    output = folder / "output"
    with ExitStack() as stack:
        display = stack.enter_context(running(screen, stdout=subprocess.PIPE, text=True)).stdout.readline().strip()
        environment = at_home(folder) | {"DISPLAY": f":{display}", "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment, log_output=str(output))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "setting remote_server_addr")  # Selenium warns of its own call
            driver = stack.enter_context(webdriver.WebKitGTK(options, service))
        yield WebKit(driver)


def minibrowser():
    """Returns the path of WebKitGTK's browser, which no distribution puts on the PATH."""
    found = [path for lib in ("lib*", "lib/*") for path in Path("/usr").glob(f"{lib}/webkit*gtk-*/MiniBrowser")]
    assert found, "WebKitGTK's MiniBrowser is not installed"
    return str(min(found))


def at_home(folder):
    """Returns an environment in which a program finds none of the developer's settings, and leaves none."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(folder)}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
