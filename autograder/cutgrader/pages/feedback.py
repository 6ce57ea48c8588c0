"""One self-contained page for a student and lesson."""

import re
from dataclasses import replace

from sqlalchemy import Connection

from ..checking.verdict import Verdict
from ..files import write
from ..grading.roles import checked_exercise
from ..store.folder import ClassFolder
from ..store.grade_rows import GradeRow
from ..store.records import Details, load
from ..submissions.uploads import BOOKKEEPING, is_linked
from .markup import macros_in, page, to_html

NOT_ATTEMPTED = "Your function still raises `NotImplementedError`."


def feedback_page(row: GradeRow, details: Details) -> bytes:
    """The page never shows `row.doubts`, which are for the instructor only."""
    lesson, sections, question, macros = row.lesson, [], "", ""
    comments = dict(row.marks.comments)
    for cell, given, role in zip(lesson.cells, lesson.notebook.cells, lesson.roles):
        if not role and not cell.is_code:
            question = re.split(r"^(?=#+ )", cell.source, flags=re.MULTILINE)[-1]
            macros += macros_in(cell.source)
        elif role in ("check", "written"):
            name = checked_exercise(given) if role == "check" else cell.name
            commented = lesson.comment_cell(cell.name)
            comments.pop(commented, "")
            mark = row.marks.cells.get(cell.name)
            sections.append({
                "name": name,
                "is_written": role == "written",
                "question": to_html(question, macros=macros),
                "answer": details.answers.get(name, ""),
                "verdict": _verdict(details, name),
                "score": row.score_of(cell.name),
                "extra": _extra_credit(row, cell.name),
                "by_hand": mark is not None and mark.manual is not None,
                "points": lesson.points[cell.name],
                "comment": to_html(row.marks.comments.get(commented, ""), breaks=True),
            })  # fmt: skip
    return page(
        "feedback.html",
        row=row,
        sections=sections,
        extra=sum(_extra_credit(row, cell) for cell in row.marks.cells),
        other_comments=[to_html(text, breaks=True) for text in comments.values()],
    )


def _extra_credit(row: GradeRow, cell: str) -> float:
    """It counts only once the cell has a score."""
    if cell not in row.marks.cells or row.score_of(cell) is None:
        return 0
    return row.marks.cells[cell].extra or 0


def _verdict(details: Details, exercise: str) -> Verdict | None:
    """The check's verdict, without its advice on how to go on in the notebook."""
    if exercise not in details.verdicts:
        return None
    verdict = Verdict(**details.verdicts[exercise])
    return replace(verdict, message=NOT_ATTEMPTED) if verdict.status == "unattempted" else verdict


def write_feedback(folder: ClassFolder, db: Connection, row: GradeRow) -> None:
    lesson, student = row.lesson.name, row.student
    path, submitted = folder.feedback(lesson, student), folder.submitted(lesson, student)
    write(path, feedback_page(row, load(db, Details, lesson, student)))
    for name in () if is_linked(submitted) else BOOKKEEPING:  # for `nbgrader release_feedback`
        if (submitted / name).is_file() and not (submitted / name).is_symlink():
            write(path.with_name(name), (submitted / name).read_bytes())
