"""Grades the files in one student's folder."""

from collections.abc import Sequence
from pathlib import Path

from ..grading.cells import read_cells
from ..grading.lesson import Lesson
from ..grading.replay import Runner
from ..grading.result import Result, grade_notebook
from .choice import candidates, choose
from .uploads import folder_uploads, is_linked


def grade_folder(
    folder: Path, lesson: Lesson, lessons: Sequence[Lesson], runner: Runner, problem: str = ""
) -> tuple[Result, list[str], str]:
    """The result, what a person should look at, and the time of handing in if it is known."""
    if is_linked(folder):
        return Result(problem="The submission is a link, not a folder."), [], ""
    uploads = folder_uploads(folder)
    chosen, unused, doubts, _ = choose(candidates(uploads, lessons), lesson.name)
    if chosen is None:
        result = Result(problem=problem or f"No file is {lesson.name}.")
    elif chosen.reason:
        result = Result(problem=problem or f"{chosen.found.name} {chosen.reason}.")
    else:
        result = grade_notebook(read_cells(chosen.found.data, chosen.found.name), lesson, runner)
    result.notes += [f"Not used: {file}." for file in unused[:20]]
    return result, doubts + result.doubts, uploads[0].time if uploads else ""
