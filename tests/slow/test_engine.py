"""The compiled engine in new processes: its cache, a notebook, and the checks that avoid it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import graphcuts as gc

SOLVE = """
import numpy as np, graphcuts as gc
unary = np.ones((300, 300, 3))
unary[:100, :, 2] = 0
energy = gc.expansion(gc.Energy.grid(unary, gc.potts(3, 1000))).energy
"""
REPORT = """
from graphcuts._engine.move import expand
print(gc.__file__, energy, "loaded" if expand.stats.cache_hits else "compiled", sep="\\n")
"""


@pytest.fixture
def installed(tmp_path):
    """A copy of the library that has never been run."""
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(gc.__file__).parent, tmp_path / "graphcuts", ignore=ignore)


def solve_with(installed, home):
    """Solve a large problem in a new process. Was the engine "compiled" or "loaded"?"""
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
    environment |= dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(home))
    command = [sys.executable, "-c", SOLVE + REPORT]
    run = subprocess.run(
        command, cwd=installed.parent, env=environment, capture_output=True, encoding="utf-8"
    )
    assert run.stderr == ""
    file, energy, how = run.stdout.splitlines()
    assert (installed.parent / file).parent.samefile(installed) and float(energy) == 60000
    return how


def forbid_writing(installed):
    """A file stands where the cache's folder would go. Unlike permissions, this stops root too."""
    (installed / "_engine" / "__pycache__").touch()


def test_the_engine_is_compiled_once_and_again_after_any_of_its_files_changes(installed, tmp_path):
    assert [solve_with(installed, tmp_path) for _ in range(2)] == ["compiled", "loaded"]
    with (installed / "_engine" / "search.py").open("a", encoding="utf-8") as file:
        file.write("# a new release\n")
    assert solve_with(installed, tmp_path) == "compiled"


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's cache does not follow HOME")
@pytest.mark.parametrize(("writable_home", "second"), [(True, "loaded"), (False, "compiled")])
def test_a_read_only_install(installed, tmp_path, writable_home, second):
    forbid_writing(installed)
    home = tmp_path / "home"
    if writable_home:
        home.mkdir()
    else:
        home.touch()
    assert [solve_with(installed, home) for _ in range(2)] == ["compiled", second]


def test_a_notebook_shows_the_progress_bar_as_a_widget():
    cell = f"import graphcuts.progress\ngraphcuts.progress.QUIET_SECONDS = 0\n{SOLVE}"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
    (output,) = NotebookClient(notebook).execute().cells[0].outputs
    assert "application/vnd.jupyter.widget-view+json" in output.data
    widgets = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    (bar,) = (w["state"] for w in widgets.values() if w["model_name"] == "FloatProgressModel")
    assert bar["bar_style"] != "danger"


def test_no_check_of_the_course_imports_numba():
    program = """
import sys
from cutgrader.checking.notebook import assess
from tests import course
for lesson in course.LESSONS:
    for name in course.exercises_of(lesson):
        assert assess(name, course.define(name, course.solution(name)), secret=12345).passed
print("numba" in sys.modules)
"""
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=root, encoding="utf-8")
    assert printed.split()[-1] == "False"
