"""One page for the next lecture: what the class found hard."""

import statistics
from collections import Counter
from dataclasses import dataclass, field, replace

from ..checking.verdict import Verdict
from ..errors import UserError
from ..store.open_class import OpenClass
from ..store.records import Details, load
from .markup import page

MOST_GROUPS = 12
BEHAVIOURS = {
    "wrong": "the same wrong answers",
    "raised": "the same exception",
    "changed": "changes its input",
    "slow": "runs out of time",
    "crashed": "crashes",
    "shortcut": "calls the library's own answer",
    "undefined": "no function to check",
}


@dataclass
class Group:
    """Students whose answers to one exercise fail alike, and one of them as the example."""

    title: str
    example: Verdict
    code: str
    students: list[str] = field(default_factory=list)


def report_page(course: OpenClass, lesson: str, names: bool) -> bytes:
    scores, unmarked, not_graded = [], [], []
    outcomes = {name: Counter[str]() for name in course.lessons[lesson].checks}
    groups: dict[tuple[str, str, str], Group] = {}
    for row in course.rows(lesson):
        if row.auto_score is None:
            not_graded.append(row.student)
            continue
        scores.append(row.auto_score)
        unmarked += [(cell, row.student) for cell in row.waiting]
        details = load(course.db, Details, lesson, row.student)
        for name, stored in details.verdicts.items():
            verdict = Verdict(**stored)
            tried = verdict.status in BEHAVIOURS
            outcomes[name]["failed" if tried else verdict.status] += 1
            if tried:
                key = name, verdict.mistake, "" if verdict.mistake else verdict.pattern
                title = verdict.mistake or BEHAVIOURS[verdict.status]
                example = verdict if names else _anonymous(verdict)
                group = Group(title, example, details.answers.get(name, "") if names else "")
                groups.setdefault(key, group).students.append(row.student)
    if not scores:
        raise UserError(f"No grade for {lesson} is up to date. Run `graphcuts grade`.")

    common = sorted(groups.values(), key=lambda group: -len(group.students))
    best = course.lessons[lesson].auto_max
    waiting: dict[str, list[str]] = {}
    for cell, student in unmarked:
        waiting.setdefault(cell, []).append(student)
    return page(
        "report.html",
        lesson=lesson,
        names=names,
        graded=len(scores),
        best=best,
        mean=statistics.mean(scores),
        median=statistics.median(scores),
        tenths=Counter(int(10 * score / best + 1e-9) if best else 10 for score in scores),
        outcomes=outcomes,
        named=[group for group in common if group.example.mistake],
        unnamed=[group for group in common if not group.example.mistake],
        most=MOST_GROUPS,
        waiting=waiting,
        not_graded=not_graded,
    )


def _anonymous(verdict: Verdict) -> Verdict:
    """Without what the student wrote or printed, where their name could stand."""
    quotes_code = verdict.status in ("raised", "undefined")
    message = (
        verdict.message.partition("\n")[0].partition(":")[0] if quotes_code else verdict.message
    )
    return replace(verdict, message=message, printed="")
