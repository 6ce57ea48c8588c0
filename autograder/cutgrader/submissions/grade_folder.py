"""Grades the files in one student's folder."""

from pathlib import Path

from ..grading.cells import Attachment, read_cells
from ..grading.doubts import WHOLE_SUBMISSION, Doubt
from ..grading.lesson import Lesson
from ..grading.replay import Runner
from ..grading.result import Result, grade_notebook
from .archives import is_litter
from .choice import Submission, choose
from .recognising import Recogniser
from .uploads import ATTACHED, TIMESTAMP, folder_uploads, is_linked

MOST_LISTED = 20


def read_folder(folder: Path, lesson: str, recogniser: Recogniser) -> tuple[Submission, str]:
    """The submission in a folder, and its time if that is known."""
    if is_linked(folder):
        return Submission(None, [], [], [], "The submission is a link, not a folder."), ""
    uploads = folder_uploads(folder)
    attached = [
        upload
        for upload in uploads
        if upload.entry.name.startswith(f"{ATTACHED}/") and upload.entry.is_readable
    ]
    submission = choose(recogniser.candidates(x for x in uploads if x not in attached), lesson)
    for entry, *_ in attached:
        if not is_litter(entry.name):
            submission.attachments.append(Attachment(entry.name.rpartition("/")[2], entry.read()))
    time = uploads[0].time if uploads else ""
    if not time and (folder / TIMESTAMP).exists():
        submission.doubts.append(f"{TIMESTAMP} cannot be read, so this work may be late.")
    return submission, time


def grade_folder(folder: Path, lesson: Lesson, recogniser: Recogniser, runner: Runner) -> Result:
    submission, time = read_folder(folder, lesson.name, recogniser)
    if submission.problem or not submission.notebook:
        result = Result(attachments=submission.attachments, problem=submission.problem)
    else:
        file = submission.notebook.file
        cells = read_cells(file.data, file.name)
        result = grade_notebook(cells, lesson, runner, submission.attachments)
    result.time = time
    result.doubts += [Doubt(WHOLE_SUBMISSION, reason) for reason in submission.doubts]
    result.notes += [f"Not run: {file}." for file in submission.unused[:MOST_LISTED]]
    return result
