"""One JupyterLab in Chromium for each test file."""

import pytest
from playwright.sync_api import expect

from tools.lab import start_lab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A `tools.lab.Lab` on an empty folder, which its `write` and `add` put notebooks in."""
    with start_lab(tmp_path_factory.mktemp("lab"), lean=True) as running:
        yield running
