"""`graphcuts grade`: take in a download, grade what is new, and write the tables and pages."""

from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from pathlib import Path

from tqdm import tqdm

from ..errors import UserError
from ..grading.parallel import usable_cores
from ..grading.replay import Settings
from ..lms import moodle
from ..lms.download import open_download
from ..pages.summary import grading_summary
from ..sandbox.choice import find_sandbox
from ..sandbox.interface import Sandbox
from ..store.folder import ClassFolder
from ..store.intake import take_in
from .jobs import Grader, jobs_for, run_jobs, store_result
from .opening import open_class
from .publishing import write_everything


def grade(
    root: Path,
    submissions: Path | None = None,
    lesson: str | None = None,
    *,
    sandboxed: bool = True,
    force: bool = False,
    dry_run: bool = False,
    only: Callable[[str], bool] = lambda student: True,
    worksheet: Path | None = None,
    processes: int | None = None,
) -> str:
    """Grade, and return a summary of what changed and of what needs a person."""
    folder = ClassFolder(root)
    if submissions and submissions.resolve() == folder.root / "submitted":
        submissions = None
    if submissions and folder.root.is_relative_to(submissions.resolve()):
        raise UserError(f"{submissions} holds the class folder itself. Give the download alone.")

    with (
        folder.throwaway_copy() if dry_run else nullcontext(root) as place,
        open_class(place, lesson) as course,
    ):

        @cache
        def settings() -> Settings:
            hidden = [path for path in (root, place, submissions) if path and path.is_dir()]
            sandbox = find_sandbox(hidden) if sandboxed else Sandbox()
            return Settings(sandbox, folder.secret, course.folder.checks)

        messages: list[str] = []
        if submissions:
            settings()  # if no sandbox works, stop before anything is stored
            people = moodle.people(worksheet) if worksheet else {}
            with open_download(submissions, course.lessons) as download:
                lesson, messages = take_in(course, download, lesson, people)
        asked_for = [lesson] if lesson else list(course.lessons)
        # A download also brings up to date any other lesson that an edit or upgrade has changed.
        jobs = [
            job
            for name in (course.lessons if submissions else asked_for)
            if name not in course.faults
            for job in jobs_for(course, name, force and name in asked_for)
            if only(job.student)
        ]
        if jobs:
            processes = processes or min(usable_cores(), settings().sandbox.capacity)
            results = run_jobs(jobs, Grader(course, settings()), processes)
            for job, result in tqdm(results, "Grading", len(jobs), delay=1, leave=False):
                store_result(course, job, result)

        run_now = Counter(job.lesson for job in jobs)
        shown = [name for name in course.lessons if name in asked_for or run_now[name]]
        rows, changes, more = write_everything(course, shown)
    summary = grading_summary(rows, shown, run_now, changes, messages + more)
    if dry_run:
        return f"{summary}\n\nThis was a dry run. Nothing was stored."
    return f"{summary}\n\nSee {folder.root / 'grades.csv'} and feedback/ beside it."
