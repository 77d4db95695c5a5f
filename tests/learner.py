"""What a learner does to files, without a browser."""

import json
import subprocess
from pathlib import Path

import nimlib

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "bfa50f96ab3ecd2bc524aa425f41bc2821a4e05d"
SECOND_RELEASE = "34f95de5ef6b323a627155ca515fb01852193b1e"


def git(folder, *arguments, check=True):
    settings = ["user.name=test", "user.email=", "commit.gpgsign=false", "core.autocrlf=false"]
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    return subprocess.run(command, cwd=folder, check=check, capture_output=True, text=True)


def save(path, change=lambda cells: None):
    """Change a notebook's cells, and save it as JupyterLab does."""
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["language_info"]["version"] = "3.11.7"
    change(notebook["cells"])
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    path.write_bytes(text.encode())
    return path.read_bytes()


def work_in(path, name, answer):
    """Answer an exercise, run its cell and save, as versions 0.1 and 0.2 did. Gives the bytes."""
    code = f'exercise("{name}").check({answer})'

    def run(cells):
        [cell] = (cell for cell in cells if f'exercise("{name}").check' in "".join(cell["source"]))
        result = eval(code, {"exercise": nimlib.exercise})
        cell["source"] = [code]
        cell["outputs"][0]["data"] = {"text/plain": repr(result), "text/html": result._repr_html_()}

    return save(path, run)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
