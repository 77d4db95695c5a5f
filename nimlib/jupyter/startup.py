"""Installed among IPython's startup files, to give our lessons the help of `study/new_kernel.py`.

Every kernel of the environment runs this file, in its user's own namespace. So it leaves no name
behind, prints nothing, and doesn't import nimlib until it knows that the notebook is a lesson.
"""


def _start_nim_course() -> None:
    import json
    import os
    import sys
    from contextlib import suppress
    from importlib.util import find_spec
    from pathlib import Path
    from typing import Any

    shell = globals()["get_ipython"]()

    def lesson_cells(path: Path) -> list[Any]:
        """There are none if the file isn't one of our lessons."""
        with suppress(Exception):
            notebook = json.loads(path.read_bytes())
            metadata = notebook["metadata"]
            # The lessons of version 0.1 have no key of ours, but they do have our style rules.
            styles = str(metadata.get("@deathbeds/jupyterlab-fonts"))
            if "nim-course" in metadata or ".nim-still" in styles:
                return list(notebook["cells"])
        return []

    def find_lesson(cell_id: str) -> Path | None:
        name = shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
        if Path(name).is_file():
            return Path(name) if lesson_cells(Path(name)) else None
        # After a notebook is renamed, Jupyter goes on giving its old name, even to a new kernel.
        copies = [
            path
            for path in Path().glob("*.ipynb")
            if any(cell.get("id") == cell_id for cell in lesson_cells(path))
        ]
        return max(copies, key=os.path.getmtime, default=None)

    def nimlib_is_ours() -> bool:
        """Importing it to find out would run someone else's code."""
        spec = find_spec("nimlib")
        return bool(spec and spec.origin and b"nim-course" in Path(spec.origin).read_bytes())

    def before_first_cell(info: Any) -> None:
        """VS Code names the notebook only after this file has run, in code that has no cell id."""
        if cell_id := shell.kernel.get_parent().get("metadata", {}).get("cellId"):
            shell.events.unregister("pre_run_cell", before_first_cell)
            with suppress(Exception):  # if nimlib is broken, the lesson's own import will say how
                if (lesson := find_lesson(cell_id)) and nimlib_is_ours():
                    from nimlib.study.new_kernel import follow

                    follow(shell, lesson.resolve(), info)

    if sys.platform == "emscripten":
        shell.extension_manager.load_extension("nimlib.study.browser_kernel")
    elif hasattr(shell, "kernel"):  # IPython in a terminal has none
        shell.events.register("pre_run_cell", before_first_cell)


if "get_ipython" in globals():  # as PYTHONSTARTUP, it is read by plain Python too
    _start_nim_course()
del _start_nim_course
