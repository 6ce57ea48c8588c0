"""The first step of every command that works in a class folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..authoring.class_lessons import current_lessons
from ..store.folder import ClassFolder
from ..store.migrations import migrate
from ..store.nbgrader.gradebook import connect
from ..store.open_class import OpenClass, course_files
from ..store.roster import update_ids


@contextmanager
def open_class(root: Path, lesson: str | None = None) -> Iterator[OpenClass]:
    """Lock the folder, finish what a killed run left undone, and release any edited lesson."""
    folder = ClassFolder(root)
    if lesson:
        folder.require_lesson(lesson)
    with folder.locked(), connect(folder) as db:
        migrate(folder, db)
        update_ids(folder, db)
        yield OpenClass(folder, db, current_lessons(folder, db), course_files(folder, db))
