"""Runs in Pyodide, for the site's editions.js: works out how its storage must change."""

import json
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nimlib.study import files
from nimlib.study.editions import Disk, move_work
from nimlib.study.lesson import Lesson, read


class _RecordingDisk(Disk):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.steps: list[dict[str, Any]] = []

    def write(self, path: Path, data: bytes, saved_at: float | None = None) -> None:
        super().write(path, data, saved_at)
        self.steps.append({"path": self._name(path), "text": data.decode()})

    def remove(self, path: Path) -> None:
        super().remove(path)
        self.steps.append({"path": self._name(path), "text": None})

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()


def plan(request: str) -> str:
    """From the stored files and the site's lessons, the steps to take and what to say."""
    given = json.loads(request)
    lessons = {name: Lesson(text.encode()) for name, text in given["lessons"].items()}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for file in given["files"]:
            saved_at = datetime.fromisoformat(file["last_modified"]).timestamp()
            files.write(folder / file["path"], file["text"].encode(), saved_at)
        disk = _RecordingDisk(folder)
        report = move_work(folder, lessons, disk)
        for name, lesson in lessons.items():
            # On plain http the page can't compute a digest, and has to leave even these to us.
            if (old := read(folder / name)) and not old.edited and old.edition != lesson.edition:
                disk.write(folder / name, lesson.data)
    return json.dumps({"steps": disk.steps, "report": " ".join(report)})
