"""Each submission's status and score. Every table, page and export is made from these."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from ..grading.lesson import Lesson
from .fingerprints import checks_digest, work_digest
from .folder import ClassFolder
from .nbgrader.gradebook import LessonGradebook, Marks
from .records import Grading, Receipt, load

OUT_OF_DATE = (
    "The submission, lesson or check changed after this was graded. Run `graphcuts grade`."
)


@dataclass
class GradeRow:
    """One student and one lesson: a row of grades.csv."""

    student: str
    lesson: Lesson
    receipt: Receipt
    record: Grading
    marks: Marks
    is_current: bool

    def score_of(self, cell: str) -> float | None:
        mark = self.marks.grades.get(cell)
        return mark.score if mark and self.is_current and cell not in self.on_paper else None

    @property
    def on_paper(self) -> list[str]:
        """Written answers that are blank in the notebook, but may be in a file beside it."""
        marks = self.marks.grades.items() if self.receipt.papers else ()
        return [c for c, m in marks if c in self.lesson.written and (m.auto, m.manual) == (0, None)]

    @property
    def name(self) -> str:
        return self.receipt.name

    @property
    def unmarked(self) -> list[str]:
        return [cell for cell in self.lesson.points if self.score_of(cell) is None]

    @property
    def problem(self) -> str:
        """Why it is not graded. A person who marks every cell by hand has solved that."""
        return OUT_OF_DATE if not self.is_current else self.record.problem if self.unmarked else ""

    @property
    def status(self) -> str:
        return "not_graded" if self.problem else "needs_marking" if self.unmarked else "graded"

    @property
    def auto_score(self) -> float | None:
        checks = self.lesson.checks.values()
        return None if self.problem else sum(self.marks.grades[cell].auto or 0 for cell in checks)

    @property
    def score(self) -> float | None:
        """With manual marks and any late penalty. A written answer adds nothing until marked."""
        total = sum(self.score_of(cell) or 0 for cell in self.lesson.points)
        return None if self.problem else max(0, total - self.marks.penalty)

    @property
    def doubts(self) -> list[str]:
        over = [
            f"{cell} is marked {mark.manual:g}, but is out of {self.lesson.points[cell]:g}."
            for cell, mark in self.marks.grades.items()
            if (mark.manual or 0) > self.lesson.points[cell]
        ]
        papers = ", ".join(self.receipt.papers)
        blank = [f"{cell} is blank, but may be answered in {papers}." for cell in self.on_paper]
        return [*self.receipt.doubts, *self.record.doubts, *over, *blank]

    @property
    def notes(self) -> list[str]:
        renamed = self.receipt.file not in ("", f"{self.lesson.name}.ipynb")
        renamed &= not self.problem and not self.receipt.file.endswith(f"/{self.lesson.name}.ipynb")
        return [
            *([self.problem] if self.problem else []),
            *self.doubts,
            *([f"Graded {self.receipt.file}."] if renamed else []),
            *(self.record.notes if self.is_current else ()),
            *(f"Not used: {file}." for file in self.receipt.unused),
        ]


def grade_rows(
    folder: ClassFolder, db: Connection, lesson: Lesson, verify: bool = False
) -> Iterator[GradeRow]:
    """One for each student who handed the lesson in. `verify` also looks for changes to their
    files or to the checks."""
    book = LessonGradebook(db, lesson.name)
    checks = checks_digest(folder, lesson) if verify else ""
    for student in folder.students(lesson.name):
        receipt = load(db, Receipt, lesson.name, student)
        record, marks = load(db, Grading, lesson.name, student), book.marks(student)
        current = (record.receipt, record.points) == (receipt.digest, lesson.points)
        current &= set(marks.grades) == set(lesson.points) and bool(record.work)
        if verify and current:
            work = work_digest(folder.submitted(lesson.name, student))
            current = (record.work, record.checks) == (work, checks)
        yield GradeRow(student, lesson, receipt, record, marks, current)
