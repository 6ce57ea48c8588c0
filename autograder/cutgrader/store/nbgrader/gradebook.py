"""Reads and writes nbgrader's gradebook.

This goes to nbgrader's tables directly. Its own methods commit after every cell, so a killed run
could leave half a submission, and they grow slower with the size of the class.
"""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from nbgrader import api, utils
from sqlalchemy import URL, Connection, Table, create_engine, delete, insert, select, update
from sqlalchemy.exc import DatabaseError

from ...errors import UserError
from ...grading.lesson import Lesson
from ...grading.roles import grade_id
from ...submissions.identity import safe_id
from ..folder import COURSE_ID, ClassFolder
from ..records import RECORDS, SCHEMA, ArchivedMarks, Grading, Receipt, load, save

TABLES = api.Base.metadata.tables
CELL, GRADE, COMMENT = TABLES["base_cell"], TABLES["grade"], TABLES["comment"]
SUBMISSION, NOTEBOOK = TABLES["submitted_assignment"], TABLES["submitted_notebook"]
BY_HAND = {GRADE: ("manual_score", "extra_credit"), COMMENT: ("manual_comment",)}
LOCK_SECONDS = 120  # how long to wait for Formgrader, or anything else, to finish writing


def address(folder: ClassFolder) -> URL:
    return URL.create(
        "sqlite", database=str(folder.gradebook), query={"timeout": str(LOCK_SECONDS)}
    )


@contextmanager
def connect(folder: ClassFolder) -> Iterator[Connection]:
    engine = create_engine(address(folder))
    try:
        if not folder.gradebook.exists():
            _create(folder)
        SCHEMA.create_all(engine)
        with engine.connect() as db:
            yield db
    except DatabaseError as error:
        raise UserError(f"{folder.gradebook} cannot be used: {error.orig}") from None
    finally:
        engine.dispose()


def _create(folder: ClassFolder) -> None:
    if any((folder.root / "autograded").glob("*/*")):
        raise UserError(
            f"{folder.gradebook} is missing, and it holds your marks. Restore it, or delete "
            "autograded/ to grade afresh without them."
        )
    # nbgrader runs `alembic` by name, which is not on PATH unless the environment was activated.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )
    partial = folder.gradebook.with_name(".gradebook.db.part")
    partial.unlink(missing_ok=True)
    api.Gradebook(address(folder).set(database=str(partial)), COURSE_ID).close()
    partial.replace(folder.gradebook)


def _row(db: Connection, table: Table, key: dict[str, Any], **values: Any) -> str:
    """The id of the row with this key, made if need be, after setting the values in it."""
    found = db.scalar(select(table.c.id).filter_by(**key))
    if found is None:
        found = key.get("id") or api.new_uuid()
        db.execute(insert(table), {"id": found, **key, **values})
    elif values:
        db.execute(update(table).filter_by(id=found), values)
    return str(found)


class Mark(NamedTuple):
    """One graded cell of one submission. `score` is None while it waits for a person."""

    auto: float | None = None
    manual: float | None = None
    extra: float | None = None

    @property
    def score(self) -> float | None:
        base = self.auto if self.manual is None else self.manual
        return None if base is None else base + (self.extra or 0)


class Marks(NamedTuple):
    grades: dict[str, Mark]
    comments: dict[str, str]
    time: datetime | None = None
    penalty: float = 0


class LessonGradebook:
    """One lesson's part of the gradebook. The caller commits."""

    def __init__(self, db: Connection, lesson: str) -> None:
        self.db, self.lesson = db, lesson
        self.assignment = _row(db, TABLES["assignment"], {"name": lesson}, course_id=COURSE_ID)
        self.notebook = _row(
            db, TABLES["notebook"], {"name": lesson, "assignment_id": self.assignment}
        )
        db.commit()

    def _cells(self, table: Table) -> dict[str, str]:
        """Name -> id, for the cells that have rows in the grade table or in the comment table."""
        kind = "GradeCell" if table is GRADE else "SolutionCell"
        query = select(CELL.c.name, CELL.c.id).filter_by(notebook_id=self.notebook, type=kind)
        return {row.name: row.id for row in self.db.execute(query)}

    def define(self, lesson: Lesson) -> None:
        """Make the gradebook's cells the lesson's. Unlike nbgrader's, this works in mid-term."""
        db, key = self.db, {"notebook_id": self.notebook}
        cells = {grade_id(cell): cell for cell in lesson.notebook.cells if grade_id(cell)}
        db.execute(delete(TABLES["source_cell"]).filter_by(**key))
        for name, cell in cells.items():
            source = {"source": cell.source, "checksum": utils.compute_checksum(cell)}
            kind = {"cell_type": cell.cell_type, "locked": utils.is_locked(cell)}
            _row(db, TABLES["source_cell"], {"name": name, **key}, **source, **kind)
            if name in lesson.points:
                base = _row(db, CELL, {"name": name, "type": "GradeCell", **key})
                worth = {"max_score": lesson.points[name], "cell_type": cell.cell_type}
                _row(db, TABLES["grade_cells"], {"id": base}, **worth)
            if utils.is_solution(cell):
                base = _row(db, CELL, {"name": name, "type": "SolutionCell", **key})
                _row(db, TABLES["solution_cells"], {"id": base})
        answers = {name for name, cell in cells.items() if utils.is_solution(cell)}
        self._drop_cells(GRADE, TABLES["grade_cells"], keep=set(lesson.points))
        self._drop_cells(COMMENT, TABLES["solution_cells"], keep=answers)

    def _drop_cells(self, table: Table, kind: Table, keep: set[str]) -> None:
        for name, cell in self._cells(table).items():
            if name not in keep:
                joined = table.join(NOTEBOOK).join(SUBMISSION)
                query = select(table, SUBMISSION.c.student_id).select_from(joined)
                for row in self.db.execute(query.where(table.c.cell_id == cell)).all():
                    archive = load(self.db, ArchivedMarks, self.lesson, row.student_id)
                    key = load(self.db, Grading, self.lesson, row.student_id).keys.get(name)
                    _archive(archive, table, name, key, row)
                    save(self.db, archive, self.lesson, row.student_id)
                self.db.execute(delete(table).filter_by(cell_id=cell))
                self.db.execute(delete(kind).filter_by(id=cell))
                self.db.execute(delete(CELL).filter_by(id=cell))

    def record(
        self, student: str, record: Grading, scores: dict[str, float | None], time: datetime | None
    ) -> None:
        """Store the automatic scores. A mark or comment stays just while its answer is the same."""
        db = self.db
        person = _row(db, TABLES["student"], {"id": student})
        if name := load(db, Receipt, self.lesson, student).name:  # Formgrader does not escape it
            unnamed = update(TABLES["student"]).filter_by(id=student, last_name=None)
            db.execute(unnamed, {"last_name": safe_id(name), "first_name": ""})
        old = load(db, Grading, self.lesson, student)
        key = {"assignment_id": self.assignment, "student_id": person}
        submission = _row(db, SUBMISSION, key, timestamp=time)
        notebook = _row(db, NOTEBOOK, {"notebook_id": self.notebook, "assignment_id": submission})

        archive = load(db, ArchivedMarks, self.lesson, student)
        for table in (GRADE, COMMENT):
            rows = self._rows(table, notebook)
            for name, cell in self._cells(table).items():
                if name in rows:
                    _archive(archive, table, name, old.keys.get(name), rows[name])
                values = dict.fromkeys(BY_HAND[table])
                values |= archive.marks.pop(f"{table.name} {name} {record.keys.get(name)}", {})
                if table is GRADE:
                    waiting = scores.get(name) is None and values["manual_score"] is None
                    values |= {"auto_score": scores.get(name), "needs_manual_grade": waiting}
                    record.doubts += _doubts(name, values, rows.get(name), old, record)
                if name in rows:
                    db.execute(update(table).filter_by(id=rows[name].id), values)
                else:
                    db.execute(insert(table), {"cell_id": cell, "notebook_id": notebook, **values})
        save(db, archive, self.lesson, student)
        save(db, record, self.lesson, student)

    def _rows(self, table: Table, notebook: str) -> dict[str, Any]:
        names = {cell: name for name, cell in self._cells(table).items()}
        query = select(table).filter_by(notebook_id=notebook).where(table.c.cell_id.in_(names))
        return {names[row.cell_id]: row for row in self.db.execute(query)}

    def marks(self, student: str) -> Marks:
        query = (
            select(NOTEBOOK.c.id, SUBMISSION.c.timestamp, NOTEBOOK.c.late_submission_penalty)
            .join_from(SUBMISSION, NOTEBOOK)
            .where(
                SUBMISSION.c.assignment_id == self.assignment, SUBMISSION.c.student_id == student
            )
            .where(NOTEBOOK.c.notebook_id == self.notebook)
        )
        notebook, time, penalty = self.db.execute(query).first() or ("", None, None)
        grades, comments = self._rows(GRADE, notebook), self._rows(COMMENT, notebook)
        return Marks(
            {
                name: Mark(r.auto_score, r.manual_score, r.extra_credit)
                for name, r in grades.items()
            },
            {name: row.manual_comment for name, row in comments.items() if row.manual_comment},
            time,
            penalty or 0,
        )

    def knows(self, student: str) -> bool:
        query = select(RECORDS.c.kind).filter_by(lesson=self.lesson, name=student)
        return self.db.scalar(query) is not None

    def rename(self, old: str, new: str) -> None:
        """Put one student's work on this lesson, with its marks, under another id."""
        db, students = self.db, TABLES["student"]
        db.execute(update(RECORDS).filter_by(lesson=self.lesson, name=old), {"name": new})
        if person := db.execute(select(students).filter_by(id=old)).first():
            db.execute(insert(students).prefix_with("OR IGNORE"), {**person._asdict(), "id": new})
            theirs = update(SUBMISSION).filter_by(assignment_id=self.assignment, student_id=old)
            db.execute(theirs, {"student_id": new})
            if not db.scalar(select(SUBMISSION.c.id).filter_by(student_id=old)):
                db.execute(delete(students).filter_by(id=old))

    def has_due_date(self) -> bool:
        assignment = TABLES["assignment"]
        return bool(self.db.scalar(select(assignment.c.duedate).filter_by(id=self.assignment)))


def _archive(archive: ArchivedMarks, table: Table, name: str, key: str | None, row: Any) -> None:
    by_hand = {column: getattr(row, column) for column in BY_HAND[table]}
    if any(value is not None for value in by_hand.values()):
        archive.marks[f"{table.name} {name} {key}"] = by_hand


def _doubts(name: str, now: dict[str, Any], before: Any, old: Grading, new: Grading) -> list[str]:
    """What a person should know about a mark that they gave."""
    if now["manual_score"] is None:
        if before is not None and before.manual_score is not None:
            new.notes.append(f"The answer to {name} changed, so its old mark no longer counts.")
        return []
    was, worth = old.points.get(name), new.points[name]
    if was in (None, worth):
        return []
    return [
        f"{name} was marked {now['manual_score']:g} out of {was:g}, and is now out of {worth:g}."
    ]
