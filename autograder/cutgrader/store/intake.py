"""From a download to submitted/. Every original is kept, and newer work is never replaced."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection
from tqdm import tqdm

from ..errors import UserError
from ..files import write
from ..grading.cells import TEXT_FORMATS, Attachment
from ..submissions.archives import DAMAGE, Entry, folder_entries
from ..submissions.choice import Submission, choose
from ..submissions.identity import is_real_name, name_key, safe_id
from ..submissions.recognising import Recogniser
from ..submissions.uploads import (
    ATTACHED,
    SECRET,
    TIMESTAMP,
    Download,
    Sender,
    Upload,
    folder_uploads,
)
from ..submissions.which_lesson import which_lesson
from .fingerprints import digest_of
from .folder import ClassFolder
from .open_class import OpenClass
from .records import Receipt, load, save
from .roster import Worksheet, enrol, participants, update_ids
from .versions import decide, successor

MOST_LISTED = 200  # unused files named for one student; a whole project folder can hold thousands


def take_in(
    course: OpenClass, download: Download, lesson: str | None, worksheet: Worksheet
) -> tuple[str, list[str]]:
    """Store one lesson's work from a download. Returns the lesson, and messages for a person."""
    folder, db = course.folder, course.db
    recogniser = Recogniser(course.lessons.values(), course.course_files)
    lesson = which_lesson(download, recogniser, lesson, [*filter(folder.students, course.lessons)])
    ids, messages = _student_ids(folder, db, download, lesson, worksheet)
    messages += [f"Not used: {stray}." for stray in download.strays]

    by_student: dict[str, dict[Sender, list[Upload]]] = defaultdict(dict)
    for sender, uploads in download.uploads.items():
        if uploads := _for_lesson(sender, uploads, lesson, course.lessons):
            by_student[ids[sender]][sender] = uploads
    for student, sent in tqdm(by_student.items(), "Reading", delay=2, leave=False):
        uploads = [upload for some in sent.values() for upload in some]
        for upload in uploads:
            _keep_original(folder, lesson, student, upload.entry)
        submission = choose(recogniser.candidates(uploads), lesson)
        if message := _store(course, lesson, student, list(sent), uploads, submission):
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


def _store(
    course: OpenClass,
    lesson: str,
    student: str,
    senders: list[Sender],
    uploads: list[Upload],
    submission: Submission,
) -> str:
    """Store one student's submission if it is their latest. Returns a message for a person."""
    place = course.folder.submitted(lesson, student)
    if any(path.is_symlink() for path in (place.parent, place, place / ATTACHED)):
        return f"{place} is a link, so nothing was stored there."
    new, old = _receipt(senders[0], uploads, submission), load(course.db, Receipt, lesson, student)
    present = folder_uploads(place) if place.is_dir() else []
    if present:
        old = replace(old, time=present[0].time or old.time)
    takes_new, doubt = decide(new, old) if place.is_dir() else (True, "")

    stored, message = old, ""
    if new.digest == old.digest and place.is_dir():
        doubt = ""
        if (new.serial, new.file_time) >= (old.serial, old.file_time):  # its late flag may differ
            stored = replace(successor(new, old), time=old.time, doubts=old.doubts)
    elif not takes_new:
        message = f"{new.file or 'What was handed in'} is an older version. The newer work stands."
    else:
        for upload in present:
            _keep_original(course.folder, lesson, student, upload.entry)
        attach(place, submission.attachments)
        if submission.notebook is None and any(_is_graded_file(x.entry) for x in present):
            files = "; ".join(new.unused[:5])
            doubt = f"The earlier work stands, as a later hand-in has no {lesson}. {files}."
        else:
            stored = successor(new, old)
            _replace_notebook(place, lesson, submission, stored.time, uploads)
            if (stored.time, stored.late) != (new.time, new.late):
                when = stored.time or "LATE"
                message = f"The new copy keeps the lateness of the work that it replaces ({when})."

    given = [old.name, *(sender.name for sender in senders)]
    names = {name_key(name): name for name in given if is_real_name(name, senders[0].id)}
    doubts = [*stored.doubts, doubt]
    if len(names) > 1:
        doubts.append(f"This id came with two names: {' and '.join(sorted(names.values()))}.")
    doubts, seen = (
        list(dict.fromkeys(filter(None, doubts))),
        list(dict.fromkeys([*old.seen, new.digest])),
    )
    save(course.db, replace(stored, doubts=doubts, seen=seen), lesson, student)
    course.db.commit()
    return "" if doubt else message


def _receipt(sender: Sender, uploads: list[Upload], submission: Submission) -> Receipt:
    notebook, unused = submission.notebook, submission.unused
    upload = notebook.upload if notebook else max(uploads, key=lambda x: (x.time, x.serial))
    digest = hashlib.sha256((notebook and notebook.file.data) or b"").hexdigest()
    if submission.attachments or submission.problem:
        others = [hashlib.sha256(file.data).hexdigest() for file in submission.attachments]
        digest = digest_of([digest, submission.problem, sorted(others)])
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


def _keep_original(folder: ClassFolder, lesson: str, student: str, entry: Entry) -> None:
    data = None
    if entry.is_readable:
        with suppress(*DAMAGE):
            data = entry.read()
    if data is not None:
        place = folder.originals(lesson, student) / hashlib.sha256(data).hexdigest()[:12]
        if not any(place.glob("[!.]*")):
            write(place / safe_id(entry.name.rpartition("/")[2]), data)


def attach(place: Path, attachments: Iterable[Attachment]) -> None:
    """Files from earlier hand-ins stay, since a student may send a proof only once."""
    for file in attachments:
        write(place / ATTACHED / file.name, file.data)


def _is_graded_file(entry: Entry) -> bool:
    return not entry.name.startswith(f"{ATTACHED}/") and entry.name not in (TIMESTAMP, SECRET)


def _replace_notebook(
    place: Path, lesson: str, submission: Submission, time: str, uploads: list[Upload]
) -> None:
    files = {TIMESTAMP: time.encode()} if time else {}
    if submission.notebook and submission.notebook.file.data:
        name, data = submission.notebook.file.name, submission.notebook.file.data
        suffix = Path(name).suffix.lower()
        files[lesson + (suffix if suffix in TEXT_FORMATS else ".ipynb")] = data
    for entry, *_ in uploads:
        if entry.name == f"{lesson}/{SECRET}" and not entry.refusal:
            files[SECRET] = entry._replace(size=200).read()
        elif entry.name == f"{lesson}/{TIMESTAMP}" and not entry.refusal and not time:
            files[TIMESTAMP] = entry._replace(size=200).read()  # unreadable, which is a doubt
    place.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write(place / name, data)
    for entry in list(folder_entries(place)):
        if (
            entry.name not in files
            and entry.is_readable
            and not entry.name.startswith(f"{ATTACHED}/")
        ):
            (place / entry.name).unlink()
