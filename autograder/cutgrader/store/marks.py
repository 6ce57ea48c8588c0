"""Keeps each mark with the exact thing that was marked.

When a submission is graded again, every mark goes into the student's archive. Those whose answer
is unchanged then come back. Any other becomes a doubt, which shows the old mark to the marker.
"""

from collections.abc import Collection, Iterator, Mapping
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
    comment: str = ""
    accepted: list[str] = field(default_factory=list)  # the doubts that they resolved
    is_replaced: bool = False  # they have since settled another answer at this cell

    @property
    def has_score(self) -> bool:
        return self.score is not None or self.extra is not None or bool(self.accepted)

    def is_for(self, grading: Grading) -> bool:
        """The same files hold the same answer, even if a new grader gives it a new fingerprint."""
        same_files = self.work == grading.inputs.get("work")
        return same_files or self.fingerprint == _fingerprint(grading, self.cell)

    def description(self) -> str:
        """Empty if losing this mark could not matter to the student."""
        parts = [f'the comment "{self.comment}"'] if self.comment else []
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
        if mark.comment:
            comments[_comment_box(cell, new)] = mark.comment

    unchanged = {cell for cell in scores if _looks_the_same(cell, old, new)}
    unchanged |= {name for name, cell in new.commented.items() if cell in unchanged}
    book.set_scores(student, scores, comments, unchanged)
    _save_archive(book, student, archive)
    save(book.db, new, lesson.name, student)


def update_cells(book: LessonGradebook, lesson: Lesson) -> None:
    """Make the gradebook's cells the lesson's. Marks on a removed cell go into the archive."""
    known = book.graded_cells() - {WHOLE_SUBMISSION}
    removed, added = known - set(lesson.points), set(lesson.points) - known
    boxes = commented_cells(lesson)
    for student in students_with(book.db, Grading, lesson.name):
        grading = load(book.db, Grading, lesson.name, student)
        marks = _current_marks(book.scores(student), grading)
        lose_comment = {cell for box, cell in grading.commented.items() if box not in boxes}
        leaving = [m for m in marks if m.cell in removed or (m.comment and m.cell in lose_comment)]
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
    graded = {lesson.comment_cell(cell): cell for cell in lesson.points}
    boxes = (c.name for c, role in zip(lesson.cells, lesson.roles) if role in ("answer", "written"))
    return {name: graded.get(name, WHOLE_SUBMISSION) for name in boxes}


def left_with_marks(book: LessonGradebook, present: Collection[str]) -> dict[str, str]:
    """Work digest -> student, for marked work whose folder is no longer in submitted/."""
    found = {}
    for student in set(students_with(book.db, Grading, book.lesson)) - set(present):
        grading = load(book.db, Grading, book.lesson, student)
        if any(mark.description() for mark in _current_marks(book.scores(student), grading)):
            found[grading.inputs["work"]] = student
    return found


def _comment_box(cell: str, grading: Grading) -> str:
    return next((box for box, graded in grading.commented.items() if graded == cell), "")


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
        comments = (
            text for box, text in scores.comments.items() if grading.commented.get(box) == cell
        )
        mark.comment = "\n\n".join(comments)
        if mark.has_score or mark.comment:
            yield mark


def _with_current_marks(archive: list[Mark], scores: Scores, grading: Grading) -> list[Mark]:
    current = list(_current_marks(scores, grading))
    settled = {mark.cell for mark in current if mark.score is not None or mark.accepted}
    return [replace(m, is_replaced=m.is_replaced or m.cell in settled) for m in archive] + current


def _take_back(archive: list[Mark], cell: str, grading: Grading) -> Mark:
    """Move out of the archive all that still holds for this answer. A later mark wins.

    A score holds while the cell has the same points. A comment needs a cell to be shown on.
    """
    taken = _empty_mark(cell, grading)
    for mark in archive:
        if mark.cell != cell or not mark.is_for(grading):
            continue
        if mark.comment and _comment_box(cell, grading):
            taken.comment, mark.comment = mark.comment, ""
        if mark.has_score and mark.points == taken.points:
            taken.score, taken.extra, taken.accepted = mark.score, mark.extra, mark.accepted
            mark.score, mark.extra, mark.accepted = None, None, []
    archive[:] = [mark for mark in archive if mark.has_score or mark.comment]
    return taken


def _old_marks(archive: list[Mark], cell: str, points: float, grading: Grading) -> Iterator[str]:
    """A doubt for each archived mark that nobody has replaced yet."""
    for mark in archive:
        if mark.cell == cell and not mark.is_replaced and (given := mark.description()):
            if mark.is_for(grading) and mark.points != points:
                yield f"{cell} is now out of {points:g}. Its old mark was {given}."
            else:
                yield f"The answer at {cell} changed after it was marked. Its old mark was {given}."


def _load_archive(book: LessonGradebook, student: str) -> list[Mark]:
    return [Mark(**mark) for mark in load(book.db, ArchivedMarks, book.lesson, student).marks]


def _save_archive(book: LessonGradebook, student: str, archive: list[Mark]) -> None:
    save(book.db, ArchivedMarks(list(map(asdict, archive))), book.lesson, student)
