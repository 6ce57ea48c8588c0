"""What `graphcuts grade` prints when it ends."""

from collections import Counter

from ..store.open_class import OpenClass


def grading_summary(
    course: OpenClass, scope: list[str], fresh: Counter[str], messages: list[str]
) -> str:
    lines, attention = [], list(messages)
    for name in filter(course.folder.students, scope):
        statuses, unused = Counter[str](), 0
        for row in course.rows(name):
            statuses[row.status] += 1
            unused += bool(row.receipt.unused)
            who = row.student if len(scope) == 1 else f"{row.student}, {name}"
            files = "; ".join(row.receipt.unused[:3])
            if row.problem:
                attention.append(f"{who}: NOT GRADED. {row.problem} {files}".strip())
            attention += [f"{who}: {doubt}" for doubt in row.doubts]
        lines.append(
            f"{name}: {statuses.total()} handed in, {fresh[name]} run now. "
            f"{statuses['graded']} graded, {statuses['needs_marking']} to mark, "
            f"{statuses['not_graded']} not graded."
        )
        if unused:
            lines.append(
                f"  {unused} had files that were not used; the notes in grades.csv list them."
            )
        if statuses["needs_marking"]:
            attention.append(
                f"{name}: mark the written answers in Formgrader (`graphcuts lab` on the class "
                "folder), then run `graphcuts grade` on it again."
            )
    lines = lines or ["Nothing has been handed in yet."]
    lines.append("\nNeeds a person:" if attention else "\nNothing needs a person.")
    lines += [f"  - {line}" for line in attention]
    return "\n".join(
        [*lines, f"\nSee {course.folder.root / 'grades.csv'} and feedback/ beside it."]
    )
