"""The last step of grading and exporting: write the tables and the feedback pages."""

from collections.abc import Sequence

from ..pages.feedback import write_feedback
from ..pages.tables import exercise_table, grades_table, write_table
from ..store.nbgrader.gradebook import LessonGradebook
from ..store.nbgrader.late_policy import apply_late_policy
from ..store.open_class import OpenClass


def publish(course: OpenClass, lessons: Sequence[str]) -> list[str]:
    """Write the tables, and these lessons' feedback. Returns messages for the instructor."""
    for name in lessons:
        due = LessonGradebook(course.db, name).has_due_date()
        timed = [r.student for r in course.rows(name) if (due and r.marks.time) or r.marks.penalty]
        apply_late_policy(course.folder, name, timed)
        for row in course.rows(name):
            write_feedback(course.folder, course.db, row)
    messages = write_table(course.folder, course.db, "grades.csv", all_grades(course))
    for name in filter(course.folder.students, course.lessons):
        table = exercise_table(course.lessons[name], course.rows(name))
        messages += write_table(course.folder, course.db, f"scores/{name}.csv", table)
    return messages


def all_grades(course: OpenClass) -> bytes:
    return grades_table(row for name in course.lessons for row in course.rows(name))
