"""`graphcuts init`: a class folder, its lessons, and the students' zip."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from ..authoring.build import masters, to_bytes
from ..authoring.class_handout import write_handout
from ..authoring.headings import without_starred
from ..authoring.masters import read_master
from ..errors import UserError
from ..files import write
from ..paths import PACKAGE, ROOT, SOLUTIONS
from ..store.folder import ClassFolder
from ..store.open_class import OpenClass
from ..store.privacy import is_open_to_all
from .opening import open_class


def init(root: Path, lessons: Sequence[str] = (), starred: bool = True) -> str:
    """Add the named lessons, or all of them to a new class. An edited lesson is left alone."""
    chosen = masters(lessons)
    folder = ClassFolder.create(root)
    if not lessons and (present := folder.lesson_names()):
        chosen = [] if starred else [master for master in chosen if master.stem in present]
    sources = {master.stem: _source(folder, master, starred) for master in chosen}
    for name, content in sources.items():
        write(folder.notebook("source", name), content)
    with open_class(root) as course:
        messages = hand_out(course, lessons or [*course.lessons, *course.faults])
        has = f"{root} has {', '.join(course.lessons)}."
    return "\n".join([has, *messages, *_warnings(folder), f"Hand out {root / 'students.zip'}."])


def _warnings(folder: ClassFolder) -> list[str]:
    """The class folder has solutions and grades. The course's own folder has solutions too."""
    places = {folder.root: folder.root}
    if SOLUTIONS.is_dir():  # a checkout also has them in its tests and its history
        places[SOLUTIONS] = SOLUTIONS if ROOT == PACKAGE else ROOT
    return [
        f"Every user of this computer can read the solutions in {path}. If students use this "
        f"computer, run: chmod 700 {shlex.quote(str(to_close))}"
        for path, to_close in places.items()
        if is_open_to_all(path)
    ]


def _source(folder: ClassFolder, master: Path, starred: bool) -> bytes:
    """What the class's source notebook for this lesson should hold."""
    notebook, path = read_master(master), folder.notebook("source", master.stem)
    whole, shorter = to_bytes(notebook), to_bytes(without_starred(notebook))
    if starred:
        return path.read_bytes() if path.exists() else whole
    if path.exists() and path.read_bytes() not in (whole, shorter):
        raise UserError(
            f"{path} was edited, or comes from another version of the course, so nothing was "
            "changed. Delete its starred sections in JupyterLab, or name other lessons."
        )
    return shorter


def hand_out(course: OpenClass, lessons: Sequence[str]) -> list[str]:
    """Write release/ and students.zip. A fault in one of these lessons is an error."""
    faults, notes = write_handout(course)
    messages = list(dict.fromkeys(faults.values()))
    if faults:
        messages.append(f"students.zip does not have your changes to {', '.join(sorted(faults))}.")
    if faults.keys() & set(lessons):
        raise UserError("\n".join(messages))
    return [note for name in notes if name in lessons for note in notes[name]] + messages
