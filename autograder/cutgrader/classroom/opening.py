"""The first step of every command that works in a class folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..authoring.class_lessons import current_lessons
from ..errors import UserError
from ..store.folder import ClassFolder
from ..store.migrations import migrate
from ..store.nbgrader.gradebook import connect
from ..store.open_class import OpenClass, course_files
from ..store.roster import update_ids


@contextmanager
def open_class(root: Path, *required: str | None) -> Iterator[OpenClass]:
    """Lock the folder, finish what a killed run left undone, and release any edited lesson.

    A fault in a lesson's source is an error only if that lesson is one of `required`.
    """
    folder = ClassFolder(root)
    with folder.locked(), connect(folder) as db:
        migrate(folder, db)
        update_ids(folder, db)
        lessons, faults = current_lessons(folder, db)
        for name in filter(None, required):
            if name in faults:
                raise UserError(faults[name])
            folder.require_lesson(name)
        yield OpenClass(folder, db, lessons, course_files(folder, db), faults)
