"""`graphcuts export`: return grades and feedback to the LMS."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..lms import moodle
from ..lms.download import SYSTEMS
from ..lms.export import export_grades, pack_feedback
from ..store.roster import enrol, update_ids
from .opening import open_class
from .publishing import publish


class SheetRequest(NamedTuple):
    """Which sheet to fill in, and how."""

    system: str
    path: Path
    output: Path
    column: str | None = None
    out_of: float | None = None


def export(
    root: Path, lesson: str, sheet: SheetRequest | None, feedback: Path | None
) -> Iterator[str]:
    """Yields each message as soon as it is known, since a later step may fail."""
    with open_class(root, lesson) as course:
        if sheet and sheet.system == "moodle":  # it shows who shares a name; a download may not
            enrol(course.db, lesson, (), moodle.people(sheet.path))
        yield from update_ids(course.folder, course.db)
        yield from publish(course, [lesson])
        if sheet:
            table = SYSTEMS[sheet.system].read_sheet(
                sheet.path, lesson, course.lessons, sheet.column
            )
            yield export_grades(course, lesson, sheet.system, table, sheet.output, sheet.out_of)
        if feedback:
            yield pack_feedback(course, lesson, feedback)
