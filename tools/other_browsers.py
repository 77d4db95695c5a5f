"""WebKit and Firefox as a visitor uses them, for the tests. Neither can reach the outside.

Playwright needs its own builds of these two, so Selenium drives the ones that Debian packages.
"""

import os
import shutil
import socket
import subprocess
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

_PROGRAMS = {
    "webkit": ("MiniBrowser", "WebKitWebDriver", "Xvfb"),
    "firefox": ("firefox", "geckodriver"),
}
# WebKit's window can't be narrower than its toolbar, which is otherwise wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"
_PATIENCE = 120  # seconds
_FIND = """const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)]
        .find((match) => match.checkVisibility() && match.textContent.includes(text));"""
_CENTRE = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"


def missing_programs(name: str) -> list[str]:
    """What has to be installed before a browser can be launched."""
    return [program for program in _PROGRAMS[name] if not _find(program)]


@dataclass
class Tab:
    """A browser's one tab. Its methods wait for what a CSS selector asks for."""

    driver: WebDriver

    def wait_until(self, condition: Callable[[], Any], description: str) -> Any:
        passing = ElementClickInterceptedException, StaleElementReferenceException
        waiting = WebDriverWait(self.driver, _PATIENCE, 0.05, passing)
        return waiting.until(lambda _: condition(), f"We waited in vain for {description}.")

    def find(self, selector: str, text: str = "") -> WebElement:
        """The first match that is on show, and has this text in it."""
        found: WebElement = self.wait_until(
            lambda: self.driver.execute_script(_FIND, selector, text), f"{selector} {text}".strip()
        )
        return found

    def click(self, selector: str, text: str = "") -> None:
        def attempt() -> bool:
            target = self.find(selector, text)
            # A driver would scroll it only to the edge, where a bar of the page may cover it.
            self.driver.execute_script(_CENTRE, target)
            ActionChains(self.driver, duration=0).click(target).perform()
            return True

        self.wait_until(attempt, f"a chance to click {selector}")

    def type_over_line(self, text: str) -> None:
        """Select the line that the caret is in, and type. Each new line is a press of Enter."""
        keyboard = ActionChains(self.driver).send_keys(Keys.END)
        keyboard.key_down(Keys.SHIFT).send_keys(Keys.HOME).key_up(Keys.SHIFT)
        keyboard.send_keys(text.replace("\n", Keys.ENTER)).perform()


@contextmanager
def launch(name: str, width: int, height: int) -> Iterator[Tab]:
    """Open "webkit" or "firefox", with nothing cached or stored, and with pages of this size."""
    start = {"webkit": _webkit, "firefox": _firefox}[name]
    with _dead_end() as proxy, start(proxy, width, height) as driver:
        yield Tab(driver)


def _find(program: str) -> str | None:
    folders = [
        *os.get_exec_path(),
        sysconfig.get_path("scripts"),  # where .ci/run puts geckodriver
        *glob("/usr/lib/*/webkit2gtk-4.1"),  # where Debian and Ubuntu put MiniBrowser
    ]
    return shutil.which(program, path=os.pathsep.join(folders))


@contextmanager
def _dead_end() -> Iterator[Proxy]:
    """A proxy for every host but the site's. Nothing listens there, so each request fails."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def _firefox(proxy: Proxy, width: int, height: int) -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.proxy = proxy
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.enable_bidi = True  # which can make a page narrower than a window may be
    with webdriver.Firefox(options, webdriver.FirefoxService(_find("geckodriver"))) as driver:
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(driver.current_window_handle, size)
        yield driver


@contextmanager
def _webkit(proxy: Proxy, width: int, height: int) -> Iterator[WebDriver]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _find("MiniBrowser") or ""
    options.add_argument("--automation")
    options.proxy = proxy
    with _virtual_screen() as display, TemporaryDirectory() as settings:
        style = Path(settings, "gtk-3.0", "gtk.css")
        style.parent.mkdir()
        style.write_text(_NARROW_TOOLBAR)
        changes = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "XDG_CONFIG_HOME": settings,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # a graphics card would only be emulated
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            "JSC_useOMGJIT": "0",  # no page stays long enough to repay optimising Python's code
        }
        service = webdriver.WebKitGTKService(_find("WebKitWebDriver"), env=os.environ | changes)
        service.start()
        # Selenium's own class for WebKit has no time limit, and would wait for ever after a crash.
        config = ClientConfig(service.service_url, timeout=_PATIENCE)
        try:
            with WebDriver(service.service_url, options=options, client_config=config) as driver:
                toolbar = driver.execute_script("return outerHeight - innerHeight")
                driver.set_window_size(width, height + toolbar)
                yield driver
        finally:
            service.stop()


@contextmanager
def _virtual_screen() -> Iterator[str]:
    """WebKitGTK has no headless mode. This gives the name of a display that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or it restarts between two clients, and may turn the browser away
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
