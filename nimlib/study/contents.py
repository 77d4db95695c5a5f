"""How the launcher's JupyterLab opens a lesson. No file changes until the learner saves it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from nimlib.study.course_map import as_output, stored_maps
from nimlib.study.earlier_formats import first_release
from nimlib.study.progress import progress


class Contents(AsyncLargeFileManager):
    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            for cell in model["content"]["cells"]:
                if "outputs" in cell:
                    first_release.mend(cell)
                    _update_map(cell, Path(self.root_dir, path.strip("/")).parent)
        return model


def _update_map(cell: Any, folder: Path) -> None:
    for output in stored_maps(cell):
        with suppress(ValueError):  # the lesson must open; running the cell says what is wrong
            output["data"] = as_output(progress(folder))
