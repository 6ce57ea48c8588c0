"""The last step of grading and exporting: write the tables, the feedback and the history."""

from collections.abc import Collection

from ..pages.feedback import write_feedback
from ..pages.summary import describe_change
from ..pages.tables import append_history, exercise_table, grades_table, write_table
from ..store.grade_rows import GradeRow
from ..store.history import Change, record_changes
from ..store.nbgrader.gradebook import LessonGradebook
from ..store.nbgrader.late_policy import apply_late_policy
from ..store.open_class import OpenClass


def publish(course: OpenClass, lessons: Collection[str]) -> list[str]:
    """Publish, and return everything that the instructor should be told."""
    _, changed, messages = write_everything(course, lessons)
    return [*(f"Changed: {describe_change(change)}" for change in changed), *messages]


def write_everything(
    course: OpenClass, lessons: Collection[str]
) -> tuple[dict[str, list[GradeRow]], list[Change], list[str]]:
    """Write all the tables. Write the feedback for `lessons`, and for any grade that changed.

    Returns each lesson's rows, the changes to final grades, and messages.
    """
    folder, db = course.folder, course.db
    rows = {name: _rows_with_penalties(course, name) for name in course.lessons}
    changed = record_changes(db, rows)
    append_history(folder, changed)  # before any table shows a change
    db.commit()

    affected = {(change.lesson, change.student) for change in changed}
    every = [row for some in rows.values() for row in some]
    for row in every:
        name = row.lesson.name
        if row.is_current and (name in lessons or (name, row.student) in affected):
            write_feedback(folder, db, row)
    messages = [
        f"Grading of {name} waits until this is mended. {fault}"
        for name, fault in course.faults.items()
    ]
    messages += write_table(folder, db, "grades.csv", grades_table(every))
    for name in filter(rows.get, rows):
        table = exercise_table(course.lessons[name], rows[name])
        messages += write_table(folder, db, f"scores/{name}.csv", table)
    return rows, changed, messages


def _rows_with_penalties(course: OpenClass, lesson: str) -> list[GradeRow]:
    rows, due = list(course.rows(lesson)), LessonGradebook(course.db, lesson).due_date()
    late = [
        row.student
        for row in rows
        if row.marks.penalty or (due and row.marks.time and row.marks.time > due)
    ]
    apply_late_policy(course.folder, lesson, late)
    return list(course.rows(lesson)) if late else rows
