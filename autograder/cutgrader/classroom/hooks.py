"""What nbgrader's own commands, and Formgrader's buttons, do in a class folder."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..authoring.class_lessons import read_source
from ..authoring.release import solution_text
from ..checking.notebook import CHECKS_VARIABLE
from ..errors import UserError
from ..files import write
from ..grading.roles import grade_id, role
from ..pages.marking_guides import add_guides
from ..pages.tables import grades_table
from ..store.folder import ClassFolder
from ..store.grade_rows import GradeRow
from ..store.nbgrader import commands, exchange, formgrader, listings
from ..store.nbgrader.commands import Request
from ..store.open_class import OpenClass
from .grade import grade
from .init import hand_out
from .opening import open_class
from .publishing import publish

MOST_NAMED = 10  # students in one sentence


def configure(c: Any, config_file: str) -> None:
    """Every class's nbgrader_config.py imports this, so its name and place must not change."""
    root = Path(config_file).resolve().parent
    os.environ[CHECKS_VARIABLE] = str(root / "checks")  # for the kernels that Validate starts
    try:
        commands.use_class_folder(c, root)
        commands.forbid_stock_autograde(c)
        commands.replace_converter("Autograde", _autograde)
        commands.replace_converter("GenerateFeedback", _generate_feedback)
        commands.replace_converter("GenerateAssignment", _generate_assignment)
        commands.replace_export(c, _export)
        exchange.before_release(_generate_assignment)
        exchange.guard_collect()
        exchange.replace_release_feedback(_release_feedback)
        listings.replace_listings(_up_to_date)
        formgrader.before_showing(c, _show_guides)
        formgrader.mend_pages()
    except Exception as error:  # nbgrader would carry on, and run students' code with no sandbox
        raise SystemExit(f"graphcuts cannot use this version of nbgrader: {error!r}") from error


def _generate_assignment(request: Request) -> str:
    source = request.root / "source" / request.lesson
    if source.is_dir() and not (source / f"{request.lesson}.ipynb").exists():
        raise UserError(
            f"Put a notebook called {request.lesson}.ipynb in {source}, and generate again. "
            "To add one of the course's lessons, run `graphcuts init` with --lesson."
        )
    with open_class(request.root, request.lesson) as course:
        messages = hand_out(course, [request.lesson])
    return "\n".join([f"release/{request.lesson} and students.zip are up to date.", *messages])


def _autograde(request: Request) -> str:
    summary = grade(request.root, lesson=request.lesson, force=request.force, only=request.includes)
    with open_class(request.root, request.lesson) as course:
        rows = _rows(course, request)
    if all(row.status == "not_graded" for row in rows):  # otherwise the summary lists them
        raise UserError(
            f"Not graded: {_named(rows)}. Put a good copy in submitted/ and autograde again, or "
            f"score every cell in Manual Grading.\n\n{summary}"
        )
    return summary


def _generate_feedback(request: Request) -> str:
    """The page of a student whose grade is out of date is left as it was."""
    with open_class(request.root, request.lesson) as course:
        messages = publish(course, [request.lesson])
        rows = _rows(course, request)
    done = [row for row in rows if row.is_current]
    lines = [f"Wrote {len(done)} of {len(rows)} feedback pages.", *messages, *_not_final(rows)]
    if len(done) < len(rows):
        raise UserError("\n".join(lines))
    return "\n".join(lines)


def _release_feedback(request: Request, send: exchange.Send) -> str:
    """Each page is written again just before it is sent, so it has the latest marks."""
    with open_class(request.root, request.lesson) as course:
        messages = publish(course, [request.lesson])
        rows = _rows(course, request)
        sent, elsewhere = 0, []
        for row in rows:
            if not exchange.was_collected(course.folder, request.lesson, row.student):
                elsewhere.append(row)
            elif row.status == "graded":
                send(row.student)
                sent += 1
    lines = [f"Released {sent} of {len(rows)} feedback pages.", *messages, *_not_final(rows)]
    if elsewhere:
        lines.append(
            f"Not handed in through nbgrader's exchange: {_named(elsewhere)}. Run `graphcuts "
            "export` with --feedback, and upload that zip to your LMS."
        )
    if sent < len(rows):
        raise UserError("\n".join(lines))
    return "\n".join(lines)


def _rows(course: OpenClass, request: Request) -> list[GradeRow]:
    rows = [row for row in course.rows(request.lesson) if request.includes(row.student)]
    if not rows:
        raise UserError(f"submitted/ has no such work for {request.lesson}. Collect it first.")
    return rows


def _not_final(rows: Sequence[GradeRow]) -> list[str]:
    stale = [row for row in rows if not row.is_current]
    waiting = [row for row in rows if row.is_current and row.status != "graded"]
    lines = []
    if stale:
        lines.append(
            f"No grade is up to date for: {_named(stale)}. The work is new, or the lesson or a "
            "check has changed. Press Autograde, or run `graphcuts grade`, and then try again."
        )
    if waiting:
        lines.append(
            f"The grade is not final for: {_named(waiting)}. Finish it in Manual Grading. The "
            "notes in grades.csv say what it needs."
        )
    return lines


def _named(rows: Sequence[GradeRow]) -> str:
    names = ", ".join(row.student for row in rows[:MOST_NAMED])
    return f"{names} and {len(rows) - MOST_NAMED} more" if len(rows) > MOST_NAMED else names


def _export(root: Path, output: Path, lessons: Sequence[str], students: Sequence[str]) -> list[str]:
    """Write our table. nbgrader's own would show work that is not graded as 0."""
    with open_class(root, *lessons) as course:
        chosen = list(lessons or course.lessons)
        if (lessons or students) and output.resolve() == course.folder.root / "grades.csv":
            raise UserError("grades.csv is the whole class's table. Name another file with --to.")
        messages = publish(course, chosen)
        every = (row for name in chosen for row in course.rows(name))
        rows = [row for row in every if row.student in students or not students]
        write(output, grades_table(rows))
    return [*messages, *_not_final(rows)]


def _up_to_date(root: Path, lesson: str) -> set[str]:
    with open_class(root, lesson) as course:
        return {row.student for row in course.rows(lesson) if row.is_current}


def _show_guides(notebook: NotebookNode, folder: ClassFolder, lesson: str) -> None:
    try:
        cells = read_source(folder, lesson).cells
        guides = {grade_id(cell): solution_text(cell) for cell in cells if role(cell) == "written"}
    except UserError as error:
        written = [grade_id(cell) for cell in notebook.cells if role(cell) == "written"]
        guides = dict.fromkeys(written, f"The marking guide cannot be shown. {error}")
    add_guides(notebook, guides)
