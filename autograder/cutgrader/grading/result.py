"""Grading one notebook: a function from its cells to a result."""

import hashlib
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..checking.verdict import Verdict
from ..sandbox.session import Stalled
from .cells import Cell
from .lesson import Lesson, squeezed
from .plan import plan
from .rebuild import Work, rebuild
from .replay import CannotGrade, Runner

STALLED = "It waited without computing until the clock ran out: a sleep, or a very busy machine."
NEWER_SYNTAX = (
    "It has an f-string that Python 3.11 cannot read, though Python 3.12 may. Grade with that, or "
    "take any backslash, and any quotes like the outer ones, out of its braces."
)


@dataclass
class Result:
    """With a `problem`, the notebook is not graded, and has no verdicts.

    `keys` has a digest of the answer behind each graded cell. A mark holds while that is unchanged.
    `retry` says that the problem may lie with the machine and not with the notebook.
    """

    work: Work = field(default_factory=Work)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # what a person should look at
    problem: str = ""
    retry: bool = False

    def scores(self, lesson: Lesson) -> dict[str, float]:
        """The points earned at each check cell."""
        cells = {lesson.checks[name]: verdict for name, verdict in self.verdicts.items()}
        return {cell: lesson.points[cell] if v.passed else 0 for cell, v in cells.items()}


def grade_notebook(cells: Sequence[Cell], lesson: Lesson, runner: Runner) -> Result:
    work = rebuild(cells, lesson)
    steps = plan(work.code, lesson)
    result = Result(work, notes=list(dict.fromkeys(work.notes + steps.notes))[:30])
    for exercise, key in steps.keys.items():
        result.keys[lesson.cells[lesson.answer_cell(exercise)].name] = key
        result.keys[lesson.checks[exercise]] = key
    for name in lesson.written:
        text = squeezed(written_answer(work, name).source)
        result.keys[name] = hashlib.sha256(text.encode()).hexdigest()
    try:
        result.verdicts, troubles = runner.replay(steps)
        result.notes += troubles
    except Stalled:
        result.problem, result.retry = STALLED, True
    except CannotGrade as error:
        result.problem = str(error)
    except Exception as error:  # a fault in a check, or in the machine, must not become a zero
        result.problem, result.retry = f"The grader failed on it: {error!r:.300}", True
    if runner.settings.secret is not None:  # or else this is the student's own machine
        _allow_for_this_machine(result)
    return result


def _allow_for_this_machine(result: Result) -> None:
    """An answer may have run under the student's Python and packages, though not under these."""
    broken = [
        verdict.message
        for verdict in result.verdicts.values()
        if verdict.status == "undefined" or re.search("(Name|ModuleNotFound)Error", verdict.message)
    ]
    told = "\n".join([*broken, *result.notes]) if broken else ""
    if sys.version_info < (3, 12) and "SyntaxError: f-string" in told:
        result.problem, result.retry, result.verdicts = NEWER_SYNTAX, True, {}
    elif missing := re.search(r"No module named '([\w.]+)'", told):
        result.doubts.append(f"Its code imports {missing[1]}, which the grader does not have.")


def written_answer(work: Work, name: str) -> Cell:
    cells = (cell for cell in work.answers.values() if cell.name == name and not cell.is_code)
    return next(cells, Cell(False, ""))
