"""The notebook that Formgrader shows: the lesson, the student's text, verdicts and doubts.

It has none of the student's metadata, and their text is already rendered and cleaned, so it is safe
in any viewer. The lesson's own text stays Markdown, which `marking_guides.py` renders.
"""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from ..checking.verdict import Verdict
from ..grading.cells import Cell
from ..grading.doubts import WHOLE_SUBMISSION
from ..grading.lesson import Lesson
from ..grading.rebuild import Work
from ..grading.result import Result
from ..grading.roles import checked_exercise
from .attachments import ShownFile, shown_files
from .markup import folded_source, macros_in, sealed, source_html, to_html

LESSON_TEXT = "lesson_text"  # a key in the metadata of a cell that is still Markdown
MOST_RENDERED = 50  # added text cells. Any later one is shown as its source.
WHOLE_SUBMISSION_FLAGS = {
    "grade_id": WHOLE_SUBMISSION,
    "grade": True,
    "points": 0,
    "solution": False,
    "locked": False,
    "task": False,
    "schema_version": 3,
}


def marking_files(
    lesson: Lesson, result: Result, doubts: Sequence[Sequence[str]]
) -> dict[str, bytes]:
    """The files for autograded/STUDENT/LESSON/, by name. Each doubt is [cell, reason]."""
    known = [*lesson.cells, *result.work.answers.values()]
    files = shown_files(result.attachments, {*result.work.code, *(cell.source for cell in known)})
    cells = _View(lesson, result, doubts, files).cells()
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    notebook = {"cells": cells, "metadata": lesson.notebook.metadata}
    data = json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()
    return {file.path: file.data for file in files} | {f"{lesson.name}.ipynb": data}


def answer_html(lesson: Lesson, work: Work, name: str) -> str:
    """A written answer, with the macros that were defined above it. Empty if it is blank."""
    place = [cell.name for cell in lesson.cells].index(name)
    answer = work.answers.get(place, Cell(False, ""))
    return to_html(answer.source, answer.pictures, _macros_above(lesson, work, place))


def _macros_above(lesson: Lesson, work: Work, place: int) -> str:
    cells = list(work.added.get(-1, ()))
    for i in range(place):
        cells += [work.answers.get(i, lesson.cells[i]), *work.added.get(i, ())]
    return "".join(macros_in(cell.source) for cell in cells if not cell.is_code)


class _View:
    def __init__(
        self,
        lesson: Lesson,
        result: Result,
        doubts: Sequence[Sequence[str]],
        files: Sequence[ShownFile],
    ) -> None:
        self.lesson, self.result, self.doubts, self.files = lesson, result, doubts, files
        self.work, self.scores = result.work, result.scores(lesson)
        self.rendered = 0

    def cells(self) -> list[dict[str, Any]]:
        cells = [*self._top(), *self._added(-1)]
        for place in range(len(self.lesson.cells)):
            cells += [*self._at(place), *self._added(place)]
        return cells

    def _top(self) -> list[dict[str, Any]]:
        cells, html = [], ""
        if doubt := self._doubt(WHOLE_SUBMISSION):
            cells.append(_text(doubt + self._files_for(WHOLE_SUBMISSION)))
            cells[0]["metadata"] = {"nbgrader": WHOLE_SUBMISSION_FLAGS}
        if self.result.problem:
            html += (
                f'<div class="alert alert-danger"><b>Not graded.</b> {escape(self.result.problem)} '
                "To grade it by hand, enter a score at every question.</div>"
            )
        if self.result.notes:
            items = "".join(f"<li>{escape(note)}</li>" for note in self.result.notes)
            html += f"<b>Notes from the grader</b><ul>{items}</ul>"
        if not doubt:
            html += self._files_for(WHOLE_SUBMISSION, all_open=bool(self.result.problem))
        return [*cells, _text(html)] if html else cells

    def _at(self, place: int) -> list[dict[str, Any]]:
        """The lesson's cell, or the student's answer in its place. A check's doubt comes first."""
        given, role = self.lesson.notebook.cells[place], self.lesson.roles[place]
        name, shown = self.lesson.cells[place].name, self.work.answers.get(place)
        before = []
        if role == "written":
            html = answer_html(self.lesson, self.work, name)
            html = html + folded_source(shown.source) if shown else "<p><i>No answer.</i></p>"
            cell = _text(self._doubt(name) + html + self._files_for(name, all_open=True))
        elif given.cell_type == "code":
            cell = _code((shown or given).source)
        else:
            cell = {
                "cell_type": "markdown",
                "metadata": {LESSON_TEXT: True},
                "source": given.source,
            }
        if role:
            cell["metadata"]["nbgrader"] = given.metadata.nbgrader
        if role == "check":
            cell["outputs"] = _outputs(self.result.verdicts.get(checked_exercise(given)))
            if doubt := self._doubt(name):
                before.append(_text(self._files_for(name) + doubt))
        return [*before, cell]

    def _added(self, place: int) -> list[dict[str, Any]]:
        cells = []
        added = self.work.added.get(place, ())
        macros = _macros_above(self.lesson, self.work, place + 1) if added else ""
        for cell in added:
            if cell.is_code:
                cells.append(_code(f"# Added or edited by the student\n{cell.source}"))
                continue
            html = source_html(cell.source)
            if self.rendered < MOST_RENDERED:
                self.rendered += 1
                html = to_html(cell.source, cell.pictures, macros) + folded_source(cell.source)
            cells.append(_text(f"<blockquote><b>Added by the student</b>{html}</blockquote>"))
        return cells

    def _reasons(self, cell: str) -> list[str]:
        return [reason for at, reason in self.doubts if at == cell]

    def _doubt(self, cell: str) -> str:
        """The reasons, and what to do. The page's style sheet hides that once it is done."""
        if not (reasons := self._reasons(cell)):
            return ""
        if cell == WHOLE_SUBMISSION:
            advice = (
                "Check this. Then press Resolve to accept the work as it is shown below. "
                "To grade another file, copy it over the notebook in submitted/."
            )
        elif cell in self.scores:
            advice = (
                f"Enter a score, or press Resolve to accept the grader's {self.scores[cell]:g}."
            )
        else:
            advice = "Enter a score."
        lines = "".join(f"<div>{escape(reason)}</div>" for reason in reasons)
        return (
            f'<div class="alert alert-warning doubt" data-cell="{escape(cell)}">{lines}'
            f'<b class="advice">{advice}</b></div>'
        )

    def _files_for(self, cell: str, all_open: bool = False) -> str:
        """Every file that was sent. Those that a doubt at this cell names are unfolded."""
        reasons = " ".join(self._reasons(cell))
        files = "".join(file.html(all_open or file.name in reasons) for file in self.files)
        return files and f"<p><b>Other files that the student sent</b></p>{files}"


def _text(html: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": sealed(html)}


def _code(source: str) -> dict[str, Any]:
    empty: dict[str, Any] = {"metadata": {}, "execution_count": None, "outputs": []}
    return {"cell_type": "code", "source": source, **empty}


def _outputs(verdict: Verdict | None) -> list[dict[str, Any]]:
    """The verdict, and an error unless it passed, so that nbgrader reads the same score here."""
    headline = verdict.headline if verdict else "Not graded"
    error = {"output_type": "error", "ename": "CheckFailed", "evalue": headline, "traceback": []}
    if verdict is None:
        return [error]
    data = {"text/html": verdict.html(), "text/plain": verdict.text()}
    shown = {"output_type": "display_data", "metadata": {}, "data": data}
    return [shown] if verdict.passed else [shown, error]
