"""The Python that the kernel runs: Pyodide's core, and a lock file that lists our own wheels."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import nimlib

HERE = Path(__file__).parent
DOWNLOADS = HERE.parents[1] / "_build" / "downloads"
DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
ON_DEMAND = ("matplotlib", "numpy", "pandas")
"""Left in Pyodide's distribution, with whatever only they need."""

_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_FROM_LOCK = ("ipython", "jedi", "micropip", "typing-extensions")
_STARTUP = "nimlib/jupyter/startup.py"
_UNUSED = re.compile(
    r"[^/]+\.data/|anywidget/(lab|nb)extension/|.*/tests/"
    r"|jedi/third_party/(django-stubs|typeshed/(third_party|stdlib/2))/"
)
"""Over a thousand files, each of which would be unpacked whenever a kernel starts."""

Files = dict[str, bytes]


def add_python(
    pyodide: Path, kernel: Path, lessons: Mapping[str, bytes], folder: Path
) -> dict[str, Any]:
    """Fill `folder`, and return the options for `loadPyodide`. `kernel` has the kernel's wheels."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    release = json.loads((pyodide / "package.json").read_bytes())["version"]
    python = lock["info"]["python"].rpartition(".")[0]
    known = lock["packages"]
    pins = {name: known[name]["version"] for name in _with_needs(_FROM_LOCK, known)}
    pins |= {"comm": "0.2.3", "psygnal": "0.17.0"}
    pins |= {name: version(name) for name in ("anywidget", "ipywidgets")}  # as their front ends
    paths = _download(pins, python)
    for name in ("ipykernel", "piplite", "pyodide_kernel"):
        paths.append(next(kernel.glob(f"{name}-*.whl")))
    wheels = {path.name: _read(path) for path in paths}
    wheels[f"nim_course-{nimlib.__version__}-py3-none-any.whl"] = _course(lessons)

    folder.mkdir(parents=True)
    for name in _CORE:
        shutil.copyfile(pyodide / name, folder / name)
    _compile(pyodide, wheels, folder / "python_stdlib.zip", python)
    served = dict(_publish(name, files, folder) for name, files in wheels.items())
    address = DISTRIBUTION.format(version=release)
    lock["packages"] = {
        name: known[name] | {"file_name": address + known[name]["file_name"]}
        for name in _with_needs(ON_DEMAND, known)
    } | served
    text = json.dumps(lock, sort_keys=True).encode()
    (folder / "pyodide-lock.json").write_bytes(text)
    return {
        "lockFileURL": f"{folder.name}/pyodide-lock.json?{fingerprint(text)}",
        "packages": sorted(served),  # so the kernel has nothing left to look for
        "env": {"PYTHONSTARTUP": f"/lib/python{python}/site-packages/{_STARTUP}"},
    }


def fingerprint(data: bytes) -> str:
    """Put in an address, it keeps a browser from using what it cached of an earlier build."""
    return sha256(data).hexdigest()[:12]


def run(what: str, *command: str | Path, cwd: Path | None = None) -> None:
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, check=False)
    except OSError as error:
        raise ValueError(f"Could not {what}: {command[0]} did not start ({error}).") from None
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").strip().splitlines()
        raise ValueError("\n".join([f"Could not {what}:", *(line[:300] for line in said[-12:])]))


def _name(text: str) -> str:
    return text.lower().replace("_", "-")


def _with_needs(names: Iterable[str], known: Mapping[str, Any]) -> set[str]:
    found = set(map(_name, names))
    return found.union(*(_with_needs(known[name]["depends"], known) for name in found))


def _download(pins: Mapping[str, str], python: str) -> list[Path]:
    def cached(name: str) -> list[Path]:
        return list(DOWNLOADS.glob(f"{name.replace('-', '_')}-{pins[name]}-*-none-any.whl"))

    if missing := [f"{name}=={pins[name]}" for name in sorted(pins) if not cached(name)]:
        pure = ("--no-deps", "--only-binary=:all:", "--platform=any", f"--python-version={python}")
        pip = (sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check")
        run("download the kernel's packages", *pip, *pure, f"--dest={DOWNLOADS}", *missing)
    return [cached(name)[0] for name in sorted(pins)]


def _read(path: Path) -> Files:
    try:
        with ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not _UNUSED.match(name)]
            return {name: archive.read(name) for name in names if not name.endswith("/")}
    except BadZipFile:
        raise ValueError(f"{path} is damaged. Delete it, and build again.") from None


def _write(path: Path, files: Files) -> None:
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)


def _course(lessons: Mapping[str, bytes]) -> Files:
    """Our wheel. It has the browser's lessons, and none of a local install's requirements."""
    package, release = Path(nimlib.__file__).parent, nimlib.__version__
    info = f"nim_course-{release}.dist-info"
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in package.rglob("*")
        if path.suffix in (".py", ".pyi", ".js", ".css", ".json")
    }
    texts = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: nim-course\nVersion: {release}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    files |= {name: text.encode() for name, text in texts.items()}
    return files | {f"nimlib/lessons/{name}": _unrun(data) for name, data in lessons.items()}


def _unrun(lesson: bytes) -> bytes:
    notebook = json.loads(lesson)
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return json.dumps(notebook).encode()


def _compile(pyodide: Path, wheels: Mapping[str, Files], stdlib: Path, python: str) -> None:
    """Add bytecode for the modules that a lesson's kernel imports. Only Pyodide can make it."""
    with TemporaryDirectory() as scratch:
        sources, compiled = Path(scratch, "sources.zip"), Path(scratch, "compiled.zip")
        _write(sources, {name: data for files in wheels.values() for name, data in files.items()})
        script = HERE / "bytecode.mjs"
        run("compile the kernel's packages", "node", script, pyodide.resolve(), sources, compiled)
        bytecode = _read(compiled)
    standard = _read(stdlib) | {"sitecustomize.py": (HERE / "sitecustomize.py").read_bytes()}
    for name, data in bytecode.items():
        if name in standard:
            standard[f"{name}c"] = data
        path = PurePosixPath(name)
        cache = path.parent / "__pycache__" / f"{path.stem}.cpython-{python.replace('.', '')}.pyc"
        for files in wheels.values():
            if name in files:
                files[str(cache)] = data
    _write(stdlib, standard)


def _publish(wheel: str, files: Files, folder: Path) -> tuple[str, dict[str, Any]]:
    """Write a wheel, and return its entry in the lock file."""
    name, release, tags = wheel.split("-", 2)
    _write(folder / wheel, files)
    data = (folder / wheel).read_bytes()
    path = (folder / wheel).rename(folder / f"{name}-{release}-0{fingerprint(data)}-{tags}")
    return _name(name), {
        "name": _name(name),
        "version": release,
        "file_name": path.name,
        "sha256": sha256(data).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }
