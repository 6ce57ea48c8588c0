"""The CSV tables: grades.csv, the scores by exercise, and history.csv."""

import csv
import hashlib
import io
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from ..files import write
from ..grading.lesson import Lesson
from ..store.folder import ClassFolder
from ..store.grade_rows import GradeRow
from ..store.history import Change
from ..store.records import TableDigest, load, save

COLUMNS = ("student_id", "name", "lesson", "status", "auto_score", "auto_max", "score",
           "max_score", "late", "submitted_at", "late_penalty", "notes")  # fmt: skip
HISTORY_COLUMNS = ("time", "student_id", "lesson", "before", "after", "cause")


def grades_table(rows: Iterable[GradeRow]) -> bytes:
    lines = (
        (row.student, row.name, row.lesson.name, row.status, row.auto_score, row.lesson.auto_max,
         row.score, row.lesson.max_score, "LATE" if row.receipt.late else "", row.marks.time,
         row.marks.penalty or None, _notes(row))
        for row in rows
    )  # fmt: skip
    return _table(COLUMNS, lines)


def _notes(row: GradeRow) -> str:
    reasons = [doubt.reason for doubt in row.doubts]
    return " ".join(filter(None, [row.problem, *reasons, *row.notes]))


def exercise_table(lesson: Lesson, rows: Iterable[GradeRow]) -> bytes:
    cells = {**lesson.checks, **{name: name for name in lesson.written}}
    titles = [f"{name} (of {lesson.points[cell]:g})" for name, cell in cells.items()]
    lines = (
        (row.student, row.name, row.status, *map(row.score_of, cells.values()), row.score)
        for row in rows
    )
    return _table(("student_id", "name", "status", *titles, "score"), lines)


def write_table(folder: ClassFolder, db: Connection, name: str, data: bytes) -> list[str]:
    """A table that a person has edited is kept beside the new one, and a message says so."""
    path, messages = folder.root / name, []
    present = path.read_bytes() if path.is_file() else data
    digest = hashlib.sha256(present).hexdigest()
    if present != data and digest != load(db, TableDigest, name).digest:
        copy = path.with_stem(f"{path.stem}-edited-{digest[:6]}")
        write(copy, present)
        messages.append(f"{name} was edited. That changes no grade; your copy is now {copy.name}.")
    write(path, data)
    save(db, TableDigest(hashlib.sha256(data).hexdigest()), name)
    db.commit()
    return messages


def append_history(folder: ClassFolder, changes: Sequence[Change]) -> None:
    if changes:
        path, now = folder.root / "history.csv", datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
        earlier = (
            path.read_bytes().rstrip() + b"\r\n" if path.exists() else _lines([HISTORY_COLUMNS])
        )
        write(path, earlier + _lines((now, *change) for change in changes))


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    return _lines([header, *rows])


def _lines(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_field, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def _field(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(value, int | float):
        return f"{value:.10g}"
    text = "" if value is None else str(value)[:30_000]
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
