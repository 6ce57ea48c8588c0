"""Notebooks that students solved under release 0.1.0 still run, and still pass."""

import zipfile

import nbformat
import pytest

from tests import course
from tests.store.test_stored import RELEASED

SOLVED = zipfile.Path(RELEASED / "solved-29b37ae.zip")


@pytest.mark.parametrize("name", [path.name for path in SOLVED.iterdir()])
def test_a_solved_notebook_runs_without_error(name, tmp_path):
    notebook = nbformat.reads((SOLVED / name).read_text(encoding="utf-8"), as_version=4)
    cells = course.run_notebook(notebook, tmp_path).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type == "error"] == []
    assert "✓" in str(outputs)
