"""Decides whether a version from a download replaces the one that is stored."""

from dataclasses import replace
from typing import NamedTuple

from .records import Receipt


class Decision(NamedTuple):
    takes_new: bool
    doubt: str = ""


def decide(new: Receipt, old: Receipt) -> Decision:
    """Follow the LMS's own order if it has one. Otherwise a guess must be checked by a person."""
    if new.time and old.time and new.time != old.time:
        return Decision(new.time > old.time)
    if new.serial and old.serial and new.serial != old.serial:
        return Decision(new.serial > old.serial)
    is_known = new.digest in old.seen
    if new.time or new.serial or new.system != old.system or not old.file_time:
        return Decision(not is_known)  # the same attempt again, or work that came by email

    # Only the files' dates are left. Copying and unzipping can change those.
    keeps = "The stored work was graded. To use the other, copy it from originals/."
    if is_known:
        came_back = f"An earlier version of {new.file} came in again, with a later date. {keeps}"
        return Decision(False, came_back if new.file_time > old.file_time else "")
    if new.file_time < old.file_time:
        is_older = f"Another version of {new.file} came in, with an earlier date. {keeps}"
        return Decision(False, is_older if new.system == "folder" else "")
    if new.system == "folder" and new.attempts < old.attempts and not new.problem:
        fewer = "This version answers fewer questions than the one that it replaced"
        return Decision(True, f"{fewer}, so it may be older. Both are in originals/.")
    return Decision(True)


def successor(new: Receipt, old: Receipt) -> Receipt:
    """The receipt to store for `new`.

    Work from a plain folder, such as an emailed copy, still goes back through the student's LMS.
    Unless it has a time of its own, it is as late as the work that it replaces.
    """
    if new.system == "folder":
        new = replace(new, system=old.system, name=old.name)
        new = replace(new, serial=old.serial, lms_name=old.lms_name)
        if not new.time:
            new = replace(new, time=old.time, late=old.late)
    return replace(new, seen=old.seen)
