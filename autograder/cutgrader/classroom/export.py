"""`graphcuts export`: return grades and feedback to the LMS."""

from collections.abc import Iterator
from pathlib import Path

from ..lms import canvas, moodle
from ..lms.export import export_grades, pack_feedback
from ..store.roster import enrol, update_ids
from .opening import open_class
from .publishing import publish


def export(
    root: Path,
    lesson: str,
    gradebook: Path | None,
    worksheet: Path | None,
    output: Path | None,
    column: str | None,
    out_of: float | None,
    feedback: Path | None,
) -> Iterator[str]:
    """Yields each message as soon as it is known, since a later step may fail."""
    with open_class(root, lesson) as course:
        if worksheet:  # it shows who shares a name, which a download may not
            enrol(course.db, lesson, (), moodle.people(worksheet))
        yield from update_ids(course.folder, course.db)
        yield from publish(course, [lesson])
        if gradebook and output:
            table = canvas.read_sheet(gradebook, lesson, course.lessons, column)
            yield export_grades(course, lesson, "canvas", table, output, out_of)
        if worksheet and output:
            table = moodle.read_sheet(worksheet, column)
            yield export_grades(course, lesson, "moodle", table, output, out_of)
        if feedback:
            yield pack_feedback(course, lesson, feedback)
