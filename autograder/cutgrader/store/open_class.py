"""A class folder while a command works in it."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from ..grading.lesson import Lesson
from ..submissions.archives import DAMAGE
from ..submissions.recognising import file_digest
from .folder import ClassFolder
from .grade_rows import GradeRow, grade_rows
from .records import HandedOut, load, save


@dataclass
class OpenClass:
    folder: ClassFolder
    db: Connection
    lessons: dict[str, Lesson]
    course_files: frozenset[str]  # a digest of each file that students have been given

    def rows(self, lesson: str) -> Iterator[GradeRow]:
        return grade_rows(self.folder, self.db, self.lessons[lesson])


def course_files(folder: ClassFolder, db: Connection) -> frozenset[str]:
    """The digests of the files in students.zip, and in each earlier version of it."""
    known = set(load(db, HandedOut, "").digests)
    with suppress(*DAMAGE), zipfile.ZipFile(folder.root / "students.zip") as archive:
        present = {file_digest(name, archive.read(name)) for name in archive.namelist()}
        if not present <= known:
            known |= present
            save(db, HandedOut(sorted(known)), "")
            db.commit()
    return frozenset(known)
