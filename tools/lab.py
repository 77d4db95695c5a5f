"""Real JupyterLab in real Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import psutil
from playwright.sync_api import Locator, Page, sync_playwright

import nimlib

NO_CHROMIUM = "Chromium was not found: put it on the PATH, or its path in the variable CHROMIUM"
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_SHELL = "chromium-headless-shell"  # the same engine, without a window's toolbars and services
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# A test's page is too short-lived to repay optimising its scripts, or collecting garbage often.
_LEAN_FLAGS = [
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --no-flush-bytecode"
    " --min-semi-space-size=64 --initial-old-space-size=512",
    "--disable-gpu",  # which would only be emulated
]
_LEAN_PAGE = {
    "buildCheck": False,  # it starts Node
    "disabledExtensions": {
        "@jupyterlab/debugger-extension": True,
        "@jupyterlab/extensionmanager-extension": True,
        "@jupyterlab/lsp-extension": True,
        # These two have the server load every exporter of nbconvert.
        "@jupyterlab/notebook-extension:export": True,
        "@jupyterlab/notebook-extension:update-raw-mimetype": True,
    },
}
_PATIENCE = 60  # seconds
_NOTEBOOK = "jupyterapp.shell.currentWidget"
_KERNEL = f"{_NOTEBOOK}.sessionContext.session.kernel"
_FORMAT: Any = nbformat  # its functions have no annotations


def find_chromium(lean: bool = True) -> str | None:
    """With `lean`, its headless shell is preferred, which costs less to start."""
    usual = (_SHELL, *_NAMES) if lean else (*_NAMES, _SHELL)
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else usual
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Lab:
    """One page of JupyterLab, with one notebook open at a time. Names are relative to `folder`."""

    page: Page
    folder: Path
    server: psutil.Process

    def write(self, name: str, *sources: str) -> Path:
        """Make a notebook with a code cell for each source."""
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [_FORMAT.v4.new_code_cell(source) for source in sources]
        notebook = _FORMAT.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        _FORMAT.write(notebook, self.folder / name)
        return self.folder / name

    def add(self, notebook: Path) -> str:
        """Copy a notebook into the folder, and return its name there."""
        return Path(shutil.copy(notebook, self.folder)).name

    def open(self, name: str) -> None:
        """Close what is open, open this notebook, and wait until its new kernel answers."""
        self.close()
        self.command("docmanager:open", path=name)
        self.wait_for(name)

    def wait_for(self, name: str) -> None:
        """Wait until this notebook is in front, and its kernel answers."""
        self.page.wait_for_function(
            f"name => {_NOTEBOOK}?.context?.path === name"
            f" && {_NOTEBOOK}.sessionContext.session?.kernel?.connectionStatus === 'connected'",
            arg=name,
            polling=50,  # milliseconds; the default has the page draw every frame
        )
        self.wait_until_idle()

    def close(self) -> None:
        """Close every document without saving it, and stop every kernel."""
        self.page.evaluate(
            """async () => {
                for (const widget of [...jupyterapp.shell.widgets("main")]) {
                    if (!widget.context) continue;
                    await widget.sessionContext?.shutdown();
                    widget.dispose();
                }
            }"""
        )

    def command(self, name: str, /, **arguments: Any) -> None:
        """Run a command such as "notebook:run-all-cells", and wait for it to end."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def run_all(self) -> None:
        """Run every cell and wait for the last. A cell that raises is a RuntimeError here."""
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        errors = self.page.evaluate(
            f"""{_NOTEBOOK}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error")
                .map(error => error.ename + ": " + error.evalue)"""
        )
        if errors:
            raise RuntimeError(f"A cell failed with {errors[0]}")

    def find(self, text: str) -> int:
        """The index of the first code cell that holds this text."""
        cells = self.page.evaluate(f"{_NOTEBOOK}.model.toJSON().cells")
        return [c["cell_type"] == "code" and text in c["source"] for c in cells].index(True)

    def select(self, index: int, source: str | None = None) -> None:
        """Select a cell, and put `source` in it if that is given."""
        self.page.evaluate(
            f"""([index, source]) => {{
                {_NOTEBOOK}.content.activeCellIndex = index;
                if (source !== null) {_NOTEBOOK}.model.cells.get(index).sharedModel.source = source;
            }}""",
            [index, source],
        )

    def run(self, index: int, source: str | None = None) -> Locator:
        """Select a cell as `select` does, run it, and return its outputs."""
        self.select(index, source)
        self.command("notebook:run-cell")
        self.wait_until_idle()
        return self.output(index)

    def wait_until_idle(self) -> None:
        """The kernel answers in order, so after this reply it has dealt with all sent before."""
        self.page.evaluate(
            f"async () => {{ await {_KERNEL}.requestExecute({{code: '', silent: true}}).done; }}"
        )

    def output(self, index: int) -> Locator:
        """The outputs of a cell, counted from 0, scrolled into view."""
        self.page.evaluate(f"index => {_NOTEBOOK}.content.scrollToItem(index, 'start')", index)
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{index}'] .jp-OutputArea")

    def widget(self, index: int) -> Locator:
        """The live widget of a cell, without the still picture that it hides."""
        return self.output(index).locator(".nim-widget")

    def theme(self, name: str) -> None:
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def kernel_megabytes(self) -> float:
        """The resident memory of the open notebook's kernel."""
        kernel = self.page.evaluate(f"{_KERNEL}.id")
        children = self.server.children(recursive=True)
        return max(p.memory_info().rss for p in children if kernel in " ".join(p.cmdline())) / 1e6


@contextmanager
def start_lab(
    folder: Path,
    width: int = 1280,
    height: int = 720,
    launcher: Sequence[str | Path] = (),
    home: Path | None = None,
    lean: bool = False,
) -> Iterator[Lab]:
    """JupyterLab on `folder`, with none of the user's settings and no notebook trusted.

    `launcher` is a command to start in place of plain JupyterLab. Starts that are given the same
    `home` share their settings and their trust, as a person's do from one day to the next.
    `lean` leaves out the parts of JupyterLab and Chromium that a notebook does not use: it is for
    tests, and not for timing.
    """
    chromium, firefox = find_chromium(lean), os.environ.get("FIREFOX")
    if not (chromium or firefox):
        raise FileNotFoundError(NO_CHROMIUM)
    plain = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    with _server(launcher or plain, home, lean) as (server, url), sync_playwright() as playwright:
        if firefox:
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            flags = FLAGS + _LEAN_FLAGS if lean else FLAGS
            browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(_PATIENCE * 1000)
        page.goto(url)
        page.wait_for_function("window.jupyterapp", polling=50)
        page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft(); }")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        yield Lab(page, folder, server)


@contextmanager
def _server(
    launcher: Sequence[str | Path], home: Path | None, lean: bool
) -> Iterator[tuple[psutil.Process, str]]:
    token = secrets.token_hex()
    command = [
        *map(str, launcher),
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        "--LabApp.expose_app_in_browser=True",
        "--LanguageServerManager.autodetect=False",  # the search takes seconds where there is Node
    ]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, log = home or Path(scratch), Path(scratch, "log")
        (page := Path(scratch, "labconfig", "page_config.json")).parent.mkdir()
        page.write_text(json.dumps(_LEAN_PAGE if lean else {}), encoding="utf-8")
        settings = [str(Path(nimlib.__file__).parent / "jupyter"), scratch]  # no news prompt
        environment = {
            **os.environ,
            **{f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA")},
            "JUPYTER_RUNTIME_DIR": scratch,
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_CONFIG_PATH": os.pathsep.join(settings),
            "JUPYTER_TOKEN": token,
        }
        with log.open("wb") as file:
            server = psutil.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
        try:
            yield server, f"http://127.0.0.1:{_port(server, Path(scratch), log)}/?token={token}"
        finally:
            _stop(server)


def _port(server: psutil.Popen, runtime: Path, log: Path) -> int:
    """The port that the system chose, once the server says that it is running."""
    deadline = time.monotonic() + _PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
            with suppress(ValueError):  # half written
                return int(json.loads(file.read_bytes())["port"])
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")


def _stop(server: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        family = [server, *server.children(recursive=True)]
        server.terminate()
        for process in psutil.wait_procs(family, timeout=10)[1]:
            process.kill()
