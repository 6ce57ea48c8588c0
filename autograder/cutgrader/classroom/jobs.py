"""Grades the folders in submitted/ that need it, and stores each result."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..files import write
from ..grading.doubts import WHOLE_SUBMISSION
from ..grading.lesson import Lesson
from ..grading.parallel import in_parallel
from ..grading.replay import Runner, Settings
from ..grading.result import Result, grader_failure
from ..pages.marking import answer_html, marking_files
from ..store.fingerprints import file_stats, lesson_inputs, receipt_digest, work_digest
from ..store.marks import commented_cells, left_with_marks, store_grading
from ..store.nbgrader.gradebook import LessonGradebook
from ..store.open_class import OpenClass
from ..store.records import Details, Grading, Receipt, load, save
from ..submissions.grade_folder import grade_folder
from ..submissions.identity import safe_id
from ..submissions.recognising import Recogniser


class Job(NamedTuple):
    lesson: str
    student: str
    folder: Path
    file_stats: str
    inputs: dict[str, str]
    earlier_id: str = ""  # the same files were marked under this id, whose folder has gone


def jobs_for(course: OpenClass, lesson: str, force: bool) -> Iterator[Job]:
    rows = list(course.rows(lesson))
    shared = lesson_inputs(course.folder, course.lessons[lesson])
    left = left_with_marks(LessonGradebook(course.db, lesson), [row.student for row in rows])
    for row in rows:
        is_shown = course.folder.notebook("autograded", lesson, row.student).exists()
        if force or row.grading.retry or not (row.is_current and is_shown):
            place = course.folder.submitted(lesson, row.student)
            stats = file_stats(place)  # first, so that any later change to a file shows in them
            own = {"work": work_digest(place), "receipt": receipt_digest(row.receipt)}
            yield Job(lesson, row.student, place, stats, shared | own, left.get(own["work"], ""))


class Grader:
    """Grades one job. It runs in other processes, and never writes to the class folder."""

    def __init__(self, course: OpenClass, settings: Settings) -> None:
        self.lessons, self.course_files = course.lessons, course.course_files
        self.runner = Runner(settings)

    def __call__(self, job: Job) -> tuple[Job, Result]:
        recogniser = Recogniser(self.lessons.values(), self.course_files)
        try:
            return job, grade_folder(job.folder, self.lessons[job.lesson], recogniser, self.runner)
        except Exception as error:  # one file must never stop the rest of the class
            return job, Result(problem=grader_failure(error))


def run_jobs(jobs: Sequence[Job], grader: Grader, processes: int) -> Iterator[tuple[Job, Result]]:
    """Each result as it comes. A job that a busy machine may have failed runs again, alone."""
    again = []
    for job, result in in_parallel(grader, jobs, processes):
        if result.retry and len(jobs) > 1:
            again.append(job)
        else:
            yield job, result
    yield from map(grader, again)


def store_result(course: OpenClass, job: Job, result: Result) -> None:
    """The gradebook is committed last, in one transaction. Until then the job is still to do."""
    db, lesson = course.db, course.lessons[job.lesson]
    book, receipt = LessonGradebook(db, job.lesson), load(db, Receipt, job.lesson, job.student)
    if result.problem and not result.work.code:  # the receipt has the file's original name
        result.problem = receipt.problem or result.problem
    inputs = dict(job.inputs)
    if not any(doubt.is_about_this_machine for doubt in result.doubts):
        del inputs["machine"]
    doubts = [[WHOLE_SUBMISSION, reason] for reason in receipt.doubts]
    if job.earlier_id:
        reason = (
            f'The same files have marks under the id "{job.earlier_id}". Enter them again here.'
        )
        doubts.append([WHOLE_SUBMISSION, reason])
    grading = Grading(
        inputs,
        job.file_stats,
        result.problem,
        result.retry,
        result.notes,
        doubts + [[doubt.cell, doubt.reason] for doubt in result.doubts],
        result.fingerprints,
        result.texts,
        lesson.points,
        commented_cells(lesson),
    )
    # This first write locks the gradebook, so no mark can arrive while the others are moved.
    save(db, _details(lesson, result), job.lesson, job.student)
    time = datetime.fromisoformat(result.time) if result.time else None
    book.add_submission(job.student, receipt.name and safe_id(receipt.name), time)
    store_grading(book, lesson, job.student, grading, result.scores(lesson))
    place = course.folder.notebook("autograded", job.lesson, job.student).parent
    for name, data in marking_files(lesson, result, grading.doubts).items():
        write(place / name, data)
    db.commit()


def _details(lesson: Lesson, result: Result) -> Details:
    answers = {}
    for name in lesson.checks:
        if cell := result.work.answers.get(lesson.answer_cell(name)):
            answers[name] = cell.source
    for name in lesson.written:
        answers[name] = answer_html(lesson, result.work, name)
    return Details({name: asdict(verdict) for name, verdict in result.verdicts.items()}, answers)
