"""`graphcuts check`: grade a student's own notebooks on the public cases, with no sandbox."""

from collections.abc import Sequence
from pathlib import Path

from ..authoring.copies import MY_LESSONS, Copy, read_copies
from ..authoring.headings import without_starred
from ..errors import UserError
from ..grading.lesson import Lesson, installed_lessons
from ..grading.own_check import check_all, check_one
from ..pages.score_table import Row, progress_table, reissue_notice, score_table
from .own_lessons import own_places


def check(paths: Sequence[Path]) -> tuple[str, bool]:
    """The table of scores, and whether every check passed."""
    if len(paths) == 1 and not paths[0].is_dir():
        return _in_detail(Copy(paths[0], installed_lessons()))
    if not (places := paths or own_places()):
        raise UserError(
            f"There are no lessons here, and no folder {MY_LESSONS}. Go to the course's folder, or "
            "name a notebook or a folder."
        )
    copies, problems = read_copies(places, installed_lessons())
    if not copies:
        raise UserError("\n".join(problems) or "No notebook there is one of this course's lessons.")
    results = check_all([(copy.cells, copy.lesson) for copy in copies])
    in_one_folder = len({copy.path.parent for copy in copies}) == 1
    names = [copy.path.name if in_one_folder else str(copy.path) for copy in copies]
    rows = [
        Row(name, copy.lesson, result, _starred(copy.lesson))
        for name, copy, result in zip(names, copies, results)
    ]
    notice = reissue_notice([name for name, copy in zip(names, copies) if copy.is_reissued])
    passed = all(not r.problem and all(v.passed for v in r.verdicts.values()) for r in results)
    return "\n".join([progress_table(rows), *problems, *notice]), passed and not problems


def _in_detail(copy: Copy) -> tuple[str, bool]:
    result = check_one(copy.cells, copy.lesson)
    if result.problem:
        raise UserError(f"{copy.path} could not be checked. {result.problem}")
    notice = reissue_notice([copy.path.name] if copy.is_reissued else [])
    passed = all(verdict.passed for verdict in result.verdicts.values())
    return "\n".join([score_table(copy.lesson, result), *notice]), passed


def _starred(lesson: Lesson) -> set[str]:
    return set(lesson.points) - set(Lesson(lesson.name, without_starred(lesson.notebook)).points)
