"""The site as a visitor meets it, for the tests and the benchmark.

It is served under a sub-path with no special headers, as on GitHub Pages, to a Chromium that can
reach nothing else.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from tools.lab import FLAGS, NO_CHROMIUM, find_chromium

SUB_PATH = "/a-course/"
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "is_mobile": True,
    "has_touch": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
_SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
_NO_OUTSIDE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@dataclass
class Site:
    folder: Path
    url: str = ""
    sent: int = 0
    """The bytes of all the files that have been served. None is compressed on the way."""
    withheld: set[str] = field(default_factory=set)
    """A file whose address has one of these in it is refused."""
    is_down: bool = False
    """If so, each connection is dropped, which to a browser is like having no network."""


@contextmanager
def serve(folder: Path) -> Iterator[Site]:
    site = Site(folder)

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            with suppress(ConnectionError):  # a page may close in the middle of a file
                super().__init__(*arguments, directory=str(site.folder))

        def do_GET(self) -> None:
            if not site.is_down:
                super().do_GET()

        def translate_path(self, path: str) -> str:
            ours = path.startswith(SUB_PATH) and not any(part in path for part in site.withheld)
            return super().translate_path(path.removeprefix(SUB_PATH)) if ours else ""

        def copyfile(self, source: Any, outputfile: Any) -> None:
            data = source.read()
            site.sent += len(data)
            outputfile.write(data)

        def log_message(self, *_: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        try:
            yield site
        finally:
            server.shutdown()


@contextmanager
def launch() -> Iterator[Browser]:
    """Chromium, in which no outside name resolves."""
    if not (chromium := find_chromium()):
        raise FileNotFoundError(NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*FLAGS, _NO_OUTSIDE])


def newcomer(
    browser: Browser, phone: bool = False, saves_data: bool = False, **options: Any
) -> BrowserContext:
    """A visitor with nothing cached or stored. Use it in a `with`."""
    context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
    context.set_default_timeout(120_000)
    if saves_data:
        context.add_init_script(_SAVE_DATA)
    return context


@contextmanager
def visit(phone: bool = False, **options: Any) -> Iterator[BrowserContext]:
    with launch() as browser, newcomer(browser, phone, **options) as context:
        yield context
