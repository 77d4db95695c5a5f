"""Runs in Pyodide, at build time: draws each widget's opening, and packs the Python that it needs.

Compiling source is most of what a first tap would wait for, and only this Python can do it ahead.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552
_NEVER = ("_pyrepl/", "email/", "http/", "multiprocessing/", "unittest/", "xml/", "xmlrpc/")
"""Large parts of the standard library that no game needs."""


def _add(archive: ZipFile, name: str, data: bytes, compiled: bool) -> None:
    if compiled and name.endswith(".py"):
        name, data = f"{name}c", _UNCHECKED + marshal.dumps(compile(data, name, "exec"))
    archive.writestr(ZipInfo(name), data)


def _opening(host: Any, code: str) -> dict[str, Any]:
    try:
        wide, narrow = host.start(code, False), host.start(code, True)
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}
    rest = wide.state.still()
    return {
        "text": wide.figure.text,
        "wide": host.view(wide),
        "narrow": host.view(narrow),
        "rest": rest._repr_html_() if rest else "",
    }


def main(folder: Path) -> None:
    """From ours.zip and widgets.json, make openings.json and python.zip."""
    with ZipFile(folder / "ours.zip") as ours, ZipFile(folder / "python.zip", "w") as packed:
        for name in ours.namelist():
            _add(packed, name, ours.read(name), compiled=True)
    sys.path.insert(0, str(folder / "python.zip"))
    host = import_module("host")
    widgets = json.loads((folder / "widgets.json").read_bytes())
    openings = {name: _opening(host, code) for name, code in widgets.items()}
    (folder / "openings.json").write_text(json.dumps(openings))

    library = next(path for path in sys.path if path.startswith("/lib") and path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(library) as standard, ZipFile(folder / "python.zip", "a") as packed:
        for name in standard.namelist():
            imported = f"{library}/{name}" in used
            if imported or not name.startswith(_NEVER):
                _add(packed, name, standard.read(name), compiled=imported)
