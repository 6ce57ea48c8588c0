"""Which of a student's files is their notebook, and which others a marker may need."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..grading.cells import Attachment
from .archives import TOOLS
from .identity import safe_id
from .recognising import Candidate

MOST_ATTACHMENTS = 50
MOST_DOUBTS = 3


class Submission(NamedTuple):
    """What one student handed in for one lesson."""

    notebook: Candidate | None
    attachments: list[Attachment]
    unused: list[str]  # each file that was not graded, and why
    doubts: list[str]
    problem: str  # why there is nothing to grade


def choose(candidates: Sequence[Candidate], lesson: str) -> Submission:
    """Choose among the files of one attempt. Real work wins over an untouched copy or a backup."""
    copies = [
        c
        for c in candidates
        if c.content.lesson == lesson or (c.is_broken and not c.content.lesson)
    ]
    chosen = max(copies, key=_rank, default=None)
    others = [c for c in candidates if c is not chosen]
    unused = [
        f"{c.file.name} {_why_unused(c, lesson)}"
        for c in others
        if c.content.lesson or not c.content.is_untouched
    ]
    attachments = _attachments([c for c in others if _may_hold_work(c, chosen)])
    if chosen is None:
        return Submission(None, attachments, unused, [], f"No file is {lesson}.")

    doubts = [
        f"Graded {chosen.file.name}, but {c.file.name} may be the work meant."
        for c in copies
        if c is not chosen and _may_hold_work(c, chosen) and _is_rival(c, chosen)
    ]
    if chosen.is_backup:
        doubts.append(f"Graded the backup {chosen.file.name}, as no other copy had any work.")
    problem = chosen.content.reason and f"{chosen.file.name} {chosen.content.reason}."
    return Submission(chosen, attachments, unused, doubts[:MOST_DOUBTS], problem)


def _rank(c: Candidate) -> tuple:
    """Real work comes first, then a file that cannot be read, then a copy with no work."""
    work = 1 if c.content.reason else 2 if c.content.attempts else 0
    number = re.search(r"(\d{1,4})\)?\.ipynb$", c.file.name)
    recency = c.upload.serial, c.file.time, int(number[1]) if number else 0
    is_saved_notebook = not c.is_backup, not c.content.is_script
    return work, is_saved_notebook, c.content.attempts, not c.content.is_untouched, recency


def _is_rival(c: Candidate, chosen: Candidate) -> bool:
    """A script beside a notebook is its export, unless it has more in it."""
    if c.content.is_script and not chosen.content.is_script:
        return c.content.attempts > chosen.content.attempts
    return c.is_broken or c.content.attempts > 0


def _why_unused(c: Candidate, lesson: str) -> str:
    if c.content.reason:
        return c.content.reason
    return "is another copy of it" if c.content.lesson == lesson else f"is {c.content.lesson}"


def _may_hold_work(c: Candidate, chosen: Candidate | None) -> bool:
    """Any file may, except litter, untouched course files, and exact copies of the notebook."""
    if c.is_backup or c.file.reason == TOOLS or c.content.is_untouched:
        return False
    if chosen and c.content.lesson and c.content.lesson == chosen.content.lesson:
        return bool(c.content.reason) or c.content.cells_hash != chosen.content.cells_hash
    return True


def _attachments(files: list[Candidate]) -> list[Attachment]:
    """Each file under a safe name of its own. A short note stands for one that was not read."""
    found: dict[str, bytes] = {}
    for c in files[:MOST_ATTACHMENTS]:
        name, data = safe_id(c.file.name.rpartition("/")[2]), c.file.data
        if data is None:
            note = f"{c.file.name} {c.file.reason}. Look for it in originals/."
            name, data = f"{name}.txt", note.encode()
        if name.casefold() in map(str.casefold, found):
            name = f"{len(found)}-{name}"
        found[name] = data
    if len(files) > MOST_ATTACHMENTS:
        names = "\n".join(c.file.name for c in files[MOST_ATTACHMENTS:])
        found["more files.txt"] = f"These files are in originals/:\n{names}".encode()
    return [Attachment(*item) for item in found.items()]
