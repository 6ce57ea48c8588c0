"""Blackboard's download. It has no sheet to fill in."""

import os
import re
from collections.abc import Iterator

from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.identity import safe_id
from ..submissions.uploads import Sender, Upload, first_line

FILE_NAME = re.compile(
    r"(?:^|/)(?P<stem>[^/]+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)"
    r"(?:\.txt$|_(?P<file>.+))"
)
RECEIPT = "Blackboard's receipt.txt"


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Sender, Upload]]:
    """Each entry whose name fits this system, with its sender."""
    title = _title(entries)
    for entry in entries:
        if match := FILE_NAME.search(entry.name):
            time = f"{match['day']} {match['clock'].replace('-', ':')}"
            sender = Sender("blackboard", match["stem"].removeprefix(title))
            yield entry, sender, Upload(entry._replace(name=match["file"] or RECEIPT), time)


def feedback_path(row: GradeRow, lms_id: str, page: str) -> str:
    return f"{safe_id(lms_id)}/{page}"


def _title(entries: list[Entry]) -> str:
    """What comes before the user in each name. Either may hold "_", so a receipt must decide."""
    matches = [(entry, match) for entry in entries if (match := FILE_NAME.search(entry.name))]
    for entry, match in matches:
        user = None if match["file"] else re.search(r"\(([^()]+)\)$", first_line(entry))
        if user and match["stem"].endswith(f"_{user[1]}"):
            return match["stem"].removesuffix(user[1])
    stems = sorted({match["stem"] for _, match in matches})
    if len(stems) == 1:
        title = re.match(r"(.*?\d\d_[a-z]+|.* [^_]*|[^_]*)_", stems[0])
        return title[0] if title else ""
    return "".join(os.path.commonprefix(stems).rpartition("_")[:2])
