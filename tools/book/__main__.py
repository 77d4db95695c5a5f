"""Build the site: the web book with its live boards, and the lessons in JupyterLite."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]


def pyodide() -> Path:
    """Pyodide's npm package. All that package.json names is installed first, if it has to be."""
    packages = ROOT / "node_modules"
    wanted = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    if not (npm := shutil.which("npm")) or not shutil.which("node"):
        raise ValueError("They need npm and Node, which were not found.")
    installed = all(_version(packages / name) == wanted[name] for name in wanted)
    if not installed and subprocess.call([npm, "install", "--no-audit", "--no-fund"], cwd=ROOT):
        raise ValueError("npm could not install its packages, for the reason above.")
    return packages / "pyodide"


def _version(package: Path) -> str | None:
    found = package / "package.json"
    return json.loads(found.read_bytes())["version"] if found.exists() else None


def _chosen_lessons(choice: str, scratch: Path) -> Path:
    """A folder that has only the chosen lessons, with no links to the others."""
    from nimlib.course.manifest import ENTRIES
    from nimlib.study.files import write
    from nimlib.study.lesson import read
    from nimlib.study.selection import describe_choice, fitted, parse_choice

    source, chosen = ROOT / "notebooks", parse_choice(choice)
    if chosen == ENTRIES:
        return source
    print(*describe_choice(chosen), sep="\n", flush=True)
    lessons = {entry.file: read(source / entry.file) for entry in chosen}
    for name, lesson in fitted(lessons, chosen).items():
        if lesson is None:
            raise ValueError(f"{source / name} cannot be read as a notebook.")
        write(scratch / name, lesson.data)
    return scratch


def build(options: argparse.Namespace) -> str:
    """Build the site. Returns why the live parts were left out, if they were."""
    from tools import lite
    from tools.book import site

    with TemporaryDirectory() as scratch:
        lessons = _chosen_lessons(options.lessons, Path(scratch, "lessons"))
        try:
            live, cause = site.LiveParts(pyodide(), Path(scratch, "lite")), ""
            lite.build(lessons, live.lite, live.pyodide)
        except ValueError as error:
            if options.complete:
                raise ValueError(f"Its live parts could not be made. {error}") from None
            cause = str(error)
        parts = None if cause else live
        site.build(lessons, options.out, options.repository, options.branch, parts, url=options.url)
    return cause


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.book", description=__doc__)
    parser.add_argument(
        "--repository", metavar="URL", help="its public address, for links to Binder and Colab"
    )
    parser.add_argument("--branch", default="main", help="what those launch (default: main)")
    parser.add_argument("--url", help="where the site will be, for previews of shared links")
    parser.add_argument(
        "--out",
        type=Path,
        default=ROOT / "_build" / "html",
        metavar="DIR",
        help="the folder to replace (default: _build/html)",
    )
    parser.add_argument(
        "--complete", action="store_true", help="fail, rather than leave out the live parts"
    )
    parser.add_argument(
        "--lessons",
        default="all",
        metavar="CHOICE",
        help="only these, such as 00-03,07 or part1,17 (default: all)",
    )
    options = parser.parse_args()
    try:
        cause = build(options)
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Run python start.py book, or install requirements-dev.txt.")
    except (ValueError, OSError) as error:
        sys.exit(f"The book was not built. {error}")
    print(f"The book is at {options.out / 'index.html'}")
    if cause:
        print(f"Left out: the live boards, and the lessons in JupyterLite. {cause}")
    else:
        print(f'To try it, serve it: python -m http.server -b 127.0.0.1 -d "{options.out}"')


if __name__ == "__main__":
    main()
