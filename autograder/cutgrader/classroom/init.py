"""`graphcuts init`: a class folder, its lessons, and the students' zip."""

from collections.abc import Sequence
from pathlib import Path

from ..authoring.build import masters, to_bytes
from ..authoring.handout import students_zip
from ..authoring.masters import read_master
from ..files import write
from ..store.folder import ClassFolder
from .opening import open_class


def init(root: Path, lessons: Sequence[str] = ()) -> str:
    """Add the named lessons, or all of them to a new class. One that is there is left alone."""
    chosen = masters(lessons)
    folder = ClassFolder.create(root)
    for master in chosen if lessons or not folder.lesson_names() else []:
        if not (source := folder.notebook("source", master.stem)).exists():
            write(source, to_bytes(read_master(master)))
    with open_class(root) as course:
        write(root / "students.zip", students_zip(course.lessons.values(), folder.checks))
        return f"{root} has {', '.join(course.lessons)}.\nHand out {root / 'students.zip'}."
