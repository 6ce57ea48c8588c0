"""What `graphcuts grade` prints when it ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..store.grade_rows import GradeRow
from ..store.history import Change

HOW_TO_SETTLE = """\
To settle these, run `graphcuts lab` on the class folder, and choose Nbgrader > Formgrader >
Manual Grading. Each doubt is shown at its cell, and a doubt about a whole submission at the top.
Enter a score, or press Resolve to accept the grader's. Then run `graphcuts grade` again."""


def grading_summary(
    rows: Mapping[str, Sequence[GradeRow]],
    lessons: Sequence[str],
    run_now: Mapping[str, int],
    changes: Sequence[Change],
    messages: Sequence[str],
) -> str:
    """`rows` has every lesson's rows. The summary gives the details of `lessons` only."""
    shown = {name: rows[name] for name in lessons if rows[name]}
    totals = [line for name in shown for line in _totals(name, shown[name], run_now[name])]
    parts = ["\n".join(totals) or "Nothing has been handed in yet."]
    if changes:
        title = "Changes to final grades and to lateness:"
        parts.append(_listing(title, map(describe_change, changes)))

    facts = [fact for name in shown for fact in _same_work(name, shown[name])]
    facts += _similar_ids(row.student for some in rows.values() for row in some)
    if facts:
        parts.append(_listing("For your information (no grade is affected):", facts))

    tasks = list(messages)
    for name in rows:
        if name in shown:
            tasks += _tasks(name, rows[name], name_the_lesson=len(shown) > 1)
        if count := sum(not row.is_current for row in rows[name]):
            tasks.append(f"{name}: {count} out of date. Run `graphcuts grade`.")
    parts.append(_listing("Needs a person:", tasks) if tasks else "Nothing needs a person.")
    if any(row.status == "needs_marking" for some in shown.values() for row in some):
        parts.append(HOW_TO_SETTLE)
    return "\n\n".join(parts)


def describe_change(change: Change) -> str:
    return f"{change.student}, {change.lesson}: {change.before} -> {change.after}: {change.cause}."


def _listing(title: str, lines: Iterable[str]) -> str:
    return "\n".join([title, *(f"  - {line}" for line in lines)])


def _totals(lesson: str, rows: Sequence[GradeRow], run_now: int) -> Iterator[str]:
    statuses = Counter(row.status for row in rows)
    yield (
        f"{lesson}: {len(rows)} handed in, {run_now} run now. {statuses['graded']} graded, "
        f"{statuses['needs_marking']} to mark, {statuses['not_graded']} not graded."
    )
    if count := sum(bool(row.receipt.unused) for row in rows):
        yield f"  {count} sent other files too. The notes in grades.csv list them."


def _tasks(lesson: str, rows: Sequence[GradeRow], name_the_lesson: bool) -> Iterator[str]:
    unmarked = Counter[str]()
    for row in rows:
        who = f"{row.student}, {lesson}" if name_the_lesson else row.student
        if row.problem and row.is_current:
            yield f"{who}: NOT GRADED. {row.problem} {'; '.join(row.receipt.unused[:3])}".strip()
        doubts = row.doubts
        yield from (f"{who}: {' '.join(doubt.reason.split())}" for doubt in doubts)
        if not row.problem:
            unmarked.update(set(row.waiting) - {doubt.cell for doubt in doubts})
    for cell, count in unmarked.items():
        yield f"{lesson}: mark the written answer {cell} ({count} to do)."


def _same_work(lesson: str, rows: Sequence[GradeRow]) -> Iterator[str]:
    students = defaultdict(list)
    for row in rows:
        for part, digest in row.grading.texts.items():
            students[part, digest].append(row.student)
    parts = defaultdict(list)
    for (part, _), group in students.items():
        if len(group) > 1:
            parts[", ".join(group)].append(part)
    for group_names, same in parts.items():
        yield f"{lesson}: {group_names} handed in the same {' and the same '.join(same)}."


def _similar_ids(students: Iterable[str]) -> Iterator[str]:
    groups = defaultdict(set)
    for student in students:
        groups["".join(student.casefold().split())].add(student)
    for group in groups.values():
        if len(group) > 1:
            ids = " and ".join(f'"{student}"' for student in sorted(group))
            yield f"The ids {ids} differ only in case or spaces, and count as different students."
