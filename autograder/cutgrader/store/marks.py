"""Keeps each mark with the exact thing that was marked.

When a submission is graded again, every mark goes into the student's archive. Those whose answer
is unchanged then come back. Any other becomes a doubt, which shows the old mark to the marker.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace

from ..errors import UserError
from ..grading.doubts import WHOLE_SUBMISSION
from ..grading.lesson import Lesson
from .nbgrader.gradebook import CellScore, LessonGradebook, Scores
from .records import ArchivedMarks, Grading, load, save, students_with


@dataclass
class Mark:
    """What a person did at one graded cell, and what they were looking at."""

    cell: str
    fingerprint: str  # of the answer
    work: str  # the digest of all the submitted files
    points: float  # what the cell was worth
    score: float | None = None
    extra: float | None = None
    comments: dict[str, str] = field(default_factory=dict)  # by the cell that each is written on
    accepted: list[str] = field(default_factory=list)  # the doubts that they resolved
    is_replaced: bool = False  # they have since settled another answer at this cell

    def is_for(self, grading: Grading) -> bool:
        """The same files hold the same answer, even if a new grader gives it a new fingerprint."""
        same_files = self.work == grading.inputs.get("work")
        return same_files or self.fingerprint == _fingerprint(grading, self.cell)

    def description(self) -> str:
        """Empty if losing this mark could not matter to the student."""
        parts = [f'the comment "{text[:200]}"' for text in self.comments.values()]
        if self.extra:
            parts.insert(0, f"{self.extra:g} extra credit")
        if self.score is not None and self.cell != WHOLE_SUBMISSION:
            parts.insert(0, f"{self.score:g} out of {self.points:g}")
        return " and ".join(parts)


def store_grading(
    book: LessonGradebook, lesson: Lesson, student: str, new: Grading, auto: Mapping[str, float]
) -> None:
    """Store a grading and its automatic scores. Old marks add to its doubts. The caller commits."""
    old, before = load(book.db, Grading, lesson.name, student), book.scores(student)
    archive = _with_current_marks(_load_archive(book, student), before, old)
    scores: dict[str, CellScore] = {}
    comments: dict[str, str] = {}
    for cell, points in {**lesson.points, WHOLE_SUBMISSION: 0}.items():
        mark = _take_back(archive, cell, new)
        new.doubts += [[cell, reason] for reason in _old_marks(archive, cell, points, new)]
        reasons = _reasons(new, cell)
        if cell in lesson.points or reasons or mark.description():
            score = auto.get(cell) if cell in lesson.points else 0
            is_open = score is None or not set(reasons) <= set(mark.accepted)
            scores[cell] = CellScore(score, mark.score, mark.extra, is_open and mark.score is None)
        comments |= mark.comments

    unchanged = {cell for cell in scores if _looks_the_same(cell, old, new)}
    unchanged |= {name for name, cell in new.commented.items() if cell in unchanged}
    book.set_scores(student, scores, comments, unchanged)
    _save_archive(book, student, archive)
    save(book.db, new, lesson.name, student)


def update_cells(book: LessonGradebook, lesson: Lesson) -> None:
    """Make the gradebook's cells the lesson's. Marks on a removed cell go into the archive."""
    known = book.graded_cells() - {WHOLE_SUBMISSION}
    removed, added = known - set(lesson.points), set(lesson.points) - known
    for student in students_with(book.db, Grading, lesson.name):
        grading = load(book.db, Grading, lesson.name, student)
        marks = _current_marks(book.scores(student), grading)
        leaving = [
            mark
            for mark in marks
            if mark.cell in removed or not set(mark.comments) <= set(commented_cells(lesson))
        ]
        if added and (marked := [m.cell for m in leaving if m.cell in removed and m.description()]):
            raise UserError(
                f"{lesson.name}: the cell {marked[0]} has marks, but it is no longer in the "
                f"lesson, and {min(added)} is new. A new id would lose the marks, so change the id "
                "back. To replace the question, remove it, run `graphcuts grade`, and then add the "
                "new one."
            )
        if leaving:
            _save_archive(book, student, _load_archive(book, student) + leaving)
    book.define(lesson)


def commented_cells(lesson: Lesson) -> dict[str, str]:
    """Each cell that can take a comment, and the graded cell that the comment belongs to."""
    answers = (cell.name for cell, role in zip(lesson.cells, lesson.roles) if role == "answer")
    graded = {lesson.comment_cell(cell): cell for cell in lesson.points}
    return dict.fromkeys(answers, WHOLE_SUBMISSION) | graded


def _fingerprint(grading: Grading, cell: str) -> str:
    """If the answer could not be found, the submission as a whole is what was marked."""
    return grading.fingerprints.get(cell) or grading.inputs.get("work", "")


def _reasons(grading: Grading, cell: str) -> list[str]:
    return [reason for at, reason in grading.doubts if at == cell]


def _looks_the_same(cell: str, old: Grading, new: Grading) -> bool:
    """Would a marker who still has the old page open see all that matters at this cell?"""
    has_new_doubt = not set(_reasons(new, cell)) <= set(_reasons(old, cell))
    same_points = old.points.get(cell) == new.points.get(cell)
    return _empty_mark(cell, old).is_for(new) and same_points and not has_new_doubt


def _empty_mark(cell: str, grading: Grading) -> Mark:
    work, points = grading.inputs.get("work", ""), grading.points.get(cell, 0)
    return Mark(cell, _fingerprint(grading, cell), work, points)


def _current_marks(scores: Scores, grading: Grading) -> Iterator[Mark]:
    for cell in dict.fromkeys([*scores.cells, WHOLE_SUBMISSION]):
        score, mark = scores.cells.get(cell, CellScore()), _empty_mark(cell, grading)
        mark.score, mark.extra = score.manual, score.extra
        mark.accepted = [] if score.is_open else _reasons(grading, cell)
        for name, text in scores.comments.items():
            if grading.commented.get(name) == cell:
                mark.comments[name] = text
        if mark != _empty_mark(cell, grading):
            yield mark


def _with_current_marks(archive: list[Mark], scores: Scores, grading: Grading) -> list[Mark]:
    current = list(_current_marks(scores, grading))
    settled = {mark.cell for mark in current if mark.score is not None or mark.accepted}
    return [replace(m, is_replaced=m.is_replaced or m.cell in settled) for m in archive] + current


def _take_back(archive: list[Mark], cell: str, grading: Grading) -> Mark:
    """Remove from the archive the latest mark on this very answer, and return it.

    If the cell is now worth another number of points, only the comments come back.
    """
    taken = _empty_mark(cell, grading)
    for mark in [mark for mark in archive if mark.cell == cell and mark.is_for(grading)]:
        taken.comments |= mark.comments
        mark.comments = {}
        if mark.points == taken.points:
            archive.remove(mark)
            if mark.score is not None or mark.extra is not None or mark.accepted:
                taken = replace(mark, comments=taken.comments)
    return taken


def _old_marks(archive: list[Mark], cell: str, points: float, grading: Grading) -> Iterator[str]:
    """A doubt for each archived mark that nobody has replaced yet."""
    for mark in archive:
        if mark.cell == cell and not mark.is_replaced and (given := mark.description()):
            if mark.is_for(grading):
                yield f"{cell} is now out of {points:g}. Its old mark was {given}."
            else:
                yield f"The answer at {cell} changed after it was marked. Its old mark was {given}."


def _load_archive(book: LessonGradebook, student: str) -> list[Mark]:
    return [Mark(**mark) for mark in load(book.db, ArchivedMarks, book.lesson, student).marks]


def _save_archive(book: LessonGradebook, student: str, archive: list[Mark]) -> None:
    save(book.db, ArchivedMarks(list(map(asdict, archive))), book.lesson, student)
