"""Brings a class's release/ and gradebook up to date with the notebooks in its source/."""

import hashlib

import nbformat
from sqlalchemy import Connection

from ..checking.registry import all_exercises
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


def current_lessons(
    folder: ClassFolder, db: Connection
) -> tuple[dict[str, Lesson], dict[str, str]]:
    """Every lesson, released again if its source has changed, and the faults in their sources.

    A lesson whose source has a fault stays as it was last released, so it keeps its grades.
    """
    lessons, faults = {}, {}
    for name in sorted(path.name for path in folder.root.glob("source/*/")):
        stored = load(db, Release, name)
        if not (stored.digest or folder.notebook("source", name).exists()):
            continue
        try:
            lessons[name] = _current(folder, db, name)
            if missing := set(lessons[name].checks) - set(all_exercises(folder.checks)):
                raise UserError(f"{name} checks {min(missing)}, but no such exercise is defined.")
        except UserError as error:
            db.rollback()
            faults[name] = str(error)
            if last := _last_release(folder, name, stored):
                lessons[name] = last
    return lessons, faults


def _last_release(folder: ClassFolder, name: str, stored: Release) -> Lesson | None:
    path, text = folder.notebook("release", name), stored.notebook
    if not text and path.exists():  # the record of an older class has no copy
        text = path.read_text(encoding="utf-8")
    if not text:
        return None
    return Lesson(name, nbformat.reads(text, as_version=4), [Cell(*x) for x in stored.earlier])


def read_source(folder: ClassFolder, name: str) -> nbformat.NotebookNode:
    path = folder.notebook("source", name)
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except FileNotFoundError:
        raise UserError(f"{path} is missing. Put it back, or give it that name again.") from None
    except Exception as error:  # nbformat passes on whatever a damaged file causes
        raise UserError(f"{path} cannot be read: {error}") from None


def _current(folder: ClassFolder, db: Connection, name: str) -> Lesson:
    stored, path = load(db, Release, name), folder.notebook("release", name)
    earlier = [Cell(*cell) for cell in stored.earlier]

    def digest() -> str:
        both = folder.notebook("source", name).read_bytes() + path.read_bytes()
        return hashlib.sha256(both).hexdigest()

    present = path.exists() and folder.notebook("source", name).exists()
    if present and stored.notebook and stored.digest == digest():
        return Lesson(name, nbformat.reads(path.read_text(encoding="utf-8"), as_version=4), earlier)

    try:
        lesson = Lesson(name, release(read_source(folder, name), name, folder.checks), earlier)
    except UserError:
        raise
    except Exception as error:  # the source is any JSON that nbformat could read
        raise UserError(f"{name}: its source cannot be used: {error!r}") from error
    update_cells(LessonGradebook(db, name), lesson)
    write(path, to_bytes(lesson.notebook))
    every = dict.fromkeys((cell.is_code, cell.source) for cell in earlier + lesson.cells)
    save(db, Release(digest(), list(every), nbformat.writes(lesson.notebook)), name)
    db.commit()
    return lesson
