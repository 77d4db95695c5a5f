"""How the launcher's JupyterLab opens a lesson. No file changes until the learner saves it."""

from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from nimlib.study.cells import CARRY_ON, checks
from nimlib.study.progress import MARK, progress
from nimlib.views.still import WIDGET_VIEW, is_still


class Contents(AsyncLargeFileManager):
    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            for cell in model["content"]["cells"]:
                if "outputs" in cell:
                    _mend_first_release(cell)
                    _update_map(cell, Path(self.root_dir, path.strip("/")).parent)
        return model


def _mend_first_release(cell: Any) -> None:
    """Its widgets would open as "model not found", and its exercises would stop Run All."""
    for output in cell["outputs"]:
        if is_still(output):
            output["data"].pop(WIDGET_VIEW, None)
    if checks(cell) and CARRY_ON not in (tags := cell["metadata"].get("tags", [])):
        cell["metadata"]["tags"] = [*tags, CARRY_ON]


def _update_map(cell: Any, folder: Path) -> None:
    for output in cell["outputs"]:
        if MARK in output.get("data", {}).get("text/html", "") and "progress()" in cell["source"]:
            shown = progress(folder)
            output["data"] = {"text/plain": repr(shown), "text/html": shown._repr_html_()}
