"""`graphcuts init`: a class folder, its lessons, and the students' zip."""

from collections.abc import Sequence
from pathlib import Path

from ..authoring.build import masters, to_bytes
from ..authoring.class_handout import write_handout
from ..authoring.masters import read_master
from ..errors import UserError
from ..files import write
from ..store.folder import ClassFolder
from ..store.open_class import OpenClass
from .opening import open_class


def init(root: Path, lessons: Sequence[str] = ()) -> str:
    """Add the named lessons, or all of them to a new class. One that is there is left alone."""
    chosen = masters(lessons)
    folder = ClassFolder.create(root)
    for master in chosen if lessons or not folder.lesson_names() else []:
        if not (source := folder.notebook("source", master.stem)).exists():
            write(source, to_bytes(read_master(master)))
    with open_class(root) as course:
        messages = hand_out(course, lessons or [*course.lessons, *course.faults])
        has = f"{root} has {', '.join(course.lessons)}."
    return "\n".join([has, *messages, f"Hand out {root / 'students.zip'}."])


def hand_out(course: OpenClass, lessons: Sequence[str]) -> list[str]:
    """Write release/ and students.zip. A fault in one of these lessons is an error."""
    faults, notes = write_handout(course)
    messages = list(dict.fromkeys(faults.values()))
    if faults:
        messages.append(f"students.zip does not have your changes to {', '.join(sorted(faults))}.")
    if faults.keys() & set(lessons):
        raise UserError("\n".join(messages))
    return [note for name in notes if name in lessons for note in notes[name]] + messages
