"""The real site, served as GitHub Pages would, and a Chromium that can reach nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from learner import ROOT
from playwright.sync_api import expect

from tools.visitor import launch, serve

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def built_site(request, browser, node, tmp_path_factory):
    """The site's folder. Do not change it."""
    if given := request.config.getoption("--site"):
        return Path(given).resolve()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # the first worker to need it builds it for them all
        shared = shared.parent
    folder = shared / "site"
    command = [sys.executable, "-m", "tools.book", "--complete", "--out", folder]
    with FileLock(shared / "site.lock"):
        if not (shared / "site.done").exists():
            subprocess.run(command, cwd=ROOT, check=True)
            (shared / "site.done").touch()
    return folder


@pytest.fixture(scope="module")
def site(built_site):
    with serve(built_site) as served:
        yield served


@pytest.fixture(scope="module")
def chromium(browser):
    """A Playwright browser, for `tools.visitor.newcomer`."""
    with launch() as running:
        yield running
