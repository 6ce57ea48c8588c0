"""From a download to submitted/, with every original kept and no newer work replaced."""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection
from tqdm import tqdm

from ..errors import UserError
from ..files import write
from ..grading.cells import TEXT_FORMATS
from ..grading.lesson import Lesson
from ..submissions.archives import DAMAGE, LARGEST_ARCHIVE, Entry, folder_entries
from ..submissions.choice import Choice, candidates, choose
from ..submissions.identity import safe_id
from ..submissions.uploads import Download, Sender, Upload, folder_uploads
from ..submissions.which_lesson import most_worked_on, require_lesson
from .folder import ClassFolder
from .records import Receipt, load, save
from .roster import Worksheet, enrol, participants, update_ids

MOST_LISTED = 200  # unused files named for one student; a whole project folder can hold thousands


def take_in(
    folder: ClassFolder,
    db: Connection,
    download: Download,
    lessons: Mapping[str, Lesson],
    lesson: str | None,
    worksheet: Worksheet,
) -> tuple[str, list[str]]:
    """Store one lesson's work from a download. Returns the lesson, and messages for a person."""
    every = list(lessons.values())
    if lesson:
        require_lesson(download, every, lesson)
    lesson = lesson or most_worked_on(download, every, [*filter(folder.students, lessons)])
    ids, messages = _student_ids(folder, db, download, lesson, worksheet)
    messages += [f"Not used: {stray}." for stray in download.strays]
    by_student: dict[str, tuple[Sender, list[Upload]]] = {}
    for sender, uploads in download.uploads.items():
        if uploads := _for_lesson(sender, uploads, lesson, lessons):
            by_student.setdefault(ids[sender], (sender, []))[1].extend(uploads)
    for student, (sender, uploads) in tqdm(by_student.items(), "Reading", delay=2, leave=False):
        choice = choose(candidates(uploads, every), lesson)
        kept = [_keep_original(folder, lesson, student, upload.entry) for upload in uploads]
        receipt = _receipt(sender, uploads, choice, lesson, kept)
        if message := _store(folder, db, lesson, student, uploads, choice, receipt):
            messages.append(f"{student}: {message}")
    return lesson, messages


def _for_lesson(
    sender: Sender, uploads: list[Upload], lesson: str, lessons: Collection[str]
) -> list[Upload]:
    """In nbgrader's STUDENT/LESSON/ layout, another lesson's folder is another submission."""
    others = tuple(f"{name}/" for name in lessons if name != lesson and sender.system == "folder")
    return [upload for upload in uploads if not upload.entry.name.startswith(others)]


def _student_ids(
    folder: ClassFolder, db: Connection, download: Download, lesson: str, worksheet: Worksheet
) -> tuple[dict[Sender, str], list[str]]:
    moodle = [sender for sender in download.uploads if sender.system == "moodle"]
    if not enrol(db, lesson, moodle, worksheet):
        raise UserError("Nobody in the worksheet is in this download. Is it another assignment's?")
    messages = update_ids(folder, db, {(lesson, sender.id) for sender in moodle})
    people = participants(db, lesson)
    ids = {sender: safe_id(sender.id) for sender in download.uploads}
    ids |= {sender: people[sender.id].student for sender in moodle}
    return ids, messages + [
        f"{ids[sender]}: shares a name with someone, so is not linked to other lessons until "
        "--worksheet, or an export, gives their email."
        for sender in moodle
        if ids[sender].endswith(f"({sender.id})") and not people[sender.id].email
    ]


def _receipt(
    sender: Sender, uploads: list[Upload], choice: Choice, lesson: str, kept: list[str]
) -> Receipt:
    """`kept` has the digest of each upload, which stands for the work if there is no notebook."""
    more = len(choice.unused) - MOST_LISTED
    unused = choice.unused[:MOST_LISTED] + ([f"{more} more files"] if more > 0 else [])
    upload = choice.chosen.upload if choice.chosen else uploads[0]
    receipt = Receipt(
        sender.system, sender.name, unused=unused, papers=choice.papers, doubts=choice.doubts
    )
    receipt.time, receipt.serial, receipt.late = upload.time, upload.serial, upload.late
    receipt.zip_time, content = upload.entry.time, b""
    if not choice.chosen:
        receipt.problem = f"No file is {lesson}."
    else:
        found, reason = choice.chosen.found, choice.chosen.reason
        receipt.file, receipt.problem = found.name, reason and f"{found.name} {reason}."
        content = found.data
    receipt.digest = hashlib.sha256(content or repr(sorted(kept)).encode()).hexdigest()
    return receipt


def _is_newer(new: Receipt, old: Receipt) -> bool:
    """By the LMS's own order where it has one. Otherwise, by never having been seen before."""
    if new.time and old.time and new.time != old.time:
        return new.time > old.time
    if new.serial and old.serial and new.serial != old.serial:
        return new.serial > old.serial
    predates = new.system == old.system == "moodle" and "" < new.zip_time < old.zip_time
    return new.digest not in old.seen and not predates


def _following(old: Receipt, new: Receipt) -> Receipt:
    """Work from a plain folder, sent by email say, still goes back through the student's LMS."""
    if new.system == "folder":
        new = replace(new, system=old.system, name=old.name, serial=old.serial)
    return replace(new, seen=old.seen)


def _store(
    folder: ClassFolder,
    db: Connection,
    lesson: str,
    student: str,
    uploads: list[Upload],
    choice: Choice,
    new: Receipt,
) -> str:
    """Returns a message if the work was not taken."""
    place, old = folder.submitted(lesson, student), load(db, Receipt, lesson, student)
    if place.is_symlink() or place.parent.is_symlink():
        return f"{place} is a link, so nothing was stored there."
    present = folder_uploads(place) if place.is_dir() else []
    if present:
        old = replace(old, time=present[0].time or old.time)

    message = ""
    if new.digest == old.digest and place.is_dir():
        if (new.serial, new.zip_time) >= (old.serial, old.zip_time):  # what came with it may differ
            old = _following(old, replace(new, time=old.time))
    elif present and not choice.chosen:
        message = f"{new.problem} The earlier work stands. Not used: {'; '.join(new.unused[:5])}."
    elif place.is_dir() and not _is_newer(new, old):
        message = f"{new.file or 'What was handed in'} is an older version. The newer work stands."
    else:
        for upload in present:
            _keep_original(folder, lesson, student, upload.entry)
        _replace_files(place, lesson, uploads, choice)
        old = _following(old, new)
    save(db, replace(old, seen=list(dict.fromkeys([*old.seen, new.digest]))), lesson, student)
    db.commit()
    return message


def _keep_original(folder: ClassFolder, lesson: str, student: str, entry: Entry) -> str:
    """Returns the file's digest, or its name and size if it cannot be read."""
    data = None
    if not entry.refusal and entry.size <= LARGEST_ARCHIVE:
        with suppress(*DAMAGE):
            data = entry.read()
    if data is None:
        return f"{entry.name} {entry.size}"
    shelf = folder.root / "originals" / student / lesson / hashlib.sha256(data).hexdigest()[:12]
    if not shelf.is_dir() or not any(shelf.glob("[!.]*")):
        write(shelf / safe_id(entry.name.rpartition("/")[2]), data)
    return shelf.name


def _replace_files(place: Path, lesson: str, uploads: list[Upload], choice: Choice) -> None:
    files = {}
    if (chosen := choice.chosen) and chosen.found.data:
        suffix = Path(chosen.found.name).suffix.lower()
        files[lesson + (suffix if suffix in TEXT_FORMATS else ".ipynb")] = chosen.found.data
    if chosen and chosen.upload.time:
        files["timestamp.txt"] = chosen.upload.time.encode()
    for entry in (upload.entry for upload in uploads):
        if entry.name == f"{lesson}/submission_secret.txt" and not entry.refusal:
            files["submission_secret.txt"] = entry._replace(size=200).read()
    place.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write(place / name, data)
    for entry in list(folder_entries(place)):
        if entry.name not in files and not entry.refusal and entry.size <= LARGEST_ARCHIVE:
            (place / entry.name).unlink()
