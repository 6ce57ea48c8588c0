"""The files that students handed in, before any of them is read."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from .archives import DAMAGE, Entry, folder_entries

ATTACHED = "attached"  # in submitted/STUDENT/LESSON/, the folder of the student's other files
TIMESTAMP, SECRET = BOOKKEEPING = "timestamp.txt", "submission_secret.txt"  # nbgrader's own files
ZONE_NAME = re.compile(r" ?(?:UTC|GMT)| (?=[+-]\d)")  # what keeps a time from being ISO 8601


class Sender(NamedTuple):
    """A student, as one download names them."""

    system: str  # the name of a module in lms/
    id: str
    name: str = ""


class Upload(NamedTuple):
    """A file as it was handed in, with what the LMS says about it."""

    entry: Entry
    time: str = ""  # of the attempt, only if the download states it
    serial: int = 0  # Canvas's attachment id, which rises with time
    late: bool = False
    lms_name: str = ""  # the name under which the LMS takes feedback on it, if it needs one


class Download(NamedTuple):
    uploads: dict[Sender, list[Upload]]
    strays: list[str]  # files that belong to nobody, each with its reason


def is_linked(folder: Path) -> bool:
    """Is this submitted/STUDENT/LESSON anything other than a real folder?"""
    return folder.is_symlink() or folder.parent.is_symlink() or not folder.is_dir()


def folder_uploads(folder: Path) -> list[Upload]:
    """The files in one folder of submitted/."""
    entries = list(folder_entries(folder))
    time = read_timestamp(next((x for x in entries if x.name == TIMESTAMP), None))
    return [Upload(entry, time) for entry in entries]


def read_timestamp(entry: Entry | None) -> str:
    """The time in nbgrader's timestamp.txt, in UTC. A form that needs a guess gives ""."""
    if entry is None:
        return ""
    try:
        time = datetime.fromisoformat(ZONE_NAME.sub("", first_line(entry)))
        return str(time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time)
    except (ValueError, OverflowError):
        return ""


def first_line(entry: Entry) -> str:
    try:
        data = b"" if entry.refusal else entry._replace(size=500).read()
    except DAMAGE:
        return ""
    return data.decode("utf-8-sig", "replace").partition("\n")[0].strip()
