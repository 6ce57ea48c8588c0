import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from cutgrader.grading.roles import role
from tests import course

WIDGET = "application/vnd.jupyter.widget-view+json"


def printed(cell):
    return "".join(output.text for output in cell.outputs)


def test_the_first_cell_adds_only_what_is_missing(colab):
    before, first, after, second = map(printed, nbformat.read(colab.first_run, 4).cells)
    before, after = json.loads(before), json.loads(after)
    assert (before["ipywidgets"], before["ipython"]) == ("7.7.1", "7.34.0")
    assert before.items() <= after.items()
    assert {name.replace("_", "-") for name in after.keys() - before} == {
        "pillow-heif",
        "pymaxflow",
    }
    assert first == "Installing pillow-heif, pymaxflow.\nThe course is ready.\n"
    assert second == "The course is ready.\n"


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_a_solved_lesson_passes(colab, lesson, tmp_path):
    notebook = course.answered(colab.notebook(lesson), course.source(lesson), True, {})
    cells = [cell for cell in colab.run_all(notebook, tmp_path).cells if cell.cell_type == "code"]
    checks = [cell for cell in cells if role(cell) == "check"]
    assert [cell.outputs[0].data["text/plain"].splitlines()[0] for cell in checks] == [
        f"✓ {name}: right" for name in course.exercises_of(lesson)
    ]
    outputs = [output for cell in cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert "This cell uses your own answers" not in str(outputs)
    assert "This is a still picture" not in str(outputs)
    assert any({WIDGET, "image/png"} <= output.get("data", {}).keys() for output in outputs)


def test_a_failed_check_finds_the_line(colab, tmp_path):
    """The search runs in another process, and reads the cell's text from IPython."""
    wrong = "def find_ink(grey, level):\n    below = grey < level + 7\n    return below"
    imports = "from cutgrader import check"
    notebook = colab.notebook("00_start")
    notebook.cells[1:] = map(new_code_cell, [imports, wrong, 'check("find_ink", find_ink)'])
    (output,) = colab.run_all(notebook, tmp_path).cells[-1].outputs
    assert "Required" in output.data["text/html"]
    assert "line 2: `below = grey < level + 7`" in output.data["text/plain"]
