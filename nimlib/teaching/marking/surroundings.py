"""What a hand-in finds around it: scratch folders, a few variables, and the installed packages."""

import json
import os
import re
import site
import subprocess
import sys
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
WORK = "work"
"""The part of the scratch folder in which the notebook runs."""

_NEEDED = re.compile(
    "PATH|LANG|LC_[A-Z]+|TZ|(DY)?LD_LIBRARY_PATH|PYTHON(HOME|UTF8|PYCACHEPREFIX)"
    "|SYSTEM(ROOT|DRIVE)|WINDIR|PATHEXT|PROCESSOR_ARCHITECTURE|NUMBER_OF_PROCESSORS"
)
"""The teacher's variables that Python may need. Any other could hold a secret."""
_FOLDERS = {
    "home": ("HOME", "USERPROFILE"),
    "temporary": ("TMPDIR", "TEMP", "TMP"),
    "settings": (
        *("IPYTHONDIR", "MPLCONFIGDIR"),
        *("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA"),
    ),
}
_WARM_UP = """
import json, pathlib, matplotlib.pyplot, pandas, nimlib.teaching.marking.runner
import nimlib.course.exercises
nimlib.course.exercises.catalogue(), [getattr(nimlib, name) for name in nimlib.__all__]
lists = pathlib.Path(matplotlib.get_cachedir()).glob("fontlist-*.json")
print(json.dumps({path.name: path.read_text(encoding="utf-8") for path in lists}))
"""


def prepare_scratch(scratch: Path, trusted: bool) -> dict[str, str]:
    """Make the scratch folder, and return the environment variables for a run in it."""
    for name in (WORK, *_FOLDERS):
        (scratch / name).mkdir(parents=True)
    for name, text in warm_up().items():
        (scratch / "settings" / name).write_text(text, encoding="utf-8")
    if trusted:
        variables = os.environ | {"IPYTHONDIR": str(scratch / "settings")}
    else:
        variables = {name: value for name, value in os.environ.items() if _NEEDED.fullmatch(name)}
        variables |= dict.fromkeys(("USER", "USERNAME"), "student")
        for folder, names in _FOLDERS.items():
            variables |= dict.fromkeys(names, str(scratch / folder))
    return variables | {
        "PYTHONPATH": _search_path(trusted),
        "PYTHONIOENCODING": "utf-8:replace",  # anything can be printed, as in a notebook
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",  # as in a notebook
        "OPENBLAS_NUM_THREADS": "1",  # idle threads would use up an answer's time
    }


@cache
def warm_up() -> dict[str, str]:
    """Compile the libraries and list the fonts, which every hand-in would otherwise do again.

    Returns matplotlib's lists of fonts, by their files' names.
    """
    done = subprocess.run(
        [sys.executable, "-P", "-c", _WARM_UP],
        env=os.environ | {"PYTHONPATH": _search_path(trusted=False)},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        reason = "".join(done.stderr.splitlines()[-1:])
        raise ValueError(f"The lessons' libraries cannot be loaded, so nothing can run: {reason}")
    lists: dict[str, str] = json.loads(done.stdout.splitlines()[-1])
    return lists


def libraries() -> list[str]:
    """Where Python and its packages are installed. A checkout, with its other files, is not."""
    standard = Path(os.__file__).parent
    usual = [standard, standard / "lib-dynload", Path(sys.base_prefix, "DLLs")]
    usual += map(Path, site.getsitepackages())
    return [
        entry
        for entry in filter(os.path.isabs, sys.path)
        if Path(entry) in usual or any(Path(entry).glob("*.dist-info"))
    ]


@cache
def _search_path(trusted: bool) -> str:
    """With a scratch home, Python would not find packages that are installed in the real one."""
    entries = sys.path if trusted else [*libraries(), str(PACKAGE.parent)]
    found = [entry for entry in sys.path if entry in entries and os.path.isabs(entry)]
    return os.pathsep.join(dict.fromkeys([*found, str(PACKAGE.parent)]))
