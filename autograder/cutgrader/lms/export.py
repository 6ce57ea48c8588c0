"""Puts grades into the instructor's own sheet, and feedback into a zip that the LMS takes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import UserError
from ..files import write, zipped
from ..store.grade_rows import GradeRow
from ..store.open_class import OpenClass
from ..store.roster import participants
from ..submissions.identity import name_key
from .download import SYSTEMS
from .sheet import GradeSheet, StudentRow

NO_ROW = "unmatched: handed in, but no one row is clearly theirs. Enter this grade by hand."


def export_grades(
    course: OpenClass,
    lesson: str,
    system: str,
    table: GradeSheet,
    output: Path,
    out_of: float | None,
) -> str:
    """Fill in each final grade, write the sheet, and list everyone whose cell was left alone."""
    lms, grades = SYSTEMS[system], _grades(course, lesson)
    _require_scale(course, lesson, table, lms.MAXIMUM, out_of)
    owners = _owners(system, grades, table.students, _lms_ids(course, lesson))
    if not owners:
        raise UserError(
            f"No row of {table.sheet.path} is a student who handed in {lesson}, such as "
            f"{_who(grades[0])}. Is it the sheet of this course and assignment? {lms.MATCHING}"
        )

    filled, left = [], []
    for i, student in enumerate(table.students):
        if why := _why_left_alone(table.present(student), owners.get(i)):
            left.append(f"{student.name} ({student.id}): {why}".strip())
        else:
            table.fill_in(student, _share(owners[i]), out_of)
            filled.append(owners[i])
    placed = {grade.student for grade in owners.values()}
    left += [f"{_who(g)}: {NO_ROW}" for g in grades if g.student not in placed]
    write(output, table.sheet.to_bytes())

    above = [_who(grade) for grade in filled if _share(grade) > 1]
    return "\n".join([
        f"Wrote {len(filled)} grades to {output}, in the column {table.heading}.",
        *lms.sheet_advice(table.sheet),
        *_list(f"These grades are above the maximum. {lms.ABOVE_MAXIMUM}", above),
        *_list("Left as they were:", left),
    ])  # fmt: skip


def pack_feedback(course: OpenClass, lesson: str, output: Path) -> str:
    """Write a zip with the feedback on each final grade, named as the student's LMS needs it."""
    grades, lms_ids = _grades(course, lesson), _lms_ids(course, lesson)
    if stale := [grade for grade in grades if not grade.is_current]:
        raise UserError(
            f"The grades of {len(stale)} of {len(grades)} students are out of date, so no zip was "
            "written. Run `graphcuts grade` first."
        )

    files, advice, left = {}, set(), []
    for grade in grades:
        lms, page = SYSTEMS[grade.receipt.system], course.folder.feedback(lesson, grade.student)
        lms_id = lms_ids.get(grade.student, grade.student)
        if why := _why_not_final(grade):
            left.append(f"{_who(grade)}: {why}")
        elif file := lms.feedback_file(grade, lms_id, page.read_bytes()):
            files[file[0]] = file[1]
            advice.add(lms.FEEDBACK_ADVICE)
        else:
            left.append(f"{_who(grade)}: {lms.NAME} cannot take it from a zip. Send them {page}")
    if not files:
        raise UserError("\n".join(_list("No feedback can be packed, so no zip was written:", left)))
    write(output, zipped(files))
    packed = f"Packed {len(files)} feedback pages in {output}."
    return "\n".join([packed, *sorted(filter(None, advice)), *_list("Left out:", left)])


def _grades(course: OpenClass, lesson: str) -> list[GradeRow]:
    if not (grades := list(course.rows(lesson))):
        raise UserError(f"Nobody has handed in {lesson} yet.")
    return grades


def _lms_ids(course: OpenClass, lesson: str) -> dict[str, str]:
    """Student id -> the LMS's id in this lesson, for the students where the two differ."""
    return {person.student: number for number, person in participants(course.db, lesson).items()}


def _require_scale(
    course: OpenClass, lesson: str, table: GradeSheet, maximum: str, out_of: float | None
) -> None:
    if not course.lessons[lesson].max_score:
        raise UserError(f"{lesson} carries no points, so there is no grade to export.")
    if not out_of and not all(student.maximum for student in table.students):
        raise UserError(
            f"{table.sheet.path} has no {maximum} for {table.heading}, so the grades cannot be "
            "scaled. Download it again, or give the assignment's maximum with --out-of."
        )


def _owners(
    system: str, grades: Iterable[GradeRow], students: Sequence[StudentRow], lms_ids: dict[str, str]
) -> dict[int, GradeRow]:
    """Row number -> grade, where the grade fits just one student and no other grade fits them."""
    numbers = {id(student): i for i, student in enumerate(students)}
    claims = []
    for grade in grades:
        if grade.receipt.system == system:
            lms_id = lms_ids.get(grade.student, grade.student)
            rows = SYSTEMS[system].rows_of(grade, lms_id, students)
        else:
            rows = [s for s in students if name_key(grade.student) in s.alias_keys]
        if len({student.id for student in rows}) == 1:
            claims += [(numbers[id(student)], grade) for student in rows]
    claimed = Counter(i for i, _ in claims)
    return {i: grade for i, grade in claims if claimed[i] == 1}


def _why_left_alone(present: str, grade: GradeRow | None) -> str:
    """Why a row's cell, which holds `present`, gets no grade. "" if it gets one."""
    if present.upper() == "EX":
        return "excused"
    why = _why_not_final(grade) if grade else "unmatched: no work is known to be theirs"
    return f"{why} (the cell still holds {present})" if why and present else why


def _why_not_final(grade: GradeRow) -> str:
    if grade.status == "graded":
        return ""
    if grade.status == "not_graded":
        return f"not graded. {grade.problem}"
    waiting = f"not yet marked ({', '.join(grade.waiting)})"
    reasons = " ".join(doubt.reason for doubt in grade.doubts)
    return f"{waiting}. {reasons}" if reasons else waiting


def _share(grade: GradeRow) -> float:
    """The final score, as a share of the lesson's points."""
    assert grade.score is not None
    return grade.score / grade.lesson.max_score


def _who(grade: GradeRow) -> str:
    return grade.student if grade.name in ("", grade.student) else f"{grade.student} {grade.name}"


def _list(heading: str, lines: Sequence[str]) -> list[str]:
    return [heading, *(f"  - {line}" for line in lines)] if lines else []
