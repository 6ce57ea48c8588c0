"""What nbgrader's own commands, and Formgrader's buttons, do in a class folder."""

import os
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..authoring.class_lessons import read_source
from ..authoring.release import solution_text
from ..checking.notebook import CHECKS_VARIABLE
from ..files import write
from ..grading.roles import grade_id, role
from ..pages.marking_guides import add_guides
from ..store.folder import ClassFolder
from ..store.nbgrader.commands import Request, replace_converter, replace_export, use_class_folder
from ..store.nbgrader.formgrader import before_showing
from .grade import grade
from .opening import open_class
from .publishing import all_grades, publish


def configure(c: Any, config_file: str) -> None:
    """Every class's nbgrader_config.py imports this, so its name and place must not change."""
    root = Path(config_file).resolve().parent
    os.environ[CHECKS_VARIABLE] = str(root / "checks")  # for the kernels that Validate starts
    use_class_folder(c, root)
    replace_converter("Autograde", _autograde)
    replace_converter("GenerateFeedback", _generate_feedback)
    replace_converter("GenerateAssignment", _generate_assignment)
    replace_export(c, _export)
    before_showing(c, _show_guides)


def _autograde(request: Request) -> str:
    return grade(request.root, lesson=request.lesson, force=request.force, only=request.includes)


def _generate_feedback(request: Request) -> str:
    with open_class(request.root, request.lesson) as course:
        messages = publish(course, [request.lesson])
    done = f"The feedback for {request.lesson} and grades.csv are up to date."
    return " ".join([done, *messages])


def _generate_assignment(request: Request) -> str:
    with open_class(request.root, request.lesson):
        return f"release/{request.lesson} is up to date."


def _export(root: Path, output: Path) -> list[str]:
    """Write our table. nbgrader's own would show work that is not graded as 0."""
    with open_class(root) as course:
        messages = publish(course, list(course.lessons))
        write(output, all_grades(course))
    return messages


def _show_guides(notebook: NotebookNode, folder: ClassFolder, lesson: str) -> None:
    written = [cell for cell in read_source(folder, lesson).cells if role(cell) == "written"]
    add_guides(notebook, {grade_id(cell): solution_text(cell) for cell in written})
