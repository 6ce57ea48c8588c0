import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from cutgrader.classroom.setup import set_up
from cutgrader.grading.sandbox import bubblewraps
from cutgrader.grading.session import first_that_works
from cutgrader.lessons import UserError

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def unavailable(reason):
    """Skip on a laptop that lacks a tool. CI installs them all, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def reference():
    if not (folder := os.environ.get("GRAPHCUTS_REFERENCE_DATA")):
        pytest.skip("GRAPHCUTS_REFERENCE_DATA does not name a folder of outside data")
    return Path(folder)


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("GRAPHCUTS_CHROMIUM") or next(filter(None, map(shutil.which, names)), "")
    return found or unavailable("no Chromium on PATH or in GRAPHCUTS_CHROMIUM")


@pytest.fixture(scope="session")
def sandbox():
    try:
        return first_that_works(bubblewraps())
    except UserError as error:
        unavailable(str(error).partition("\n")[0])


@pytest.fixture(scope="session")
def new_class(tmp_path_factory):
    root = tmp_path_factory.mktemp("template") / "class"
    set_up(root, ["02_cuts", "03_greig"])
    return root


@pytest.fixture
def root(new_class, sandbox, tmp_path):
    """A class folder with lessons 2 and 3, on a machine where it can be graded."""
    return shutil.copytree(new_class, tmp_path / "my class")


@pytest.fixture
def page(chromium):
    from tests.slow.browser.lab import browser_page

    with browser_page(chromium) as page:
        yield page
