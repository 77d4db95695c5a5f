"""The files that bring the book's widgets to life, and what each widget shows until then."""

import gzip
import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

import nimlib
from nimlib.study.cells import source
from nimlib.views.still import is_still
from tools.book.live.slices import needed

HERE, PACKAGE = Path(__file__).parent, Path(nimlib.__file__).parent
_NOT_FOR_BOARDS = "study", "teaching", "jupyter", "cli.py"
_PACKER = """
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const [pyodide, packer, folder] = process.argv.slice(1);
const python = await (await import(pathToFileURL(pyodide))).loadPyodide();
python.mountNodeFS("/build", folder);
python.runPython(`${readFileSync(packer)}\\nmain(Path("/build"))`);
"""


class Bundle(NamedTuple):
    script: str
    """The address of live.js in the static folder. It changes whenever a file beside it does."""
    size: int
    """The bytes of Python that a first tap fetches."""
    widgets: dict[str, dict[str, Any]]
    """For each `widget_name`, what live.js is given."""


def widget_name(page: str, cell: Any) -> str:
    return f"{page}#{cell['id']}"


def build(pages: Mapping[str, Any], static: Path, pyodide: Path) -> Bundle:
    """For these notebooks, by name, add a folder to `static`. `pyodide` is the npm package."""
    found = [widget for page, notebook in pages.items() for widget in _widgets(page, notebook)]
    openings, python = _pack({name: code for name, code, _ in found}, pyodide)
    for name, _, stored in found:
        opening = openings[name]
        if "error" in opening:
            raise ValueError(f"The widget of {name} fails in Pyodide. {opening['error']}")
        if opening.pop("text") != stored:
            raise ValueError(
                f"The widget of {name} starts differently in Pyodide from its stored picture. "
                "Give it a seed if it is random, and run python start.py refresh."
            )
    # Compressed here, since not every server does it; and not named .gz, which some would undo.
    large = {name: (pyodide / f"pyodide.asm.{name}").read_bytes() for name in ("mjs", "wasm")}
    large |= {"zip": python, "lock": (pyodide / "pyodide-lock.json").read_bytes()}
    files = {f"{name}.bin": gzip.compress(data, 6, mtime=0) for name, data in large.items()}
    size = sum(map(len, files.values()))
    scripts = HERE / "live.js", HERE / "worker.js", PACKAGE / "widgets" / "surface.js"
    files |= {path.name: path.read_bytes() for path in scripts}
    files["pyodide.js"] = (pyodide / "pyodide.mjs").read_bytes()  # every server knows this ending
    folder = static / f"live-{sha256(b''.join(files.values())).hexdigest()[:10]}"
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    widgets = {name: {"id": name, "code": code, **openings[name]} for name, code, _ in found}
    return Bundle(f"{folder.name}/live.js", size, widgets)


def _widgets(page: str, notebook: Any) -> Iterator[tuple[str, str, str]]:
    """Each widget's name, the code that makes it, and its stored picture in words."""
    above: list[str] = []
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        for output in filter(is_still, cell["outputs"]):
            words = "".join(output["data"]["text/plain"])
            yield widget_name(page, cell), needed(above, source(cell)), words
        above.append(source(cell))


def _pack(widgets: Mapping[str, str], pyodide: Path) -> tuple[dict[str, Any], bytes]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "widgets.json").write_text(json.dumps(widgets), encoding="utf-8")
        with ZipFile(folder / "ours.zip", "w") as ours:
            ours.writestr("host.py", (HERE / "host.py").read_bytes())
            for path in sorted([*PACKAGE.rglob("*.py"), PACKAGE / "__init__.pyi"]):
                if path.relative_to(PACKAGE).parts[0] not in _NOT_FOR_BOARDS:
                    ours.writestr(path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes())
        node = [shutil.which("node") or "node", "--input-type=module", "--eval", _PACKER]
        arguments = map(str, (pyodide / "pyodide.mjs", HERE / "pack.py", folder))
        done = subprocess.run([*node, *arguments], capture_output=True, encoding="utf-8")
        if done.returncode:
            raise ValueError(f"Pyodide could not pack the widgets:\n{done.stderr[-2000:]}")
        openings = json.loads((folder / "openings.json").read_bytes())
        return openings, (folder / "python.zip").read_bytes()
