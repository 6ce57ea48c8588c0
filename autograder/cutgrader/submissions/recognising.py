"""Finds out what each file is: a copy of a lesson, a file of the course, or something else."""

import hashlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..grading.cells import TEXT_FORMATS, Unreadable, looks_like_json, read_cells
from ..grading.lesson import Lesson, recognise
from ..grading.rebuild import rebuild
from .archives import ARCHIVES, NOT_A_NOTEBOOK, SentFile, unwrap
from .uploads import BOOKKEEPING, Upload

FOREIGN = "is not one of this class's lessons"


def file_digest(name: str, data: bytes) -> str:
    """The same for a file with the same name and content, in any folder."""
    return hashlib.sha256(name.rpartition("/")[2].encode() + b"/" + data).hexdigest()


class Content(NamedTuple):
    """What a file holds. `lesson` is "" if it is no lesson, or is too damaged to tell."""

    lesson: str = ""
    reason: str = ""  # why it cannot be graded
    attempts: int = 0  # how many questions it tries to answer
    cells_hash: int = 0  # the same for two notebooks whose cells have the same text
    is_untouched: bool = False  # it is as the course handed it out
    is_script: bool = False


class Candidate(NamedTuple):
    """A file that may be the student's work."""

    upload: Upload
    file: SentFile
    content: Content

    @property
    def is_backup(self) -> bool:
        return ".ipynb_checkpoints" in self.file.name

    @property
    def is_broken(self) -> bool:
        """Was it meant as the work, though it cannot be read?"""
        meant = self.file.name.lower().endswith((".ipynb", *ARCHIVES)) or bool(self.content.lesson)
        return meant and self.content.reason not in ("", FOREIGN)


class Recogniser:
    """It remembers what each file held, so no file is parsed twice.

    `course_files` has the `file_digest` of each file that the class has handed out.
    """

    def __init__(self, lessons: Iterable[Lesson], course_files: Collection[str] = ()) -> None:
        self.lessons, self.course_files = list(lessons), course_files
        self._known: dict[str, Content] = {}

    def candidates(self, uploads: Iterable[Upload]) -> list[Candidate]:
        return [
            Candidate(upload, file, self._content(file))
            for upload in uploads
            if upload.entry.name.rpartition("/")[2] not in BOOKKEEPING
            for file in unwrap(upload.entry)
        ]

    def _content(self, file: SentFile) -> Content:
        name = file.name.rpartition("/")[2]
        if file.data is None:
            return Content(self._guess(b"", name), file.reason)
        digest = file_digest(name, file.data)
        if digest in self.course_files and not name.endswith(".ipynb"):
            return Content(reason=NOT_A_NOTEBOOK, is_untouched=True)
        if file.reason:
            return Content(reason=file.reason)
        if digest not in self._known:
            self._known[digest] = self._parse(file.data, file.name)
        return self._known[digest]

    def _parse(self, data: bytes, name: str) -> Content:
        is_script = name.lower().endswith(TEXT_FORMATS) and not looks_like_json(data)
        if is_script and b"cutgrader" not in data and b"check(" not in data:
            return Content(reason=NOT_A_NOTEBOOK)
        try:
            cells = read_cells(data, name)
        except Unreadable as error:
            return Content(self._guess(data, name.rpartition("/")[2]), str(error))
        if not (lesson := recognise(cells, self.lessons, is_script)):
            return Content(reason=FOREIGN)
        attempts, is_untouched = lesson.attempts(cells), False
        if not attempts:
            work = rebuild(cells, lesson)
            is_untouched = not any(work.added.values()) and all(
                cell.is_code for cell in work.answers.values()
            )
        cells_hash = hash(tuple(cell.source for cell in cells))
        return Content(lesson.name, "", attempts, cells_hash, is_untouched, is_script)

    def _guess(self, data: bytes, name: str) -> str:
        """The lesson of a damaged notebook, from its title or its name."""
        head = data[:5000]
        for lesson in self.lessons:
            title = "".join(cell.source for cell in lesson.cells[:1]).partition("\n")[0].encode()
            if (
                title and looks_like_json(head) and title in head
            ) or name == f"{lesson.name}.ipynb":
                return lesson.name
        return ""
