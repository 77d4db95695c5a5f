"""The learner's notebooks, for a kernel in JupyterLite that cannot see them.

Python reaches the browser's storage through a service worker. There is none on plain http, in some
private windows, or where a policy forbids it. Python then has an empty folder of its own, and the
course map would find nothing solved.
"""

import asyncio
import json
import os
import shutil
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from nimlib.study.originals import lessons_folder

_COPIES = Path.home() / "lessons"


async def bring_notebooks() -> bool:
    """Without the drive, work in a folder with copies of the notebooks. False if that failed."""
    with suppress(Exception):  # it may be mounted, and yet fail in any way when it's read
        os.listdir("/drive")
        return True
    saved = await _ask_the_page()
    if saved is None:
        return False
    for path in _COPIES.glob("*.ipynb"):
        path.unlink()
    os.chdir(shutil.copytree(lessons_folder(), _COPIES, dirs_exist_ok=True))
    for file in saved:
        path = Path(file["path"])
        path.write_text(json.dumps(file["content"]), encoding="utf-8")
        saved_at = datetime.fromisoformat(file["last_modified"]).timestamp()
        os.utime(path, (saved_at, saved_at))
    return True


async def _ask_the_page() -> Any:
    """storage.js answers."""
    js, ffi = import_module("js"), import_module("pyodide.ffi")
    channel, reply = js.MessageChannel.new(), asyncio.get_running_loop().create_future()
    channel.port1.onmessage = ffi.create_once_callable(lambda event: reply.set_result(event.data))
    js.postMessage("nim-course: send the notebooks", ffi.to_js([channel.port2]))
    return json.loads(await reply)
