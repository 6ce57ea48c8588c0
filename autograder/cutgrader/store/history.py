"""Notices each change to a final grade or to lateness, and finds its cause."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from .fingerprints import CHANGES, digest_of
from .grade_rows import GradeRow
from .records import Published, lessons_with, load, save, students_with

GONE = "not handed in"


class Change(NamedTuple):
    student: str
    lesson: str
    before: str
    after: str
    cause: str


def record_changes(db: Connection, rows: Mapping[str, Sequence[GradeRow]]) -> list[Change]:
    """Compare the rows with what was last published, and store them. The caller commits."""
    changes = [change for name in rows for change in _changes(db, name, rows[name])]
    for name in dict.fromkeys([*rows, *lessons_with(db, Published)]):
        changes += _departures(db, name, rows.get(name))
    return changes


def _changes(db: Connection, lesson: str, rows: Sequence[GradeRow]) -> Iterator[Change]:
    """A row that is out of date has no grade to compare, until it is graded again."""
    for row in rows:
        if row.is_current:
            old = load(db, Published, lesson, row.student)
            new = _published(row, old)
            is_new_grade = old.was_final and new.grade != old.grade
            if is_new_grade or (old.grade and new.lateness != old.lateness):
                yield Change(row.student, lesson, _text(old), _text(new), _cause(old, new))
            if new != old:
                save(db, new, lesson, row.student)


def _departures(db: Connection, lesson: str, rows: Sequence[GradeRow] | None) -> Iterator[Change]:
    """Final grades that no longer have a row. `rows` is None if the lesson itself has gone."""
    cause = "the lesson left source/" if rows is None else "the folder left submitted/"
    present = {row.student for row in rows or ()}
    for student in sorted(set(students_with(db, Published, lesson)) - present):
        old = load(db, Published, lesson, student)
        if old.was_final and old.grade != GONE:
            yield Change(student, lesson, _text(old), GONE, cause)
            save(
                db, Published(GONE, old.lateness, True, old.inputs | {"work": ""}), lesson, student
            )


def _describe_grade(status: str, score: float | None, maximum: float) -> str:
    return f"{score:.10g} / {maximum:.10g}" if status == "graded" else status


def _describe_lateness(is_late: bool, penalty: float) -> str:
    words = ["LATE"] if is_late else []
    return ", ".join([*words, f"late penalty {penalty:.10g}"] if penalty else words)


def _published(row: GradeRow, old: Published) -> Published:
    marks = {
        cell: (score.manual, score.extra, score.is_open) for cell, score in row.marks.cells.items()
    }
    return Published(
        _describe_grade(row.status, row.score, row.lesson.max_score),
        _describe_lateness(row.receipt.late, row.marks.penalty),
        old.was_final or row.status == "graded",
        row.grading.inputs | {"marks": digest_of(sorted(marks.items()))},
    )


def _text(published: Published) -> str:
    return f"{published.grade} ({published.lateness})" if published.lateness else published.grade


def _cause(old: Published, new: Published) -> str:
    changed = [name for name, digest in old.inputs.items() if new.inputs.get(name) != digest]
    # New files bring a new receipt, and may no longer depend on this machine.
    implied = ("receipt", "machine") if "work" in changed else ()
    causes = [CHANGES[name] for name in changed if name in CHANGES and name not in implied]
    if not causes and "marks" in changed:
        causes.append("a mark changed in Formgrader")
    if not causes and old.lateness != new.lateness:
        causes.append("the due date, the late policy or the LMS's late flag changed")
    return "; ".join(causes) or "it was graded again"
