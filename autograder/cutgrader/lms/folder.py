"""A plain folder or zip, with one subfolder for each student."""

from collections.abc import Iterator

from ..store.grade_rows import GradeRow
from ..submissions.archives import LINK, Entry
from ..submissions.uploads import Sender, Upload, read_timestamp
from . import blackboard, brightspace, moodle
from .feedback_files import page_name
from .reading import Fit, Reading

NAME = "a folder for each student"
FEEDBACK_ADVICE = ""


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Reading]]:
    times = {e.name.rpartition("/")[0]: e for e in entries if e.name.endswith("/timestamp.txt")}
    for entry in entries:
        top, slash, file = entry.name.partition("/")
        is_folder = (slash or entry.refusal == LINK) and top and not top.startswith(".")
        if is_folder and not is_from_lms(top):
            stamp = times.get("/".join(entry.name.split("/")[:2]))  # nbgrader's STUDENT/LESSON/
            upload = Upload(entry._replace(name=file or entry.name), read_timestamp(stamp))
            yield entry, Reading(Sender("folder", top), upload, Fit.FOLDER)


def is_from_lms(folder: str) -> bool:
    """Did an LMS give the folder this name?"""
    return any(lms.FILE_NAME.search(f"{folder}/_") for lms in (blackboard, brightspace, moodle))


def feedback_file(row: GradeRow, lms_id: str, page: bytes) -> tuple[str, bytes] | None:
    return f"{row.student}/{page_name(row)}", page
