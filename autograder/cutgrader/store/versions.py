"""Decides whether a hand-in replaces the one that is stored, and what is then recorded."""

from dataclasses import replace
from typing import NamedTuple

from .records import Receipt

KEPT = "The stored work was graded. To use the other, copy it from originals/."
TAKEN = "It was graded, but it may be older. Both are in originals/."


class Decision(NamedTuple):
    is_newer: bool
    doubt: str = ""


def decide(new: Receipt, old: Receipt) -> Decision:
    """Follow the LMS's own order if it has one. Any guess must be checked by a person."""
    if new.digest == old.digest and new.system == "folder" and new.time:
        return Decision(True)  # the same work, with a timestamp that may have been corrected
    if new.time and old.time and new.time != old.time:
        is_newer = new.time > old.time
    elif new.serial and old.serial and new.serial != old.serial:
        is_newer = new.serial > old.serial
    elif new.digest == old.digest:
        is_newer = new.file_time >= old.file_time
    elif (new.system == "folder") != old.is_from_folder or new.time or new.serial:
        is_newer = new.digest not in old.seen
    else:
        return _by_file_dates(new, old)
    return Decision(is_newer, _doubt_on_taking(new, old) if is_newer else "")


def _by_file_dates(new: Receipt, old: Receipt) -> Decision:
    """Copying and unzipping can change a file's date, so it is weak evidence."""
    if new.digest in old.seen:
        came_back = f"An earlier hand-in came in again, with a later date. {KEPT}"
        return Decision(False, came_back if new.file_time > old.file_time else "")
    if new.file_time < old.file_time:
        is_older = f"Another version came in, with an earlier date. {KEPT}"
        return Decision(False, is_older if new.system == "folder" else "")
    return Decision(True, _doubt_on_taking(new, old))


def _doubt_on_taking(new: Receipt, old: Receipt) -> str:
    if new.digest == old.digest or new.problem or not old.digest:
        return ""
    from_folder = new.system == "folder"
    if old.is_from_folder and not from_folder:
        return f"Work from the LMS replaced a copy from a folder. {TAKEN}"
    if from_folder and not new.time and new.file_time < old.file_time:
        return f"A copy with an earlier date replaced the work from the LMS. {TAKEN}"
    has_no_order = from_folder and not new.time
    if new.attempts < old.attempts and (has_no_order or new.attempts == 0):
        return f"This version answers fewer questions than the one before it. {TAKEN}"
    return ""


def successor(new: Receipt, old: Receipt, has_new_files: bool) -> Receipt:
    """The receipt to store when `new` replaces `old`."""
    new = replace(new, seen=old.seen, is_from_folder=new.system == "folder")
    if new.digest == old.digest:
        new = replace(new, doubts=[*old.doubts, *new.doubts])
        if not (has_new_files or new.is_from_folder):  # sending the same work again is not late
            new = replace(new, time=old.time)
    if new.is_from_folder:
        # An emailed copy still goes back through the student's LMS.
        new = replace(new, system=old.system, name=old.name)
        new = replace(new, serial=old.serial, lms_name=old.lms_name)
        if not new.time:  # and it is as late as the work that it replaces
            new = replace(new, time=old.time, late=old.late)
    return new
