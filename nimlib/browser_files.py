"""The learner's notebooks, for a kernel in JupyterLite that cannot see them.

Python reaches the browser's storage through a service worker. There is none on plain http, in some
private windows, or where a policy forbids it. Python then has an empty folder of its own, and the
course map would find nothing solved.
"""

import asyncio
import json
import os
import shutil
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from nimlib.classroom.course import lessons_folder

_DRIVE = Path("/drive")


async def bring_notebooks() -> bool:
    """Without the drive, copy the notebooks to the working folder. False if that failed."""
    if _DRIVE.exists():
        return True
    saved = await _ask_the_page()
    if saved is None:
        return False
    for path in Path().glob("*.ipynb"):
        path.unlink()
    shutil.copytree(lessons_folder(), ".", dirs_exist_ok=True)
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
