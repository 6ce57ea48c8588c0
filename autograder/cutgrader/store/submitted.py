"""Stores one hand-in in submitted/STUDENT/LESSON/. Nothing that a student sent is ever lost."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..files import write
from ..grading.cells import TEXT_FORMATS, Attachment
from ..submissions.archives import DAMAGE, Entry
from ..submissions.choice import Submission
from ..submissions.identity import is_real_name, name_key, safe_id
from ..submissions.uploads import ATTACHED, BOOKKEEPING, TIMESTAMP, Sender, Upload, folder_uploads
from .fingerprints import digest_of
from .folder import ClassFolder
from .open_class import OpenClass
from .records import Receipt, load, save
from .versions import Decision, decide, successor

MOST_LISTED = 200  # unused files named for one student; a whole project folder can hold thousands
OLDER = "{} is an older version. The newer work stands."


def store_hand_in(
    course: OpenClass,
    lesson: str,
    student: str,
    senders: Sequence[Sender],
    uploads: Sequence[Upload],
    submission: Submission,
) -> str:
    """Keep its other files, and its notebook if that is the latest. Returns any message."""
    place = course.folder.submitted(lesson, student)
    if any(path.is_symlink() for path in (place.parent, place, place / ATTACHED)):
        return f"{place} is a link, so nothing was stored there."
    new, old = _receipt(senders[0], uploads, submission), load(course.db, Receipt, lesson, student)
    files = [_digest(file.data) for file in submission.attachments]
    order = [new.time, new.serial] if new.time or new.serial else new.file_time
    hand_in = digest_of([new.digest, files, order, new.late, list(senders)])
    if hand_in in old.seen and place.is_dir():
        return OLDER.format(new.file) if new.file and new.digest != old.digest else ""

    present = folder_uploads(place) if place.is_dir() else []
    notebooks = [upload.entry for upload in present if _is_for_grading(upload.entry)]
    old.time = old.time or (present[0].time if present else "")  # nbgrader may have collected it
    is_newer, doubt = decide(new, old) if present else Decision(True)
    for entry, *_ in present if is_newer else ():
        keep_original(course.folder, lesson, student, entry)
    for file, digest in zip(submission.attachments, files):
        if is_newer or digest not in old.seen:
            attach(place, file, replaces=is_newer)

    stored, message = old, ""
    if notebooks and not submission.notebook:
        sent = "; ".join(new.unused[:5])
        doubt = f"The earlier work stands, as another hand-in has no {lesson}. {sent}."
    elif is_newer or (submission.notebook and not notebooks):
        stored = successor(new, old, has_new_files=not set(files) <= set(old.seen))
        if new.digest != old.digest or not notebooks:  # or a repair by hand would be undone
            _replace_notebook(place, lesson, submission, notebooks)
            if (stored.time, stored.late) != (new.time, new.late):
                when = stored.time or "LATE"
                message = f"The new copy keeps the lateness of the work that it replaces ({when})."
        _copy_bookkeeping(place, lesson, uploads)
        if stored.time and new.system != "folder" and (stored.time != old.time or not present):
            write(place / TIMESTAMP, stored.time.encode())
    elif new.digest != old.digest and not doubt:
        message = OLDER.format(new.file or "What was handed in")

    doubts = filter(None, [*stored.doubts, doubt, _two_names(senders, old)])
    stored = replace(stored, doubts=list(dict.fromkeys(doubts)))
    stored.seen = list(dict.fromkeys([*old.seen, hand_in, new.digest, *files]))
    save(course.db, stored, lesson, student)
    course.db.commit()
    return message


def keep_original(folder: ClassFolder, lesson: str, student: str, entry: Entry) -> None:
    data = None
    if entry.is_readable:
        with suppress(*DAMAGE):
            data = entry.read()
    if data is not None:
        place = folder.originals(lesson, student) / _digest(data)[:12]
        if not any(place.glob("[!.]*")):
            write(place / safe_id(entry.name.rpartition("/")[2]), data)


def attach(place: Path, file: Attachment, replaces: bool) -> None:
    """Files from every hand-in stay, since a student may send a proof only once."""
    path = place / ATTACHED / file.name
    if not replaces and path.exists() and path.read_bytes() != file.data:
        path = path.with_name(f"{_digest(file.data)[:6]}-{file.name}")
    write(path, file.data)


def _receipt(sender: Sender, uploads: Sequence[Upload], submission: Submission) -> Receipt:
    notebook, unused = submission.notebook, submission.unused
    upload = notebook.upload if notebook else max(uploads, key=lambda upload: upload.serial)
    if notebook and notebook.file.data:
        digest = _digest(notebook.file.data)
    else:
        digest = digest_of([submission.problem, [_digest(x.data) for x in submission.attachments]])
    if len(unused) > MOST_LISTED:
        unused = [*unused[:MOST_LISTED], f"{len(unused) - MOST_LISTED} more files"]
    return Receipt(
        sender.system,
        sender.name,
        file=notebook.file.name if notebook else "",
        digest=digest,
        time=upload.time,
        serial=upload.serial,
        lms_name=upload.lms_name,
        file_time=upload.entry.time,
        late=upload.late,
        attempts=notebook.content.attempts if notebook else 0,
        problem=submission.problem,
        unused=unused,
        doubts=submission.doubts,
    )


def _two_names(senders: Sequence[Sender], old: Receipt) -> str:
    given = [old.name, *(sender.name for sender in senders)]
    names = {name_key(name): name for name in given if is_real_name(name, senders[0].id)}
    if len(names) < 2:
        return ""
    return f"This id came with two names: {' and '.join(sorted(names.values()))}."


def _is_for_grading(entry: Entry) -> bool:
    return not entry.name.startswith(f"{ATTACHED}/") and entry.name not in BOOKKEEPING


def _replace_notebook(place: Path, lesson: str, submission: Submission, old: list[Entry]) -> None:
    place.mkdir(parents=True, exist_ok=True)
    name = ""
    if submission.notebook and (file := submission.notebook.file).data:
        suffix = Path(file.name).suffix.lower()
        name = lesson + (suffix if suffix in TEXT_FORMATS else ".ipynb")
        write(place / name, file.data)
    for entry in old:
        if entry.name != name and entry.is_readable:  # so it is in originals/
            (place / entry.name).unlink()


def _copy_bookkeeping(place: Path, lesson: str, uploads: Sequence[Upload]) -> None:
    """nbgrader's own files, from a download that has its STUDENT/LESSON/ layout."""
    for entry in (upload.entry for upload in uploads):
        folder, _, name = entry.name.partition("/")
        if folder == lesson and name in BOOKKEEPING and not entry.refusal:
            write(place / name, entry._replace(size=200).read())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
