"""`graphcuts grade`: take in a download, grade what is new, and write the tables and pages."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from tqdm import tqdm

from ..errors import UserError
from ..files import write
from ..grading.parallel import usable_cores
from ..grading.replay import Settings
from ..lms import moodle
from ..lms.download import open_download
from ..pages.summary import grading_summary
from ..sandbox.bubblewrap import bubblewraps
from ..sandbox.interface import Sandbox
from ..sandbox.session import first_that_works
from ..store.fingerprints import checks_digest, work_digest
from ..store.intake import take_in
from ..store.nbgrader.gradebook import LessonGradebook
from ..store.open_class import OpenClass
from ..store.records import Details, Grading, save
from .jobs import GradedJob, Job, grade_all
from .opening import open_class
from .publishing import publish


def grade(
    root: Path,
    submissions: Path | None = None,
    lesson: str | None = None,
    *,
    sandboxed: bool = True,
    force: bool = False,
    only: Callable[[str], bool] = lambda student: True,
    worksheet: Path | None = None,
    processes: int | None = None,
) -> str:
    """Grade, and return a summary of what needs a person."""
    with open_class(root, lesson) as course:
        folder, messages = course.folder, list[str]()
        if submissions and submissions.resolve() == folder.root / "submitted":
            submissions = None
        hidden = [folder.root, *([submissions] if submissions and submissions.is_dir() else [])]

        def settings() -> Settings:
            sandbox = first_that_works(bubblewraps(hidden)) if sandboxed else Sandbox()
            return Settings(sandbox, folder.secret, folder.checks)

        ready = (
            settings() if submissions else None
        )  # with no sandbox, stop before changing anything
        if submissions:
            if folder.root.is_relative_to(submissions.resolve()):
                raise UserError(
                    f"{submissions} holds the class folder itself. Give the download alone."
                )
            people = moodle.people(worksheet) if worksheet else {}
            with open_download(submissions, course.lessons) as download:
                lesson, messages = take_in(
                    folder, course.db, download, course.lessons, lesson, people
                )
        scope = [lesson] if lesson else list(course.lessons)
        checks = {name: checks_digest(folder, course.lessons[name]) for name in scope}
        jobs = [job for name in scope for job in _jobs(course, name, force) if only(job.student)]
        if jobs:
            results = grade_all(
                jobs, course.lessons, ready or settings(), processes or usable_cores()
            )
            for done in tqdm(
                results, "Grading", len(jobs), delay=1, leave=False, unit=" notebooks"
            ):
                _record(course, done, checks[done.job.lesson])
        messages += publish(course, scope)
        return grading_summary(course, scope, Counter(job.lesson for job in jobs), messages)


def _jobs(course: OpenClass, lesson: str, force: bool) -> Iterator[Job]:
    for s in course.rows(lesson, verify=True):
        place = course.folder.submitted(lesson, s.student)
        shown = course.folder.notebook("autograded", lesson, s.student).exists()
        if force or s.record.retry or not (s.is_current and shown):
            work = work_digest(place)
            yield Job(lesson, s.student, place, work, s.receipt.digest, s.receipt.problem)


def _record(course: OpenClass, done: GradedJob, checks: str) -> None:
    """The gradebook is written last, and at one stroke: until then, the job counts as not done."""
    job, result, lesson = done.job, done.result, course.lessons[done.job.lesson]
    scores: dict[str, float | None] = {}
    if not result.problem:
        scores |= result.scores(lesson)
        scores |= {name: None if name in done.answers else 0 for name in lesson.written}
    keys = result.keys or {cell.name: job.digest + job.receipt for cell in lesson.cells}
    record = Grading(job.digest, job.receipt, checks, result.problem, result.retry, result.notes,
                    done.doubts, keys, lesson.points)  # fmt: skip
    write(course.folder.notebook("autograded", job.lesson, job.student), done.notebook)
    time = datetime.fromisoformat(done.time) if done.time else None
    book = LessonGradebook(course.db, job.lesson)
    save(course.db, Details(done.verdicts, done.answers), job.lesson, job.student)
    book.record(job.student, record, scores, time)
    course.db.commit()
