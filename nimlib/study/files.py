"""Writing into a folder that may hold someone's work."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path

_DELIVERED = ".delivered"


def write(path: Path, data: bytes, saved_at: float | None = None) -> None:
    """Whenever this is interrupted, `path` holds either all that it did or all of `data`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".nim-course-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if saved_at is not None:
            os.utime(draft, (saved_at, saved_at))
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def unused_name(path: Path, label: str) -> Path:
    """An unused name such as NAME-label.ipynb, or NAME-label-2.ipynb."""
    labels = (label if n == 1 else f"{label}-{n}" for n in count(1))
    paths = (path.with_name(f"{path.stem}-{ending}{path.suffix}") for ending in labels)
    return next(other for other in paths if not os.path.lexists(other))


def require_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder.")


def differing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The names that the folder already uses for something else."""
    return [
        name
        for name, data in files.items()
        if os.path.lexists(path := folder / name)
        and not (path.is_file() and path.read_bytes() == data)
    ]


def add_missing(folder: Path, files: Mapping[str, bytes]) -> None:
    require_folder(folder)
    for name, data in files.items():
        if not os.path.lexists(folder / name):
            write(folder / name, data)


def delivered(folder: Path) -> list[str]:
    """A line for each extra file we put in the folder, so that a deleted one stays deleted."""
    path = folder / _DELIVERED
    return path.read_text("utf-8", "surrogateescape").splitlines() if path.exists() else []


def note_delivered(folder: Path, entry: str) -> None:
    text = "".join(f"{line}\n" for line in [*delivered(folder), entry])
    write(folder / _DELIVERED, text.encode("utf-8", "surrogateescape"))
