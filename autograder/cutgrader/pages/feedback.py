"""One self-contained page for a student and lesson."""

import re

from sqlalchemy import Connection

from ..checking.verdict import Verdict
from ..files import write
from ..grading.roles import checked_exercise
from ..store.folder import ClassFolder
from ..store.grade_rows import GradeRow
from ..store.records import Details, load
from ..submissions.uploads import BOOKKEEPING, is_linked
from .markup import page, to_html


def feedback_page(row: GradeRow, details: Details) -> bytes:
    lesson, sections, question = row.lesson, [], ""
    for cell, given, role in zip(lesson.cells, lesson.notebook.cells, lesson.roles):
        if not role and not cell.is_code:
            question = re.split(r"^(?=#+ )", cell.source, flags=re.MULTILINE)[-1]
        elif role in ("check", "written"):
            name = checked_exercise(given) if role == "check" else cell.name
            commented = lesson.comment_cell(cell.name)
            verdict, mark = details.verdicts.get(name), row.marks.cells.get(cell.name)
            sections.append({
                "name": name,
                "is_written": role == "written",
                "question": to_html(question),
                "answer": details.answers.get(name, ""),
                "verdict": verdict and Verdict(**verdict),
                "score": row.score_of(cell.name),
                "by_hand": mark is not None and mark.manual is not None,
                "points": lesson.points[cell.name],
                "comment": to_html(row.marks.comments.get(commented, "")),
            })  # fmt: skip
    return page("feedback.html", row=row, sections=sections)


def write_feedback(folder: ClassFolder, db: Connection, row: GradeRow) -> None:
    lesson, student = row.lesson.name, row.student
    path, submitted = folder.feedback(lesson, student), folder.submitted(lesson, student)
    write(path, feedback_page(row, load(db, Details, lesson, student)))
    for name in () if is_linked(submitted) else BOOKKEEPING:  # for `nbgrader release_feedback`
        if (submitted / name).is_file() and not (submitted / name).is_symlink():
            write(path.with_name(name), (submitted / name).read_bytes())
