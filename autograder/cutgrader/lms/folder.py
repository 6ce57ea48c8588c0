"""A plain folder or zip, with one subfolder for each student."""

from collections.abc import Iterator

from ..store.grade_rows import GradeRow
from ..submissions.archives import LINK, Entry
from ..submissions.identity import safe_id
from ..submissions.uploads import Sender, Upload, read_timestamp
from . import blackboard, moodle


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Sender, Upload]]:
    """Each entry whose name fits this system, with its sender."""
    times = {e.name.rpartition("/")[0]: e for e in entries if e.name.endswith("/timestamp.txt")}
    for entry in entries:
        top, slash, file = entry.name.partition("/")
        is_folder = (slash or entry.refusal == LINK) and top and not top.startswith(".")
        is_from_lms = moodle.FILE_NAME.search(f"{top}/_") or blackboard.FILE_NAME.search(top)
        if is_folder and not is_from_lms:
            stamp = times.get("/".join(entry.name.split("/")[:2]))  # nbgrader's STUDENT/LESSON/
            upload = Upload(entry._replace(name=file or entry.name), read_timestamp(stamp))
            yield entry, Sender("folder", top), upload


def feedback_path(row: GradeRow, lms_id: str, page: str) -> str:
    return f"{safe_id(lms_id)}/{page}"
