"""Stands in for Colab: a kernel with its libraries, and a repository in place of GitHub's."""

import json
import os
import shutil
import subprocess
import sys
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec
from learner import ROOT, git

REPOSITORY = "https://github.com/owner/course"
BRANCH = "spring/'27@school#1"  # git allows all of these, and each means something elsewhere
MANAGER = "https://colab.invalid/manager.js"
LIBRARIES = Path(__file__).with_name("colab-libraries.txt")
UV = [sys.executable, "-m", "uv", "--no-python-downloads"]

# Of google.colab, this is all that anywidget and nimlib use.
_KERNEL = f"""
import sys, types
from ipykernel.kernelapp import launch_new_instance

def enable():
    output._widgets._installed_url = "{MANAGER}"

output = types.ModuleType("google.colab.output")
output._widgets = types.SimpleNamespace(_installed_url=None)
output.enable_custom_widget_manager = enable
sys.modules.update({{"google.colab": types.ModuleType("google.colab"), output.__name__: output}})
launch_new_instance()
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def colabs_python():
    """Python 3.13, if it's on the path or pyenv has it. An older one will do, with a warning."""
    search = [*UV, "python", "find", "--no-project", "3.13"]
    env = os.environ | {"PYENV_VERSION": "3.13"}
    if found := subprocess.run(search, env=env, capture_output=True, text=True).stdout.strip():
        return found
    if sys.version_info >= (3, 14):
        pytest.skip("Colab's libraries have no wheels for this Python, and 3.13 wasn't found.")
    warnings.warn("Python 3.13 wasn't found, so Colab's libraries run on this one.", stacklevel=1)
    return sys.executable


class Colab:
    """A new machine, on which the course isn't installed yet."""

    def __init__(self, folder):
        self.folder = folder
        self.python = folder / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        run(*UV, "venv", "--no-project", "--python", colabs_python(), folder / "env")
        self.install("--no-build", "-r", LIBRARIES, "pip")
        (folder / "content").mkdir()
        unset = "PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "MPLBACKEND"
        self._env = {name: value for name, value in os.environ.items() if name not in unset} | {
            "IPYTHONDIR": str(folder / "ipython"),
            "PIP_COMPILE": "false",
            # Git reads our own repository in place of GitHub's, and can reach no other host.
            "GIT_ALLOW_PROTOCOL": "file",
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"url.{_repository(folder / 'repository').as_uri()}.insteadOf",
            "GIT_CONFIG_VALUE_0": REPOSITORY,
        }

    def install(self, *packages):
        run(*UV, "pip", "install", "--python", self.python, "--no-deps", *packages)

    def versions(self):
        listed = json.loads(run(*UV, "pip", "list", "--python", self.python, "--format=json"))
        return {package["name"]: package["version"] for package in listed}

    @contextmanager
    def kernel(self):
        manager = KernelManager()
        command = [str(self.python), "-c", _KERNEL, "-f", "{connection_file}", "--log-level=ERROR"]
        manager._kernel_spec = KernelSpec(argv=command, language="python")
        manager.start_kernel(cwd=self.folder / "content", env=self._env)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(timeout=300)
            yield Kernel(client)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


class Kernel:
    def __init__(self, client):
        self._client = client

    def run(self, code):
        """Run a cell, and return its outputs as a notebook would store them."""
        messages = []
        self._client.execute_interactive(code, output_hook=messages.append, timeout=600)
        return [
            {"output_type": message["msg_type"], **message["content"]}
            for message in messages
            if message["msg_type"] in ("stream", "display_data", "execute_result", "error")
        ]

    def printed_by(self, code):
        outputs = self.run(code)
        assert all(output.get("name") == "stdout" for output in outputs), outputs
        return "".join(output["text"] for output in outputs)


def _repository(folder):
    """The working tree's package and lessons, committed on `BRANCH`, which isn't the default."""
    folder.mkdir()
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", "Start")
    default = git(folder, "branch", "--show-current").stdout.strip()
    git(folder, "switch", "--create", BRANCH)
    for name in ("nimlib", "notebooks"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "tools").mkdir()
    for name in ("pyproject.toml", "README.md", "tools/build_hook.py"):
        shutil.copy(ROOT / name, folder / name)
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Add the course")
    git(folder, "switch", default)
    return folder
