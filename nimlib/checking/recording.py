"""For marking: the checker writes down each verdict itself, whatever a notebook shows."""

import json

_files: list[str] = []


def record_in(path: str) -> None:
    """From now on, add a line of JSON to this file for each check."""
    _files.append(path)


def record(name: str, status: str, out_of_time: bool) -> None:
    for path in _files:
        with open(path, "a", encoding="utf-8") as file:
            print(json.dumps([name, status]), file=file)
