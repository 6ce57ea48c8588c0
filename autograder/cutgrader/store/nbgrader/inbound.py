"""Compares the name and the time on a hand-in with what the file system knows.

The student's own program writes both into the exchange, so either can be false.
"""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from .listings import submitted_at

SLACK = timedelta(minutes=5)  # for a slow copy, and for a file server's clock


def false_name(handed_in: Path, student: str, check_owner: bool) -> str:
    """Why this cannot be taken as that student's work, or nothing if it can."""
    if handed_in.is_symlink():
        return "It is a link."
    if not check_owner:
        return ""
    try:
        owner, instructor = handed_in.owner(), handed_in.parent.owner()
    except KeyError:  # in a container, other users' accounts may have no names
        return ""
    if owner in (student, instructor):  # in containers, everyone may have the same account
        return ""
    return f"It has the name of {student}, but {owner} handed it in."


def late_change(handed_in: Path, student: str) -> str:
    """A warning if the files changed after their date. Restoring a backup does that too."""
    # A user can set a file's st_mtime to any time, but not its st_ctime.
    seconds = max(path.lstat().st_ctime for path in [handed_in, *handed_in.rglob("*")])
    changed = datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
    dated = submitted_at(handed_in)
    if dated is None or changed - dated <= SLACK:
        return ""
    return (
        f"The work of {student} is dated {dated:%Y-%m-%d %H:%M} UTC, but its files changed at "
        f"{changed:%Y-%m-%d %H:%M} UTC. The earlier time counts. If that is wrong, correct "
        "timestamp.txt in submitted/."
    )
