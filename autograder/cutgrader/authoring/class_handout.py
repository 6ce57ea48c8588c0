"""Writes what a class's students receive: the files in release/, and students.zip."""

from collections.abc import Mapping
from itertools import combinations

from ..errors import UserError
from ..files import write
from ..store.folder import ClassFolder
from ..store.open_class import OpenClass
from .class_lessons import read_source
from .folders import files_in
from .handout import students_zip
from .lesson_files import LessonFiles, lesson_files


def write_handout(course: OpenClass) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Returns each lesson's fault, and its notes. A lesson with a fault keeps its old files."""
    folder, faults, chosen = course.folder, dict(course.faults), {}
    for name, lesson in course.lessons.items():
        if name not in faults:
            try:
                path, source = folder.notebook("source", name), read_source(folder, name)
                chosen[name] = lesson_files(path, source, lesson.notebook)
            except UserError as error:
                faults[name] = str(error)
    wanted = {name: released_files(folder, name) for name in course.lessons}
    faults = clashes(wanted | {name: files.used for name, files in chosen.items()}) | faults
    for name in chosen.keys() - faults.keys():
        _replace_files(folder, name, chosen[name].used)

    beside = {k: v for name in course.lessons for k, v in released_files(folder, name).items()}
    write(
        folder.root / "students.zip", students_zip(course.lessons.values(), folder.checks, beside)
    )
    return faults, {name: _notes(name, files) for name, files in chosen.items()}


def released_files(folder: ClassFolder, lesson: str) -> dict[str, bytes]:
    notebook = folder.notebook("release", lesson)
    paths = [path for path in files_in(notebook.parent) if path != notebook]
    return {path.relative_to(notebook.parent).as_posix(): path.read_bytes() for path in paths}


def _replace_files(folder: ClassFolder, lesson: str, files: Mapping[str, bytes]) -> None:
    """nbgrader's Release hands out the whole folder, so nothing else may stay in it."""
    place = folder.notebook("release", lesson).parent
    for name in released_files(folder, lesson).keys() - files.keys():
        (place / name).unlink()
    for name, data in files.items():
        write(place / name, data)


def clashes(files: Mapping[str, Mapping[str, bytes]]) -> dict[str, str]:
    """A student keeps all lessons in one folder. On Windows and macOS, case makes no difference."""
    faults = {}
    every = [(lesson, *file) for lesson in files for file in files[lesson].items()]
    for (one, name, data), (other, other_name, other_data) in combinations(every, 2):
        if name.casefold() == other_name.casefold() and data != other_data:
            faults[one] = faults[other] = (
                f"{one} and {other} use different files called {name}. Students keep all lessons "
                "in one folder, so rename one of the files."
            )
    return faults


def _notes(lesson: str, files: LessonFiles) -> list[str]:
    notes = []
    if files.used:
        notes.append(f"{lesson}: students also get {', '.join(files.used)}.")
    if files.unused:
        notes.append(
            f"{lesson}: students do not get {', '.join(files.unused)}. To hand a file out, link "
            "to it in the lesson."
        )
    if files.missing:
        notes.append(
            f"{lesson}: students cannot see {', '.join(files.missing)}. Put each picture in "
            f"source/{lesson}/, and give its path from there."
        )
    return notes
