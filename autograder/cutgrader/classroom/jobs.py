"""Grades folders of submitted/. Nothing here writes to the class folder."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from ..grading.lesson import Lesson
from ..grading.parallel import in_parallel
from ..grading.replay import Runner, Settings
from ..grading.result import Result, written_answer
from ..pages.marking import marking_notebook
from ..pages.markup import to_html
from ..submissions.grade_folder import grade_folder


class Job(NamedTuple):
    lesson: str
    student: str
    folder: Path
    digest: str
    receipt: str  # the digest in intake's receipt
    problem: str = ""  # why intake had no notebook to store


class GradedJob(NamedTuple):
    job: Job
    result: Result
    doubts: list[str]
    time: str
    notebook: bytes
    verdicts: dict[str, dict[str, str]]
    answers: dict[str, str]  # the code of each exercise, and each written answer as HTML


class Grader:
    def __init__(self, lessons: Mapping[str, Lesson], settings: Settings) -> None:
        self.lessons, self.runner = lessons, Runner(settings)

    def __call__(self, job: Job) -> GradedJob:
        lesson, every = self.lessons[job.lesson], list(self.lessons.values())
        try:
            result, doubts, time = grade_folder(job.folder, lesson, every, self.runner, job.problem)
            notebook = marking_notebook(lesson, result)
        except Exception as error:  # one file must never cost the rest of the class their grades
            result, doubts, time = (
                Result(problem=f"The grader failed on it: {error!r:.300}"),
                [],
                "",
            )
            notebook = marking_notebook(lesson, result)
        answers = {}
        for name in lesson.checks:
            if cell := result.work.answers.get(lesson.answer_cell(name)):
                answers[name] = cell.source
        for name in lesson.written:
            if (cell := written_answer(result.work, name)).source:
                answers[name] = to_html(cell.source, cell.pictures)
        verdicts = {name: asdict(verdict) for name, verdict in result.verdicts.items()}
        return GradedJob(job, result, doubts, time, notebook, verdicts, answers)


def grade_all(
    jobs: Sequence[Job], lessons: Mapping[str, Lesson], settings: Settings, processes: int
) -> Iterator[GradedJob]:
    """Each job's result as it comes. One that the machine may have spoilt is run again, alone."""
    grader, again = Grader(lessons, settings), []
    for done in in_parallel(grader, jobs, processes):
        if done.result.retry and len(jobs) > 1:
            again.append(done.job)
        else:
            yield done
    yield from map(grader, again)
