"""Puts grades into the instructor's own sheet, and feedback into a zip that the LMS takes."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..errors import UserError
from ..files import write, zipped
from ..store.grade_rows import GradeRow
from ..store.open_class import OpenClass
from ..store.roster import participants
from ..submissions.identity import name_key, names_agree
from .download import SYSTEMS
from .sheet import Sheet, StudentRow, cell


def export_grades(
    course: OpenClass,
    lesson: str,
    system: str,
    table: tuple[Sheet, int, list[StudentRow]],
    output: Path,
    out_of: float | None,
) -> str:
    """Fill in each finished grade, write the sheet, and list everyone whose cell was left alone."""
    sheet, column, students = table
    grades = list(course.rows(lesson))
    if not grades:
        raise UserError(f"Nobody has handed in {lesson} yet.")
    if not course.lessons[lesson].max_score:
        raise UserError(f"{lesson} carries no points, so there is no grade to export.")
    if not out_of and not all(student.maximum for student in students):
        raise UserError(
            f"{sheet.path} has no {SYSTEMS[system].MAXIMUM} for {sheet.header[column]}, so "
            "the grades cannot be scaled. Download it again, or give the assignment's maximum "
            "with --out-of."
        )
    owners = _owners(course, lesson, system, grades, students)
    if not owners:
        raise UserError(
            f"No row of {sheet.path} is a student who handed in {lesson}. "
            "Is it the sheet of this course and assignment?"
        )

    left, filled = [], 0
    for i, student in enumerate(students):
        grade, present = owners.get(i), cell(student.row, column)
        if present.upper() == "EX":
            why = "excused"
        elif grade is None:
            why = "unmatched: nothing was handed in"
        elif grade.score is None:
            why = f"not graded. {grade.problem}"
        elif grade.waiting:
            why = f"not yet marked ({', '.join(grade.waiting)})"
        else:
            maximum = out_of or sheet.number(student.maximum)
            if not maximum:
                raise UserError(f"{sheet.path} gives this assignment 0 points. Give --out-of.")
            student.row.extend([""] * (column + 1 - len(student.row)))
            student.row[column] = sheet.format_score(
                maximum * grade.score / grade.lesson.max_score, student.maximum
            )
            filled += 1
            continue
        kept = f" (the cell still holds {present})" if present and why != "excused" else ""
        left.append(f"{student.name} ({student.id}): {why}{kept}")
    placed = {grade.student for grade in owners.values()}
    left += [
        f"{s.student} {s.receipt.name}".strip()
        + ": unmatched: handed in, but has no row of their own"
        for s in grades
        if s.student not in placed
    ]
    write(output, sheet.to_bytes())

    lines = [f"Wrote {filled} grades to {output}, in the column {sheet.header[column]}."]
    if system == "moodle" and sheet.delimiter != ",":
        lines.append(
            "This sheet is not comma-separated. Tell Moodle its separator as you upload it."
        )
    if left:
        lines += ["Left as they were:", *(f"  - {line}" for line in left)]
    return "\n".join(lines)


def _participants(course: OpenClass, lesson: str) -> dict[str, str]:
    """Student id -> Moodle participant id in this lesson."""
    return {person.student: number for number, person in participants(course.db, lesson).items()}


def _owners(
    course: OpenClass,
    lesson: str,
    system: str,
    grades: Sequence[GradeRow],
    students: Sequence[StudentRow],
) -> dict[int, GradeRow]:
    """Whose each row is: by the LMS's own id, or else by an alias that fits just one row."""
    numbers = _participants(course, lesson)
    rows: dict[tuple[str, str], set[int]] = {}
    for i, student in enumerate(students):
        for key in [("id", student.id), *(("alias", name_key(x)) for x in student.aliases if x)]:
            rows.setdefault(key, set()).add(i)
    claims = []
    for s in grades:
        own_id = numbers.get(s.student, "") if system == "moodle" else s.student
        key = ("id", own_id) if s.receipt.system == system else ("alias", name_key(s.student))
        fits = rows.get(key, set())
        if s.receipt.system == system == "moodle":  # a team's folder has the number of its group
            fits = {i for i in fits if names_agree(s.receipt.name, " ".join(students[i].aliases))}
        claims += [(i, s) for i in fits if len({students[i].id for i in fits}) == 1]
    claimed = Counter(i for i, _ in claims)
    return {i: grade for i, grade in claims if claimed[i] == 1}


def pack_feedback(course: OpenClass, lesson: str, output: Path) -> str:
    """Each page under the name by which its LMS knows whose it is."""
    numbers, files, held = _participants(course, lesson), {}, 0
    for s in course.rows(lesson):
        lms_id = numbers[s.student] if s.receipt.system == "moodle" else s.student
        path = SYSTEMS[s.receipt.system].feedback_path(s, lms_id, f"{lesson}-feedback.html")
        if s.status == "graded":
            files[path] = course.folder.feedback(lesson, s.student).read_bytes()
        held += s.status != "graded"
    write(output, zipped(files))
    unfinished = f" {held} not graded or not yet marked are left out." if held else ""
    return f"Packed {len(files)} feedback pages in {output}.{unfinished}"
