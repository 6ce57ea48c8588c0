"""Each submission's status and score. Every table, page and export is made from these."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from ..grading.doubts import WHOLE_SUBMISSION, Doubt
from ..grading.lesson import Lesson
from ..submissions.identity import safe_id
from .fingerprints import file_stats, lesson_inputs, receipt_digest, work_digest
from .folder import ClassFolder
from .nbgrader.gradebook import CellScore, LessonGradebook, Scores
from .records import Grading, Receipt, load

OUT_OF_DATE = (
    "The submission, lesson or check changed after this was graded. Run `graphcuts grade`."
)


@dataclass
class GradeRow:
    """One student and one lesson: a row of grades.csv."""

    student: str
    name: str
    lesson: Lesson
    receipt: Receipt
    grading: Grading
    marks: Scores
    is_current: bool  # none of the grade's inputs has changed since it was graded

    @property
    def status(self) -> str:
        """A grade is final, or "graded", only when no cell waits for a person."""
        if self.problem:
            return "not_graded"
        return "needs_marking" if self.waiting else "graded"

    @property
    def problem(self) -> str:
        """Why it is not graded. A person can solve that by scoring every cell."""
        if not self.is_current:
            return OUT_OF_DATE
        return self.grading.problem if set(self.waiting) - {WHOLE_SUBMISSION} else ""

    @property
    def waiting(self) -> list[str]:
        """The cells that wait for a person, in the lesson's order."""
        return [cell for cell in self._cells if self.score_of(cell) is None]

    def score_of(self, cell: str) -> float | None:
        """None while the cell waits for a person."""
        if not self.is_current or self._is_over_maximum(cell):
            return None
        return self.marks.cells[cell].score

    @property
    def auto_score(self) -> float | None:
        checks = self.lesson.checks.values()
        return None if self.problem else sum(self.marks.cells[cell].auto or 0 for cell in checks)

    @property
    def score(self) -> float | None:
        """With marks and any late penalty. A cell that waits adds nothing yet."""
        total = sum(self.score_of(cell) or 0 for cell in self._cells)
        return None if self.problem else max(0, total - self.marks.penalty)

    @property
    def doubts(self) -> list[Doubt]:
        """The doubts that nobody has settled yet. They are for the instructor only."""
        if not self.is_current:
            return []
        waiting = self.waiting
        doubts = [Doubt(cell, reason) for cell, reason in self.grading.doubts if cell in waiting]
        for cell in filter(self._is_over_maximum, waiting):
            given, worth = self.marks.cells[cell].manual, self.lesson.points.get(cell, 0)
            doubts.append(Doubt(cell, f"{cell} is marked {given:g}, but is out of {worth:g}."))
        return doubts

    @property
    def notes(self) -> list[str]:
        """How the files were read. The student sees these too."""
        notes = list(self.grading.notes) if self.is_current else []
        usual_name = self.receipt.file.rpartition("/")[2] in ("", f"{self.lesson.name}.ipynb")
        if not usual_name and not self.problem:
            notes.insert(0, f"Graded {self.receipt.file}.")
        return notes + [f"Not run: {file}." for file in self.receipt.unused]

    @property
    def _cells(self) -> list[str]:
        whole = [WHOLE_SUBMISSION] if WHOLE_SUBMISSION in self.marks.cells else []
        return [*whole, *self.lesson.points]

    def _is_over_maximum(self, cell: str) -> bool:
        manual = self.marks.cells.get(cell, CellScore()).manual
        return (manual or 0) > self.lesson.points.get(cell, 0)


def grade_rows(folder: ClassFolder, db: Connection, lesson: Lesson) -> Iterator[GradeRow]:
    """One row for each student who handed the lesson in."""
    if not (students := folder.students(lesson.name)):
        return
    book, shared = LessonGradebook(db, lesson.name), lesson_inputs(folder, lesson)
    for student in students:
        receipt = load(db, Receipt, lesson.name, student)
        grading, marks = load(db, Grading, lesson.name, student), book.scores(student)
        place = folder.submitted(lesson.name, student)
        is_unchanged = grading.file_stats == file_stats(place)
        work = grading.inputs["work"] if is_unchanged else work_digest(place)
        inputs = shared | {"work": work, "receipt": receipt_digest(receipt)}
        is_current = bool(grading.inputs) and grading.inputs.items() <= inputs.items()
        is_current &= set(lesson.points) <= set(marks.cells)

        entered = book.student_name(student)  # which a person may have edited in Formgrader
        is_default = entered in ("", student, safe_id(receipt.name))
        name = receipt.name if is_default else entered
        yield GradeRow(student, name, lesson, receipt, grading, marks, is_current)
