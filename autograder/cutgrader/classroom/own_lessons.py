"""Finds a student's lessons when a command names none."""

from pathlib import Path

from ..authoring.copies import MY_LESSONS, notebooks_in
from ..store.folder import is_class_folder


def own_places() -> list[Path]:
    """The folders to look in, seen from the current one.

    Lessons are in my-lessons, or here. nbgrader fetches each lesson into a folder of its own name.
    """
    mine = Path(MY_LESSONS) if Path(MY_LESSONS).is_dir() else Path()
    places = [mine] if notebooks_in(mine) or is_my_lessons(mine) else []
    if is_in_a_class(Path()):  # there, such folders hold the masters or other people's work
        return places
    fetched = [path for path in sorted(Path().glob("*/*.ipynb")) if path.stem == path.parent.name]
    return places + [path.parent for path in fetched]


def is_my_lessons(path: Path) -> bool:
    return path.is_dir() and MY_LESSONS in (path.name, path.resolve().name)


def is_in_a_class(folder: Path) -> bool:
    path = folder.resolve()
    return any(map(is_class_folder, [path, *path.parents]))
