import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from cutgrader.checking.notebook import NBGRADER_VARIABLE
from cutgrader.errors import UserError
from cutgrader.grading.cells import read_cells
from cutgrader.grading.lesson import installed_lessons, recognise
from cutgrader.grading.replay import Runner, Settings
from cutgrader.grading.result import grade_notebook
from cutgrader.sandbox.choice import VARIABLE, find_sandbox
from tests import sample
from tests.school import as_bytes
from tests.stand_in import install as install_stand_in

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# The tests leave your own Docker and Podman alone, unless you name one in this variable.
os.environ.setdefault(VARIABLE, "bubblewrap")


def unavailable(reason):
    """Skip a test that lacks its tool. CI installs them all on Linux, so there the test fails."""
    if os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(autouse=True)
def outside_nbgrader():
    """nbgrader leaves this variable set when its Autograde fails. A kernel would inherit it."""
    yield
    os.environ.pop(NBGRADER_VARIABLE, None)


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
        return find_sandbox()
    except UserError as error:
        unavailable(str(error))


@pytest.fixture(scope="session")
def new_class(tmp_path_factory):
    root = tmp_path_factory.mktemp("template") / "class"
    sample.make_class(root)
    return root


@pytest.fixture
def stand_in(monkeypatch):
    """Grade with tests/stand_in.py, and run no student code."""
    install_stand_in(monkeypatch)


@pytest.fixture
def root(new_class, tmp_path, request):
    """A class folder with the two sample lessons, on a machine where it can be graded."""
    if "stand_in" not in request.fixturenames:
        request.getfixturevalue("sandbox")
    return shutil.copytree(new_class, tmp_path / "my class")


@pytest.fixture(scope="session")
def lessons():
    """The sample lessons, and then the course's. A notebook is matched to the most similar."""
    return [*map(sample.released, sample.LESSONS), *installed_lessons()]


@pytest.fixture(scope="session")
def runner(sandbox):
    return Runner(Settings(sandbox, secret=2026, time_factor=2, statement_seconds=4))


@pytest.fixture
def graded(lessons, runner):
    def grade(notebook, runner=runner):
        cells = read_cells(as_bytes(notebook))
        return grade_notebook(cells, recognise(cells, lessons), runner)

    return grade


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with Ctrl-C turned off, and its children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def page(chromium):
    from tests.slow.browser.lab import browser_page

    with browser_page(chromium) as page:
        yield page
