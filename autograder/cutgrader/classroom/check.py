"""`graphcuts check`: grade a student's own notebook on the public cases, with no sandbox."""

from pathlib import Path

from ..errors import UserError
from ..grading.cells import TEXT_FORMATS, Unreadable, read_cells
from ..grading.lesson import installed_lessons, recognise
from ..grading.replay import Runner, Settings
from ..grading.result import grade_notebook
from ..pages.score_table import score_table
from ..sandbox.interface import Sandbox


def check(path: Path) -> tuple[str, bool]:
    """The table of scores, and whether every check passed."""
    try:
        cells = read_cells(path.read_bytes(), path.name)
    except Unreadable as error:
        raise UserError(f"{path} {error}.") from None
    lesson = recognise(cells, installed_lessons(), script=path.suffix in TEXT_FORMATS)
    if lesson is None:
        raise UserError(f"{path} is not one of this course's lessons.")
    result = grade_notebook(cells, lesson, Runner(Settings(Sandbox())))
    if result.problem:
        raise UserError(f"{path} could not be checked. {result.problem}")
    return score_table(lesson, result), all(verdict.passed for verdict in result.verdicts.values())
