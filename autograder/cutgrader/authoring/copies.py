"""A student's own copies of the lessons: making one, reading one, and keeping an old one."""

import json
import shutil
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import nbformat

from ..errors import UserError
from ..grading.cells import TEXT_FORMATS, Cell, Unreadable, looks_like_json, read_cells
from ..grading.lesson import Lesson, recognise, squeezed
from ..grading.originals import is_original
from .folders import LESSON_FILES, files_in

MY_LESSONS = "my-lessons"
STAMP = "graphcuts"  # in a copy's metadata: the lesson's cells, as they were handed out
# JupyterLab shows a folder with this name, and the grader takes the files in it for backups.
OLD_VERSIONS = "old.ipynb_checkpoints"


class NotALesson(UserError):
    """The notebook can be read, but it is not a copy of a lesson."""


class Copy:
    """A notebook that comes from some release of a lesson.

    `lesson` is the current release. It also knows the text of the release that this came from.
    """

    def __init__(self, path: Path, lessons: Sequence[Lesson]) -> None:
        self.path, self.data = path, path.read_bytes()
        try:
            self.cells = read_cells(self.data, path.name)
        except Unreadable as error:
            raise UserError(f"{path} {error}.") from None
        lesson = recognise(self.cells, lessons, script=path.suffix in TEXT_FORMATS)
        if lesson is None:
            raise NotALesson(f"{path} is not one of this course's lessons.")
        self.is_notebook = looks_like_json(self.data)
        self.json = json.loads(self.data, strict=False) if self.is_notebook else {}
        self.stamp = _read_stamp(self.json, lesson.name)
        self.lesson = Lesson(lesson.name, lesson.notebook, self.stamp).for_copy(self.cells)

    @cached_property
    def is_reissued(self) -> bool:
        """Has the lesson changed since this copy was made?"""
        if self.stamp:
            return self.stamp != self.lesson.cells
        current = {cell.source for cell in self.lesson.cells}
        if any(is_original(c.source, c.name) and c.source not in current for c in self.cells):
            return True
        return self.path.name == f"{self.lesson.name}.ipynb" and self._lacks_much()

    @property
    def shows_its_release(self) -> bool:
        """Can the lesson's old text be told from the student's? Some editors drop cells' ids."""
        return bool(self.stamp) or any(is_original(c.source, c.name) for c in self.cells)

    def _lacks_much(self) -> bool:
        """Is a graded cell missing, which JupyterLab cannot delete, or most of the text?"""
        graded, names = set(self.lesson.points), {cell.name for cell in self.cells}
        text = squeezed(" ".join(cell.source for cell in self.cells))
        missing = [cell for cell in self.lesson.cells if squeezed(cell.source) not in text]
        lacks_text = not self.shows_its_release and 2 * len(missing) > len(self.lesson.cells)
        return self.is_notebook and (lacks_text or bool(graded & names and graded - names))

    def keep_old_version(self) -> Path:
        """Save the file as it was read, under a name that no file has."""
        folder = self.path.parent / OLD_VERSIONS
        folder.mkdir(exist_ok=True)
        names = (folder / f"{self.path.stem}-old-{number}.ipynb" for number in count(1))
        path = next(name for name in names if not name.exists())
        with path.open("xb") as file:
            file.write(self.data)
        return path


def stamped(lesson: Lesson, cells: Sequence[nbformat.NotebookNode]) -> bytes:
    """A student's notebook with these cells. It records the release that it comes from."""
    stamp = {"lesson": lesson.name, "cells": [[c.is_code, c.source, c.name] for c in lesson.cells]}
    metadata = {**lesson.notebook.metadata, STAMP: stamp}
    notebook = nbformat.from_dict({**lesson.notebook, "cells": cells, "metadata": metadata})
    if notebook.nbformat_minor < 5:  # an instructor's notebook may be older than cells' ids
        for cell in notebook.cells:
            cell.pop("id", None)
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="backslashreplace")


def _read_stamp(notebook: dict[str, Any], lesson: str) -> list[Cell]:
    match notebook:
        case {"metadata": {"graphcuts": {"lesson": name, "cells": list(rows)}}} if name == lesson:
            kinds = [bool, str, str]
            if all(isinstance(row, list) and list(map(type, row)) == kinds for row in rows):
                return [Cell(*row) for row in rows]
    return []


def copy_lesson_files(course: Path, folder: Path) -> list[str]:
    """Copy in the pictures and data that the folder lacks, and give their names."""
    beside = course / LESSON_FILES
    names = [path.relative_to(beside) for path in files_in(beside)]
    new = [name for name in names if not (folder / name).exists()]
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(beside / name, folder / name)
    return [name.as_posix() for name in new]


def notebooks_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.ipynb")) if not path.name.startswith(".")]


def read_copies(paths: Iterable[Path], lessons: Sequence[Lesson]) -> tuple[list[Copy], list[str]]:
    """The copies among these notebooks and folders, and a message for each that cannot be read.

    A folder may hold other notebooks too. Those are passed over.
    """
    found: dict[Path, Copy] = {}
    problems = []
    for given in paths:
        for path in notebooks_in(given) if given.is_dir() else [given]:
            try:
                found[path.resolve()] = Copy(path, lessons)
            except (UserError, OSError) as error:
                if path == given or not isinstance(error, NotALesson):
                    problems.append(str(error))
    return list(found.values()), problems
