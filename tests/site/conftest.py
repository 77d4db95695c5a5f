"""The real site, served as GitHub Pages would, and a Chromium that can reach nothing else."""

import subprocess
import sys
from pathlib import Path

import pytest
from learner import ROOT
from playwright.sync_api import expect

from tools.visitor import launch, serve

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def built_site(request, browser, node, tmp_path_factory):
    """The site's folder. Do not change it."""
    if given := request.config.getoption("--site"):
        return Path(given).resolve()
    folder = tmp_path_factory.mktemp("site") / "html"
    command = [sys.executable, "-m", "tools.book", "--complete", "--out", folder]
    subprocess.run(command, cwd=ROOT, check=True)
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
