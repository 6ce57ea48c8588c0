"""Brings a class's release/ and gradebook up to date with the notebooks in its source/."""

import hashlib

import nbformat
from sqlalchemy import Connection

from ..errors import UserError
from ..files import write
from ..grading.cells import Cell
from ..grading.lesson import Lesson
from ..store.folder import ClassFolder
from ..store.marks import update_cells
from ..store.nbgrader.gradebook import LessonGradebook
from ..store.records import Release, load, save
from .build import to_bytes
from .release import release


def current_lessons(folder: ClassFolder, db: Connection) -> dict[str, Lesson]:
    """Every lesson of the class, released again if its source has changed."""
    return {name: _current(folder, db, name) for name in folder.lesson_names()}


def read_source(folder: ClassFolder, name: str) -> nbformat.NotebookNode:
    path = folder.notebook("source", name)
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise UserError(f"{path} cannot be read: {error}") from None


def _current(folder: ClassFolder, db: Connection, name: str) -> Lesson:
    stored, path = load(db, Release, name), folder.notebook("release", name)
    earlier = [Cell(*cell) for cell in stored.earlier]

    def digest() -> str:
        both = folder.notebook("source", name).read_bytes() + path.read_bytes()
        return hashlib.sha256(both).hexdigest()

    if path.exists() and stored.digest == digest():
        return Lesson(name, nbformat.reads(path.read_text(encoding="utf-8"), as_version=4), earlier)

    lesson = Lesson(name, release(read_source(folder, name), name, folder.checks), earlier)
    update_cells(LessonGradebook(db, name), lesson)
    write(path, to_bytes(lesson.notebook))
    every = dict.fromkeys((cell.is_code, cell.source) for cell in earlier + lesson.cells)
    save(db, Release(digest(), list(every)), name)
    db.commit()
    return lesson
