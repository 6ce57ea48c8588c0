"""Makes nbgrader's commands, and Formgrader's buttons for them, call our code in a class folder.

Preprocessors cannot do this. Before any of them runs, nbgrader has followed symlinks, skipped
renamed or resubmitted files, and given up on damaged ones. So we replace the `start` method of
three converters.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from nbconvert import NotebookExporter
from nbconvert.preprocessors import Preprocessor
from nbgrader import converters
from nbgrader.plugins import ExportPlugin

from ...errors import UserError
from ..folder import COURSE_ID, ClassFolder, is_class_folder
from .patching import replace, root_of

NO_SANDBOX = (
    "This version of nbgrader would run students' code outside the sandbox, so nothing was graded. "
    "Run `graphcuts grade` on the class folder instead."
)


class Request(NamedTuple):
    """What an nbgrader command was asked to do, for one lesson."""

    root: Path
    lesson: str
    includes: Callable[[str], bool]  # is this student one of those asked for?
    force: bool


# Returns a message for the user. It raises UserError unless all that was asked for was done.
Action = Callable[[Request], str]


def use_class_folder(c: Any, root: Path) -> None:
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.course_id = COURSE_ID


def replace_converter(name: str, action: Action) -> None:
    """Make one of `nbgrader.converters` call `action` for each lesson that it is asked for."""

    def start(app: Any, stock: Callable[[], None]) -> None:
        for_each_lesson(app, action, converters.NbGraderException)

    replace(getattr(converters, name), "start", start)


def for_each_lesson(app: Any, action: Action, failure: type[Exception]) -> None:
    """Log what happened to each lesson. One that fails does not stop the others."""
    problems = []
    with reporting(app, failure):
        for request in _requests(app):
            try:
                app.log.info(action(request))
            except UserError as error:
                problems.append(str(error))
        if problems:
            raise UserError("\n".join(problems))


@contextmanager
def reporting(app: Any, failure: Callable[[str], BaseException]) -> Iterator[None]:
    """Log an error that the user can mend, and raise the exception that nbgrader expects."""
    try:
        yield
    except (UserError, OSError) as error:
        app.log.error(str(error))
        raise failure(str(error)) from None


def _requests(app: Any) -> list[Request]:
    root, pattern = root_of(app), app.coursedir.assignment_id
    wanted, excluded = app.coursedir.student_id or "*", app.coursedir.student_id_exclude.split(",")

    def includes(student: str) -> bool:
        return _matches(student, wanted) and student not in excluded

    lessons = [name for name in ClassFolder(root).lesson_names() if _matches(name, pattern)]
    force = getattr(app, "force", False)
    return [Request(root, lesson, includes, force) for lesson in lessons or [pattern]]


def _matches(name: str, pattern: str) -> bool:
    """Only * and ? are wildcards. A student's id may have square brackets in it."""
    return fnmatchcase(name, pattern.replace("[", "[[]"))


def forbid_stock_autograde(c: Any) -> None:
    """Stop nbgrader's own Autograde, in case a later version no longer calls our `start`.

    The exporter stops it before it changes any file. The preprocessor is a second guard, which
    comes just before the code would run.
    """

    def refuse(app: Any) -> None:
        if is_class_folder(root_of(app)):
            with reporting(app, converters.NbGraderException):
                raise UserError(NO_SANDBOX)

    class Exporter(NotebookExporter):
        def __init__(self, **options: Any) -> None:
            refuse(options["parent"])
            super().__init__(**options)

    class Guard(Preprocessor):
        def __call__(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
            exporter: Any = self.parent
            refuse(exporter.parent)
            return notebook, resources

    c.Autograde.exporter_class = Exporter
    c.Autograde.autograde_preprocessors = [
        Guard,
        *converters.Autograde.autograde_preprocessors.default(),
    ]


def replace_export(
    c: Any, action: Callable[[Path, Path, Sequence[str], Sequence[str]], list[str]]
) -> None:
    """Make `nbgrader export` call `action(class folder, output, lessons, students)`.

    It returns messages. An empty list of lessons or students means all of them.
    """

    class Export(ExportPlugin):
        def export(self, gradebook: Any) -> None:
            lessons, students = list(map(str, self.assignment)), list(map(str, self.student))
            output = Path(self.to or "grades.csv")
            with reporting(self, lambda message: SystemExit(1)):
                for message in action(root_of(self.parent), output, lessons, students):
                    self.log.warning(message)

    c.ExportApp.plugin_class = Export
