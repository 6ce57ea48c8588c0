"""Moodle: its download, its grading worksheet, and the names of feedback files.

The worksheet's headings are translated, so its columns are also found by what they hold.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import UserError
from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.uploads import Sender, Upload
from .sheet import Rows, Sheet, StudentRow, cell, name_for_file

FILE_NAME = re.compile(
    r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?/?(?P<file>.+)"
)
MAXIMUM = "Maximum Grade"
EXPECTED = 'a Moodle grading worksheet: no column has identifiers such as "Participant 12"'
PARTICIPANT = re.compile(r"[^\W\d][^\d@]*?(\d+)")
NUMBER = re.compile(r"\d[\d.,\s]*")


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Sender, Upload]]:
    """Each entry whose name fits this system, with its sender."""
    for entry in entries:
        if match := FILE_NAME.search(entry.name):
            sender = Sender("moodle", match["id"], match["name"])
            yield entry, sender, Upload(entry._replace(name=match["file"]))


def feedback_path(row: GradeRow, lms_id: str, page: str) -> str:
    return f"{name_for_file(row.receipt.name)}_{lms_id}_assignsubmission_file_/{page}"


def read_sheet(path: Path, column: str | None) -> tuple[Sheet, int, list[StudentRow]]:
    """The sheet, the grade's column, and the students."""
    sheet = Sheet.read(path, _header_row, EXPECTED)
    target, maximum = _grade_columns(sheet, column)
    return sheet, target, _students(sheet, maximum)


def people(path: Path) -> dict[str, tuple[str, str]]:
    """Participant id -> (name, email)."""
    students = _students(Sheet.read(path, _header_row, EXPECTED), None)
    return {student.id: (student.name, student.aliases[1]) for student in students}


def _header_row(rows: Rows) -> int | None:
    filled = [i for i, row in enumerate(rows) if sum(bool(x.strip()) for x in row) >= 3][:20]
    for i, following in zip(filled, filled[1:]):
        titles = [title.strip().casefold() for title in rows[i]]
        first = next(x.strip() for x in rows[following] if x.strip())
        if "identifier" in titles or PARTICIPANT.fullmatch(first):
            return i
    return None


def _find(sheet: Sheet, title: str) -> int | None:
    titles = [heading.casefold() for heading in sheet.header]
    return titles.index(title.casefold()) if title.casefold() in titles else None


def _students(sheet: Sheet, maximum: int | None) -> list[StudentRow]:
    first = _find(sheet, "Identifier") or next(i for i, title in enumerate(sheet.header) if title)
    named = _find(sheet, "Full name") or first + 1
    usual = next(filter(None, (cell(row, maximum) for row in sheet.body)), "")
    students = []
    for row in sheet.body:
        if match := PARTICIPANT.fullmatch(cell(row, first)):
            email = next((x.strip() for x in row if re.fullmatch(r"\s*\S+@\S+\s*", x)), "")
            aliases = cell(row, named), email, email.partition("@")[0], match[0]
            students.append(
                StudentRow(row, match[1], aliases[0], aliases, cell(row, maximum) or usual)
            )
    return students


def _grade_columns(sheet: Sheet, wanted: str | None) -> tuple[int, int]:
    """The grade comes just before the maximum, which is one number all the way down."""
    if (grade := _find(sheet, wanted or "Grade")) is not None:
        if _find(sheet, "Scale") is not None:
            raise UserError(f"{sheet.path} is graded on a scale. Set the assignment to points.")
        return grade, _find(sheet, "Maximum Grade") or grade + 1
    rows = [student.row for student in _students(sheet, None)]
    values = [{cell(row, i) for row in rows} for i in range(len(sheet.header) + 1)]
    numeric = [all(NUMBER.fullmatch(x) for x in column if x) for column in values]
    maxima = [
        i
        for i in range(2, len(sheet.header))
        if len(values[i]) == 1 and "" not in values[i] and numeric[i] and numeric[i - 1]
        and not (numeric[i + 1] and "" not in values[i + 1])
    ]  # fmt: skip
    if wanted or len(maxima) != 1:
        raise UserError(f"Say which column is the grade, with --column: {'; '.join(sheet.header)}.")
    return maxima[0] - 1, maxima[0]
