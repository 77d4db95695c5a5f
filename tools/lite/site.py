"""Running JupyterLite's builder over the lessons."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nimlib
from nimlib.course.manifest import BY_FILE, found_in, starting_point
from nimlib.study.lesson import Lesson
from tools.lite.runtime import HERE, add_python, fingerprint, run
from tools.places import for_place

_INSTALLED = Path(sys.prefix, "share", "jupyter", "labextensions")
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (
    _KERNEL,
    "@deathbeds/jupyterlab-deck",
    "@deathbeds/jupyterlab-fonts",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
_JUPYTER = Path(nimlib.__file__).parent / "jupyter"
_SCRIPTS = (
    *("storage", "workers", "printing", "bar", "copies", "merging", "saving", "backup"),
    *("python", "libraries", "editions", "reading", "phone", "start"),
)
"""The parts of course.js, in `page/`. They share one scope, and a cache cannot mix two editions."""
_KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def build(lessons: Path, folder: Path, pyodide: Path) -> None:
    """Replace `folder` with JupyterLite, unless the build fails. `pyodide` is the npm package."""
    notebooks = {entry.file: _for_browser(lessons / entry.file) for entry in found_in(lessons)}
    if not notebooks:
        raise ValueError(f"There are no lessons in {lessons}.")
    if not (pyodide / "pyodide-lock.json").is_file():
        raise ValueError(f"Pyodide is not in {pyodide}. Run: npm install")
    if not (find_spec("jupyterlite_core") and all((_INSTALLED / e).is_dir() for e in _EXTENSIONS)):
        raise ValueError("JupyterLite is not installed. Run: pip install -r requirements-dev.txt")
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        (source / "files").mkdir(parents=True)
        for name, data in notebooks.items():
            (source / "files" / name).write_bytes(data)
        _run_builder(source, site)
        wheels = _INSTALLED / _KERNEL / "static" / "pypi"
        _configure(site, notebooks, add_python(pyodide, wheels, notebooks, site / "pyodide"))
        _add_our_script(site)
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder, copy_function=shutil.copyfile)


def _for_browser(path: Path) -> bytes:
    """The lesson in its words for the browser, and with the browser's kernel."""
    try:
        notebook = for_place(json.loads(path.read_bytes()), "browser")
        notebook["metadata"]["kernelspec"] = _KERNELSPEC
        return Lesson(json.dumps(notebook).encode()).published().data
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path} cannot be used as a lesson: {error}") from None


def _run_builder(source: Path, site: Path) -> None:
    settings = {
        "output_dir": str(site),
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": [
            *(str(_INSTALLED / name) for name in _EXTENSIONS),
            str(_JUPYTER / "extension"),
        ],
        "disable_addons": [
            *("archive", "icons", "report", "serve"),
            *(f"jupyterlite-pyodide-kernel-{name}" for name in ("lock", "piplite", "pyodide")),
        ],
    }
    config = json.dumps({"LiteBuildConfig": settings})
    (source / "jupyter_lite_config.json").write_text(config, encoding="utf-8")
    run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=source)
    for leftover in [*site.rglob("*.map"), *site.rglob("build_log.json"), *site.glob("rspack.*")]:
        leftover.unlink()


def _configure(site: Path, notebooks: dict[str, bytes], python: dict[str, Any]) -> None:
    keys = json.loads((_JUPYTER / "slide-keys.json").read_bytes())
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    config["jupyter-config-data"] |= {
        "appName": "nim-course",
        "exposeAppInBrowser": True,
        "lessons": [Path(name).stem for name in notebooks],
        "firstLesson": starting_point([BY_FILE[name] for name in notebooks]).file,
        "editions": {name: Lesson(data).edition for name, data in notebooks.items()},
        "disabledExtensions": [
            # start.js opens the lesson. These would rewrite the address, and trap the Back button.
            "@jupyterlite/application-extension:opener",
            "@jupyterlite/application-extension:mode-support",
        ],
        # A remembered layout would start a Python for every lesson that was ever left open.
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "enableMemoryStorage": True,
        "settingsOverrides": keys | json.loads((HERE / "settings.json").read_bytes()),
        "litePluginSettings": {
            f"{_KERNEL}:kernel": {
                "pyodideUrl": "./pyodide/pyodide.mjs",
                "disablePyPIFallback": True,
                "loadPyodideOptions": python,
            }
        },
    }
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")


def _add_our_script(site: Path) -> None:
    """It must run after the page's settings are there, and before JupyterLite reads them."""
    parts = b"\n".join((HERE / "page" / f"{name}.js").read_bytes() for name in _SCRIPTS)
    files = {
        "course.js": b'(() => {\n"use strict";\n%s})();\n' % parts,
        "course.css": (HERE / "page" / "course.css").read_bytes(),
    }
    marks = {}
    for name, data in files.items():
        (site / name).write_bytes(data)
        marks[name] = f"../{name}?{fingerprint(data)}"
    page = site / "lab" / "index.html"
    before, settings_end, after = page.read_text(encoding="utf-8").partition("</script>")
    ours = f'<link rel="stylesheet" href="{marks["course.css"]}">'
    ours += f'<script src="{marks["course.js"]}"></script>'
    page.write_text(before + settings_end + ours + after, encoding="utf-8")
