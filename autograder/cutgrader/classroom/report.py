"""`graphcuts report`: a page on what the class misunderstood."""

from pathlib import Path

from ..errors import UserError
from ..files import write
from ..pages.report import report_page
from .opening import open_class


def report(root: Path, lesson: str | None, names: bool, output: Path | None) -> str:
    with open_class(root, lesson) as course:
        lesson = lesson or max(filter(course.folder.students, course.lessons), default=None)
        if lesson is None:
            raise UserError("Nothing has been handed in yet.")
        title = f"{lesson}-with-names" if names else lesson
        output = output or root / "reports" / f"{title}.html"
        write(output, report_page(course, lesson, names))
    return f"Wrote {output}"
