"""Run the lessons and store their outputs, and write the lists that come from the manifest."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import matplotlib.font_manager  # noqa: F401  (its first use prints a notice: not in a lesson)
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from nimlib.checking.verdicts import WORK
from nimlib.course.manifest import BY_FILE, ENTRIES, MAP_LESSON
from nimlib.study.files import write
from nimlib.study.lesson import Lesson
from nimlib.study.originals import is_source, lessons_folder
from nimlib.views.still import without_views
from tools.lists import is_stale, stale_pages, with_lists

_FORMAT: Any = nbformat  # its functions have no annotations


def refresh(path: Path) -> bool:
    """Run a notebook and store it. Returns whether it changed. One that fails is left alone."""
    before = path.read_bytes()
    notebook = _FORMAT.reads(before, as_version=4)
    if is_source(path.parent):
        if path.name not in BY_FILE:
            raise ValueError("it has no row in nimlib/course/manifest.py.")
        listed = with_lists(json.loads(_FORMAT.writes(notebook)), BY_FILE[path.name])
        notebook = _FORMAT.reads(json.dumps(listed), as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        force_raise_errors=True,  # an exercise is tagged to let Run All past its errors
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}  # the rest varies with the machine
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = _joined(without_views(cell.outputs))
        if is_source(path.parent):  # an author's own clicks are no part of the lesson
            cell.metadata.pop(WORK, None)
    after = f"{_FORMAT.writes(notebook)}\n".encode()
    if is_source(path.parent):  # a learner's edited copy must never pass for an edition
        after = Lesson(after).published().data
    if after != before:
        write(path, after)
    return after != before


def _joined(outputs: list[Any]) -> list[Any]:
    """Printed text arrives in pieces that vary from run to run, so join those that touch.

    nbclient's `coalesce_streams` would also join them across a picture, and so reorder the cell.
    """
    joined: list[Any] = []
    for output in outputs:
        if output.output_type == "stream" and joined and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def _to_refresh(named: list[Path]) -> list[Path]:
    """The notebooks that were named, and those of the course that their changes may affect.

    The lesson with the map comes last, because its output lists the exercises of all the others.
    """
    folder = lessons_folder()
    if named and not any(is_source(path.parent) for path in named):
        return named
    paths = [path.resolve() for path in named]
    for entry in ENTRIES:
        if not named or is_stale(folder / entry.file, entry):
            paths.append((folder / entry.file).resolve())
    the_map = (folder / MAP_LESSON.file).resolve()
    return [*(path for path in dict.fromkeys(paths) if path != the_map), the_map]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="by default, every lesson")
    named = parser.parse_args().notebooks
    try:
        paths = _to_refresh(named)
        for page, text in stale_pages().items():
            write(page, text.encode())
            print(f"{page.name}: updated", flush=True)
    except (OSError, ValueError) as error:
        sys.exit(f"The lists of lessons could not be written: {error}")
    for path in paths:
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}", flush=True)
        except (CellExecutionError, OSError, ValueError) as error:
            sys.exit(f"{path} was not changed: {error}")


if __name__ == "__main__":
    main()
