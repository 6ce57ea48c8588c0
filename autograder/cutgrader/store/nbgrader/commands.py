"""Makes nbgrader's commands, and Formgrader's buttons for them, call our code in a class folder.

Preprocessors cannot do this. Before any of them runs, nbgrader has followed symlinks, skipped
renamed or resubmitted files, and given up on damaged ones. So we replace the `start` method of
three converters. Another course on the same server still gets nbgrader's own.
"""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader import converters
from nbgrader.plugins import ExportPlugin

from ...errors import UserError
from ..folder import COURSE_ID, ClassFolder, is_class_folder


class Request(NamedTuple):
    """What an nbgrader command was asked to do, for one lesson."""

    root: Path
    lesson: str
    includes: Callable[[str], bool]  # is this student one of those asked for?
    force: bool


Action = Callable[[Request], str]  # returns a message for the user


def use_class_folder(c: Any, root: Path) -> None:
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.course_id = COURSE_ID


def replace_converter(name: str, action: Action) -> None:
    """Make one of `nbgrader.converters` call `action` for each lesson that it is asked for."""
    converter = getattr(converters, name)
    stock = getattr(converter.start, "__wrapped__", converter.start)

    @wraps(stock)
    def start(self: Any) -> None:
        if not is_class_folder(Path(self.coursedir.root)):
            stock(self)
            return
        try:
            for request in _requests(self):
                self.log.info(action(request))
        except UserError as error:
            self.log.error(str(error))
            raise converters.NbGraderException(str(error)) from None

    converter.start = start


def _requests(app: Any) -> list[Request]:
    root, pattern = Path(app.coursedir.root), app.coursedir.assignment_id
    wanted, excluded = app.coursedir.student_id, app.coursedir.student_id_exclude.split(",")

    def includes(student: str) -> bool:
        return (student == wanted or fnmatchcase(student, wanted)) and student not in excluded

    lessons = [name for name in ClassFolder(root).lesson_names() if fnmatchcase(name, pattern)]
    return [Request(root, lesson, includes, app.force) for lesson in lessons or [pattern]]


def replace_export(c: Any, action: Callable[[Path, Path], list[str]]) -> None:
    """Make `nbgrader export` call `action(class folder, output)`, which returns messages."""

    class Export(ExportPlugin):
        def export(self, gradebook: Any) -> None:
            for message in action(Path(self.parent.coursedir.root), Path(self.to or "grades.csv")):
                self.log.warning(message)

    c.ExportApp.plugin_class = Export
