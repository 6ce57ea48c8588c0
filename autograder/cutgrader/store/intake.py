"""Takes in a download: finds its lesson and its students, and stores each one's work."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import Connection
from tqdm import tqdm

from ..errors import UserError
from ..submissions.choice import choose
from ..submissions.identity import safe_id
from ..submissions.recognising import Recogniser
from ..submissions.uploads import (
    Download,
    Sender,
    Upload,
)
from ..submissions.which_lesson import which_lesson
from .folder import SETTINGS, ClassFolder
from .open_class import OpenClass
from .roster import Worksheet, enrol, participants, update_ids
from .submitted import keep_original, store_hand_in


def take_in(
    course: OpenClass, download: Download, lesson: str | None, worksheet: Worksheet
) -> tuple[str, list[str]]:
    """Store one lesson's work from a download. Returns the lesson, and messages for a person."""
    folder, db = course.folder, course.db
    recogniser = Recogniser(course.lessons.values(), course.course_files)
    lesson = which_lesson(download, recogniser, lesson, [*filter(folder.students, course.lessons)])
    ids, messages = _student_ids(folder, db, download, lesson, worksheet)
    _refuse_shared_folders(folder, ids.values())
    messages += [f"Not used: {stray}." for stray in download.strays]

    by_student: dict[str, dict[Sender, list[Upload]]] = defaultdict(dict)
    for sender, uploads in download.uploads.items():
        if uploads := _for_lesson(sender, uploads, lesson, course.lessons):
            by_student[ids[sender]][sender] = uploads
    for student, sent in tqdm(by_student.items(), "Reading", delay=2, leave=False):
        uploads = [upload for some in sent.values() for upload in some]
        for upload in uploads:
            keep_original(folder, lesson, student, upload.entry)
        for attempt in _attempts(uploads):
            submission = choose(recogniser.candidates(attempt), lesson)
            message = store_hand_in(course, lesson, student, list(sent), attempt, submission)
        if message:  # about the latest attempt
            messages.append(f"{student}: {message}")
    return lesson, messages


def _refuse_shared_folders(folder: ClassFolder, students: Iterable[str]) -> None:
    """On macOS and Windows, the ids Ann and ann would name one folder, and mix their work."""
    if not (folder.root / SETTINGS.upper()).exists():  # this disk tells the two cases apart
        return
    known = {path.name.casefold(): path.name for path in folder.root.glob("submitted/*")}
    for student in students:
        if (other := known.setdefault(student.casefold(), student)) != student:
            raise UserError(
                f'The ids "{other}" and "{student}" differ only in case, so this disk cannot keep '
                "their work apart. No work was stored. In the download, give them the same id if "
                "they are one student. If they are two, give one of them another id."
            )


def _attempts(uploads: list[Upload]) -> list[list[Upload]]:
    """A download may hold several attempts. They are stored in order, as if each came alone."""
    times = sorted({upload.time for upload in uploads})
    if "" in times:
        return [uploads]
    return [[upload for upload in uploads if upload.time == time] for time in times]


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
