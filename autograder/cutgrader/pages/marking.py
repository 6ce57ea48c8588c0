"""The notebook that Formgrader shows: the lesson, the student's text and the verdicts.

It is made from nothing but these. It has none of the student's outputs or metadata, and their
Markdown is already rendered and cleaned, so it is safe in any viewer.
"""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from ..checking.verdict import Verdict
from ..grading.cells import Cell
from ..grading.doubts import WHOLE_SUBMISSION
from ..grading.lesson import Lesson
from ..grading.result import Result
from ..grading.roles import checked_exercise
from .markup import sealed, to_html


def marking_files(
    lesson: Lesson, result: Result, doubts: Sequence[Sequence[str]]
) -> dict[str, bytes]:
    """The files for autograded/STUDENT/LESSON/, by name. Each doubt is [cell, reason]."""
    return {f"{lesson.name}.ipynb": _notebook(lesson, result, doubts)}


def _notebook(lesson: Lesson, result: Result, doubts: Sequence[Sequence[str]]) -> bytes:
    def doubts_at(name: str) -> str:
        files = "".join(f"<p>Attached: {escape(file.name)}</p>" for file in result.attachments)
        reasons = "".join(f"<p>{escape(reason)}</p>" for cell, reason in doubts if cell == name)
        return reasons and f'<div class="alert alert-warning">{reasons}{files}</div>'

    notes = [f"<b>Not graded.</b> {escape(result.problem)}"] if result.problem else []
    notes += map(escape, result.notes)
    items = "".join(f"<li>{note}</li>" for note in notes)
    cells = [_text(f"<b>Notes from the grader</b><ul>{items}</ul>")] if notes else []
    if html := doubts_at(WHOLE_SUBMISSION):
        flags = {"grade": True, "solution": False, "locked": False, "task": False, "points": 0}
        flags |= {"grade_id": WHOLE_SUBMISSION, "schema_version": 3}  # type: ignore[dict-item]
        cells.insert(0, _text(html) | {"metadata": {"nbgrader": flags}})
    cells += map(_added, result.work.added.get(-1, ()))
    for place, (given, role) in enumerate(zip(lesson.notebook.cells, lesson.roles)):
        blank = Cell(False, "*No answer.*") if role == "written" else lesson.cells[place]
        shown = result.work.answers.get(place, blank)
        cell = (
            _code(shown.source) if shown.is_code else _text(to_html(shown.source, shown.pictures))
        )
        if role:
            cell["metadata"] = {"nbgrader": given.metadata.nbgrader}
        if role == "check":
            cell["outputs"] = _outputs(result.verdicts.get(checked_exercise(given)))
        if html := role and doubts_at(lesson.cells[place].name):
            cells.append(_text(html))
        cells += [cell, *map(_added, result.work.added.get(place, ()))]
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    notebook = {"cells": cells, "metadata": lesson.notebook.metadata}
    return json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def _text(html: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": sealed(html)}


def _code(source: str) -> dict[str, Any]:
    empty: dict[str, Any] = {"metadata": {}, "execution_count": None, "outputs": []}
    return {"cell_type": "code", "source": source, **empty}


def _added(cell: Cell) -> dict[str, Any]:
    if cell.is_code:
        return _code(f"# Added or edited by the student\n{cell.source}")
    html = to_html(cell.source, cell.pictures)
    return _text(f"<blockquote><b>Added by the student</b>{html}</blockquote>")


def _outputs(verdict: Verdict | None) -> list[dict[str, Any]]:
    """The verdict, and an error unless it passed, so that nbgrader reads the same score here."""
    headline = verdict.headline if verdict else "Not graded"
    error = {"output_type": "error", "ename": "CheckFailed", "evalue": headline, "traceback": []}
    if verdict is None:
        return [error]
    data = {"text/html": verdict.html(), "text/plain": verdict.text()}
    shown = {"output_type": "display_data", "metadata": {}, "data": data}
    return [shown] if verdict.passed else [shown, error]
