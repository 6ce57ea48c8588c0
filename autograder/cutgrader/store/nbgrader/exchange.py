"""Release, Collect and Release Feedback, through nbgrader's exchange folder."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.exchange import ExchangeError, default
from nbgrader.utils import notebook_hash

from ...errors import UserError
from ...files import write
from ...submissions.uploads import SECRET
from ..folder import ClassFolder
from .commands import Action, Request, for_each_lesson, reporting
from .inbound import false_name, late_change
from .listings import submitted_at
from .patching import replace, root_of

Send = Callable[[str], None]  # puts this student's feedback page in the exchange


def before_release(action: Action) -> None:
    """Make Release call `action` first. If that fails, nothing is released."""

    def start(app: Any, stock: Callable[[], None]) -> None:
        for_each_lesson(app, action, ExchangeError)
        stock()

    replace(default.ExchangeReleaseAssignment, "start", start)


def guard_collect() -> None:
    """Make Collect take one submission at a time, so that a bad one does not stop the rest."""

    def read_name(app: Any, stock: Callable[[str], dict], name: str) -> dict[str, Any]:
        """nbgrader takes each student's latest hand-in. A false one must not hide the real one."""
        path = Path(name)
        try:
            record = stock(name)
            reason = false_name(path, record["username"], app.check_owner)
        except (ValueError, OverflowError, OSError, ExchangeError):
            reason = "nbgrader did not write that name."
        if not reason:
            return record
        refusal = f"{path} was not collected. {reason} Move it out of that folder."
        return {"username": name, "timestamp": datetime.min, "refusal": refusal}

    def copy_files(app: Any, stock: Callable[[], None]) -> None:
        folder, problems = ClassFolder(root_of(app)), []
        with reporting(app, ExchangeError), folder.locked():
            if not app.src_records:
                stock()
            for record in list(app.src_records):
                if "refusal" in record:
                    problems.append(record["refusal"])
                    continue
                student, app.src_records = record["username"], [record]
                handed_in = Path(app.inbound_path, record["filename"])
                place = folder.submitted(app.coursedir.assignment_id, student)
                try:
                    _require_safe_copy(handed_in, place)
                    stock()
                    if warning := late_change(handed_in, student):
                        app.log.warning(warning)
                except Exception as error:  # nbgrader passes on whatever copying raises
                    problems.append(f"{student} was not collected. {error}")
            if problems:
                raise UserError("\n".join([*problems, "All other work was collected."]))

    replace(default.ExchangeCollect, "_path_to_record", read_name)
    replace(default.ExchangeCollect, "copy_files", copy_files)


def _require_safe_copy(handed_in: Path, place: Path) -> None:
    """nbgrader deletes the earlier work before it copies, so the copy must not fail."""
    for path in [handed_in, *handed_in.rglob("*")]:
        if path.is_symlink():
            raise UserError("The work has a link to another file. Ask for it again, with no link.")
        if not (path.is_file() or path.is_dir()) or not os.access(path, os.R_OK):
            raise UserError(f"{path} cannot be read. Ask for the work again.")
    if submitted_at(handed_in) is None:  # it would never count as late
        raise UserError("The work has no date. If a second Collect says so too, ask for it again.")
    if place.exists() and submitted_at(place) is None:
        raise UserError(
            f"{place} holds work with no date, which may be newer. To replace it, move that folder "
            "out of submitted/, and collect again."
        )


def was_collected(folder: ClassFolder, lesson: str, student: str) -> bool:
    """Did the work come through the exchange? Only then can the student fetch feedback there."""
    return bool(_secret(folder.submitted(lesson, student)))


def _secret(place: Path) -> str:
    """`nbgrader submit` writes this, and `nbgrader fetch_feedback` finds the page by it."""
    path = place / SECRET
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def replace_release_feedback(action: Callable[[Request, Send], str]) -> None:
    """Make Release Feedback call `action`, which chooses whose pages to send."""

    def start(app: Any, stock: Callable[[], None]) -> None:
        def release(request: Request) -> str:
            folder = ClassFolder(request.root)
            return action(request, lambda student: _send(app, folder, request.lesson, student))

        for_each_lesson(app, release, ExchangeError)

    replace(default.ExchangeReleaseFeedback, "start", start)


def _send(app: Any, folder: ClassFolder, lesson: str, student: str) -> None:
    """`nbgrader fetch_feedback` looks for a page under each notebook's name, renamed or not."""
    if not os.access(app.root, os.X_OK):
        raise UserError(f"The exchange folder {app.root} is missing. Restore it, and try again.")
    app.init_dest()
    place, page = folder.submitted(lesson, student), folder.feedback(lesson, student).read_bytes()
    for name in {lesson, *(path.stem for path in place.glob("*.ipynb"))}:
        path = Path(app.dest_path, f"{notebook_hash(secret=_secret(place), notebook_id=name)}.html")
        write(path, page)
        path.chmod(0o644)  # the student is another user
