"""The lists of lessons and submissions in Formgrader.

nbgrader takes the course folder's name for a glob pattern, so it finds nothing in `Vision [27]`.
It also calls a grade up to date whenever timestamp.txt is unchanged.
"""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.apps.api import NbGraderAPI

from ...errors import UserError
from ...submissions.uploads import folder_uploads, is_linked
from ..folder import ClassFolder
from .patching import replace, root_of


def replace_listings(up_to_date: Callable[[Path, str], set[str]]) -> None:
    """`up_to_date(class folder, lesson)` gives the students whose work needs no grading."""

    def autograded(api: Any, stock: Callable[[str], set[str]], lesson: str) -> set[str]:
        try:
            return up_to_date(root_of(api), lesson) if _students(api, None, lesson) else set()
        except UserError:  # the class is busy, or the lesson has a fault. Each button says which.
            return stock(lesson)

    replace(NbGraderAPI, "get_source_assignments", _lessons)
    replace(NbGraderAPI, "get_submitted_students", _students)
    replace(NbGraderAPI, "get_submitted_timestamp", _time)
    replace(NbGraderAPI, "get_autograded_students", autograded)


def _lessons(api: Any, stock: Any) -> set[str]:
    return {path.name for path in root_of(api).glob("source/[!.]*/")}


def _students(api: Any, stock: Any, lesson: str) -> set[str]:
    folder = ClassFolder(root_of(api))
    lessons = _lessons(api, stock) if lesson == "*" else [lesson]
    return {student for name in lessons for student in folder.students(name)}


def _time(api: Any, stock: Any, lesson: str, student: str) -> datetime | None:
    """With nbgrader's reader, one damaged timestamp.txt stops the whole list."""
    return submitted_at(ClassFolder(root_of(api)).submitted(lesson, student))


def submitted_at(place: Path) -> datetime | None:
    uploads = [] if is_linked(place) else folder_uploads(place)
    return datetime.fromisoformat(uploads[0].time) if uploads and uploads[0].time else None
