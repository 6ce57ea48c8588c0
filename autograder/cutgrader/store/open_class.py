"""A class folder while a command works in it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from ..grading.lesson import Lesson
from .folder import ClassFolder
from .grade_rows import GradeRow, grade_rows


@dataclass
class OpenClass:
    folder: ClassFolder
    db: Connection
    lessons: dict[str, Lesson]

    def rows(self, lesson: str, verify: bool = False) -> Iterator[GradeRow]:
        return grade_rows(self.folder, self.db, self.lessons[lesson], verify)
