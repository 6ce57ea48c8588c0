"""Reads and writes nbgrader's gradebook.

This goes to nbgrader's tables directly. Its own methods commit after every cell, so a killed run
could leave half a submission, and they grow slower with the size of the class.
"""

import os
import sysconfig
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from nbgrader import api, utils
from sqlalchemy import URL, Connection, Table, create_engine, delete, insert, select, update
from sqlalchemy.exc import DatabaseError

from ...errors import UserError
from ...grading.doubts import WHOLE_SUBMISSION
from ...grading.lesson import Lesson
from ...grading.roles import grade_id
from ..folder import COURSE_ID, ClassFolder
from ..records import RECORDS, SCHEMA

TABLES = api.Base.metadata.tables
CELL, GRADE, COMMENT = TABLES["base_cell"], TABLES["grade"], TABLES["comment"]
SUBMISSION, NOTEBOOK = TABLES["submitted_assignment"], TABLES["submitted_notebook"]
STUDENT = TABLES["student"]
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
    """The id of the row with this key, after setting the values in it. It is made if missing."""
    found = db.scalar(select(table.c.id).filter_by(**key))
    if found is None:
        found = key.get("id") or api.new_uuid()
        db.execute(insert(table), {"id": found, **key, **values})
    elif values:
        db.execute(update(table).filter_by(id=found), values)
    return str(found)


class CellScore(NamedTuple):
    """One graded cell of one submission."""

    auto: float | None = None
    manual: float | None = None
    extra: float | None = None
    is_open: bool = False  # Formgrader shows it as "needs grade", until it is scored or resolved

    @property
    def score(self) -> float | None:
        """None while the cell waits for a person."""
        base = self.manual if self.manual is not None or self.is_open else self.auto
        return None if base is None else base + (self.extra or 0)


class Scores(NamedTuple):
    """All that the gradebook holds on one submission."""

    cells: dict[str, CellScore]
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

    def graded_cells(self) -> set[str]:
        return set(self._cells(GRADE))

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
                self._define_graded(name, lesson.points[name], cell.cell_type)
            if utils.is_solution(cell):
                base = _row(db, CELL, {"name": name, "type": "SolutionCell", **key})
                _row(db, TABLES["solution_cells"], {"id": base})
        answers = {name for name, cell in cells.items() if utils.is_solution(cell)}
        self._drop_cells(GRADE, TABLES["grade_cells"], keep={*lesson.points, WHOLE_SUBMISSION})
        self._drop_cells(COMMENT, TABLES["solution_cells"], keep=answers)

    def _define_graded(self, name: str, points: float, cell_type: str) -> None:
        base = _row(
            self.db, CELL, {"name": name, "type": "GradeCell", "notebook_id": self.notebook}
        )
        _row(self.db, TABLES["grade_cells"], {"id": base}, max_score=points, cell_type=cell_type)

    def _drop_cells(self, table: Table, kind: Table, keep: set[str]) -> None:
        for name, cell in self._cells(table).items():
            if name not in keep:
                self.db.execute(delete(table).filter_by(cell_id=cell))
                self.db.execute(delete(kind).filter_by(id=cell))
                self.db.execute(delete(CELL).filter_by(id=cell))

    def add_submission(self, student: str, name: str, time: datetime | None) -> None:
        """`name` must be safe in HTML. It does not replace a name that a person has entered."""
        _row(self.db, STUDENT, {"id": student})
        if self.student_name(student) in ("", student):
            _row(self.db, STUDENT, {"id": student}, last_name=name or student, first_name="")
        key = {"assignment_id": self.assignment, "student_id": student}
        submission = _row(self.db, SUBMISSION, key, timestamp=time)
        _row(self.db, NOTEBOOK, {"notebook_id": self.notebook, "assignment_id": submission})

    def student_name(self, student: str) -> str:
        query = select(STUDENT.c.first_name, STUDENT.c.last_name).filter_by(id=student)
        return " ".join(filter(None, self.db.execute(query).first() or ()))

    def set_scores(
        self,
        student: str,
        scores: Mapping[str, CellScore],
        comments: Mapping[str, str],
        unchanged: Collection[str],
    ) -> None:
        """Replace a submission's scores and comments.

        Only the `unchanged` cells keep the ids of their rows. So a Formgrader page that still
        shows an old answer cannot put a mark on the new one.
        """
        if WHOLE_SUBMISSION in scores:
            self._define_graded(WHOLE_SUBMISSION, 0, "markdown")
        notebook = self._submission(student)[0]
        columns = ("auto_score", "manual_score", "extra_credit", "needs_manual_grade")
        contents: dict[Table, dict[str, dict[str, Any]]] = {
            GRADE: {name: dict(zip(columns, score)) for name, score in scores.items()},
            COMMENT: {
                name: {"manual_comment": comments.get(name)} for name in self._cells(COMMENT)
            },
        }
        for table, rows in contents.items():
            cells, old = self._cells(table), self._rows(table, notebook)
            kept = {name: row.id for name, row in old.items() if name in unchanged}
            self.db.execute(delete(table).filter_by(notebook_id=notebook))
            for name, values in rows.items():
                key = {"id": kept.get(name) or api.new_uuid(), "cell_id": cells[name]}
                self.db.execute(insert(table), {**key, "notebook_id": notebook, **values})

    def scores(self, student: str) -> Scores:
        notebook, time, penalty = self._submission(student)
        grades, comments = self._rows(GRADE, notebook), self._rows(COMMENT, notebook)
        return Scores(
            {
                name: CellScore(r.auto_score, r.manual_score, r.extra_credit, r.needs_manual_grade)
                for name, r in grades.items()
            },
            {name: row.manual_comment for name, row in comments.items() if row.manual_comment},
            time,
            penalty or 0,
        )

    def _submission(self, student: str) -> tuple[Any, ...]:
        """The id of the submitted notebook, its time, and its late penalty."""
        query = (
            select(NOTEBOOK.c.id, SUBMISSION.c.timestamp, NOTEBOOK.c.late_submission_penalty)
            .join_from(SUBMISSION, NOTEBOOK)
            .where(SUBMISSION.c.assignment_id == self.assignment)
            .where(SUBMISSION.c.student_id == student, NOTEBOOK.c.notebook_id == self.notebook)
        )
        return tuple(self.db.execute(query).first() or ("", None, None))

    def _rows(self, table: Table, notebook: str) -> dict[str, Any]:
        query = select(table, CELL.c.name).join(CELL, table.c.cell_id == CELL.c.id)
        return {
            row.name: row for row in self.db.execute(query.where(table.c.notebook_id == notebook))
        }

    def knows(self, student: str) -> bool:
        query = select(RECORDS.c.kind).filter_by(lesson=self.lesson, name=student)
        return self.db.scalar(query) is not None

    def rename(self, old: str, new: str, name: str) -> None:
        """Put one student's work on this lesson, with its marks, under another id. `name` replaces
        a name that was only the old id."""
        db, students = self.db, STUDENT
        db.execute(update(RECORDS).filter_by(lesson=self.lesson, name=old), {"name": new})
        if person := db.execute(select(students).filter_by(id=old)).first():
            db.execute(insert(students).prefix_with("OR IGNORE"), {**person._asdict(), "id": new})
            if self.student_name(new) == old:
                _row(db, students, {"id": new}, last_name=name, first_name="")
            theirs = update(SUBMISSION).filter_by(assignment_id=self.assignment, student_id=old)
            db.execute(theirs, {"student_id": new})
            if not db.scalar(select(SUBMISSION.c.id).filter_by(student_id=old)):
                db.execute(delete(students).filter_by(id=old))

    def due_date(self) -> datetime | None:
        return self.db.scalar(select(TABLES["assignment"].c.duedate).filter_by(id=self.assignment))
