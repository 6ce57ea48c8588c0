"""Which of a student's files is their work on a lesson."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..grading.cells import TEXT_FORMATS, Unreadable, looks_like_json, read_cells
from ..grading.lesson import Lesson, recognise
from .archives import ARCHIVES, SentFile, unwrap
from .uploads import BOOKKEEPING, Upload

PAPERS = (".pdf", ".jpg", ".jpeg", ".png", ".heic", ".doc", ".docx", ".odt", ".pages", ".tex")
FOREIGN = "is not one of this class's lessons"


class Candidate(NamedTuple):
    """`lesson` is "" if the file is of no lesson, or is too damaged to tell."""

    upload: Upload
    found: SentFile
    lesson: str = ""
    attempts: int = 0
    content: int = 0  # a hash of its cells, to tell a mere copy from another version
    reason: str = ""

    @property
    def is_broken(self) -> bool:
        """Was it meant as the work, though it cannot be read?"""
        meant = self.found.name.lower().endswith((".ipynb", *ARCHIVES))
        return bool(self.reason) and self.reason != FOREIGN and (meant or bool(self.lesson))


def candidates(uploads: Iterable[Upload], lessons: Sequence[Lesson]) -> list[Candidate]:
    return [
        _examine(upload, found, lessons)
        for upload in uploads
        if upload.entry.name.rpartition("/")[2] not in BOOKKEEPING
        for found in unwrap(upload.entry)
    ]


def _examine(upload: Upload, found: SentFile, lessons: Sequence[Lesson]) -> Candidate:
    script = _is_script(found)
    try:
        if found.reason:
            raise Unreadable(found.reason)
        if script and b"cutgrader" not in found.data and b"check(" not in found.data:
            raise Unreadable("is not a notebook")
        cells = read_cells(found.data, found.name)
    except Unreadable as error:
        return Candidate(upload, found, _guess(found, lessons), reason=str(error))
    if lesson := recognise(cells, lessons, script):
        content = hash(tuple(cell.source for cell in cells))
        return Candidate(upload, found, lesson.name, lesson.attempts(cells), content)
    return Candidate(upload, found._replace(data=b""), reason=FOREIGN)


def _is_script(found: SentFile) -> bool:
    return found.name.lower().endswith(TEXT_FORMATS) and not looks_like_json(found.data)


def _guess(found: SentFile, lessons: Sequence[Lesson]) -> str:
    """The lesson of a damaged notebook, from its title or its name."""
    head, name = found.data[:5000], found.name.rpartition("/")[2]
    for lesson in lessons:
        title = lesson.cells[0].source.partition("\n")[0].encode()
        if (looks_like_json(head) and title in head) or name == f"{lesson.name}.ipynb":
            return lesson.name
    return ""


class Choice(NamedTuple):
    chosen: Candidate | None
    unused: list[str]
    doubts: list[str]  # what a person should look at
    papers: list[str]  # documents and pictures, which could hold a written answer


def choose(found: Sequence[Candidate], lesson: str) -> Choice:
    """The latest attempt; within it, real work before an untouched copy or a backup."""

    def rank(c: Candidate) -> tuple:
        work = 1 if c.reason else 2 * (c.attempts > 0)
        backup = ".ipynb_checkpoints" in c.found.name
        copy = re.search(r"(\d{1,4})\)?\.ipynb$", c.found.name)
        recency = c.upload.serial, c.found.time, int(copy[1]) if copy else 0
        return c.upload.time, work, not backup, not _is_script(c.found), c.attempts, recency

    mine = [c for c in found if c.lesson == lesson or (c.is_broken and not c.lesson)]
    chosen = max(mine, key=rank, default=None)
    unused, doubts = [], []
    for c in found:
        if c is chosen:
            continue
        why = c.reason or (f"is {c.lesson}" if c.lesson != lesson else "is another copy of it")
        unused.append(f"{c.found.name} {why}")
        rival = c.is_broken or (c.attempts and chosen and c.content != chosen.content)
        current = chosen and c.upload.time == chosen.upload.time
        if chosen and current and rival and c in mine and ".ipynb_checkpoints" not in c.found.name:
            doubts.append(f"Graded {chosen.found.name}, but {c.found.name} may be the work meant.")
    if chosen and ".ipynb_checkpoints" in chosen.found.name:
        doubts.append(f"Graded the backup {chosen.found.name}, as no other copy had any work.")
    papers = [c.found.name for c in found if c.found.name.lower().endswith(PAPERS)]
    return Choice(chosen, unused, doubts[:3], papers[:3])
