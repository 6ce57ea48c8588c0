"""Moodle: its download, its grading worksheet, and the names of feedback files.

The worksheet's headings are translated, so its columns are also found by what they hold.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..errors import UserError
from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.identity import blind_names, names_agree
from ..submissions.uploads import Sender, Upload
from .feedback_files import page_name
from .reading import Fit, Reading, is_blank, parse_html, read_text
from .sheet import GradeSheet, Rows, Sheet, StudentRow, cell, name_for_file

NAME = "Moodle"
MAXIMUM = "Maximum Grade"
EXPECTED = 'a Moodle grading worksheet: no column has identifiers such as "Participant 12"'
MATCHING = "Moodle's rows are matched by participant id. A group has no row of its own."
ABOVE_MAXIMUM = "Moodle skips such a grade, so enter one by hand."
FEEDBACK_ADVICE = (
    "Upload the worksheet to Moodle first, and the feedback zip after it. "
    "In the other order, Moodle skips the worksheet's grades."
)
FILE_NAME = re.compile(
    r"(?:^|/)(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?/?(?P<file>.+)"
)
DEFAULT_GROUP = "0"  # the students who are in no group. Their folder has no number.
PARTICIPANT = re.compile(r"[^\W\d][^\d@]*?(\d+)")
NUMBER = re.compile(r"\d[\d.,\s]*")


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Reading]]:
    matches = {entry: match for entry in entries if (match := FILE_NAME.search(entry.name))}
    blind = blind_names({match["id"]: match["name"] for match in matches.values() if match["id"]})
    for entry, match in matches.items():
        number = match["id"] or DEFAULT_GROUP
        sender = Sender("moodle", number, blind.get(number, match["name"]))
        file = entry._replace(name=match["file"])
        # Moodle writes a space for each "_" in a name.
        fit = Fit.LOOSE if "_" in match["name"] and "/" not in entry.name else Fit.EXACT
        is_empty = match["kind"] == "onlinetext" and _is_empty_page(file)
        yield entry, Reading(sender, Upload(file), fit, is_empty)


def _is_empty_page(file: Entry) -> bool:
    html = read_text(file) if file.name.endswith(".html") else None
    return html is not None and is_blank(parse_html(html))


def feedback_file(row: GradeRow, lms_id: str, page: bytes) -> tuple[str, bytes] | None:
    if lms_id == DEFAULT_GROUP:
        return None
    folder = f"{name_for_file(row.receipt.name)}_{lms_id}_assignsubmission_file_"
    return f"{folder}/{page_name(row)}", page


def read_sheet(path: Path, lesson: str, lessons: Collection[str], column: str | None) -> GradeSheet:
    sheet = Sheet.read(path, _header_row, EXPECTED)
    target, maximum = _grade_columns(sheet, column)
    return GradeSheet(sheet, target, _students(sheet, maximum))


def rows_of(grade: GradeRow, lms_id: str, students: Sequence[StudentRow]) -> list[StudentRow]:
    """The rows that may belong to work from a Moodle download. The name must agree too, because
    a group's folder has the group's number."""
    numbered = [student for student in students if student.id == lms_id]
    return [s for s in numbered if names_agree(grade.receipt.name, " ".join(s.aliases))]


def sheet_advice(sheet: Sheet) -> list[str]:
    if sheet.delimiter == ",":
        return [FEEDBACK_ADVICE]
    separator = "This sheet is not comma-separated. Tell Moodle its separator as you upload it."
    return [FEEDBACK_ADVICE, separator]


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


def _students(sheet: Sheet, maximum: int | None) -> list[StudentRow]:
    if (first := sheet.find("Identifier")) is not None:
        named = sheet.find("Full name")  # blind marking leaves it out
    else:
        first = next(i for i, title in enumerate(sheet.header) if title)
        named = first + 1
    usual = next(filter(None, (cell(row, maximum) for row in sheet.body)), "")
    students = []
    for row in sheet.body:
        if match := PARTICIPANT.fullmatch(cell(row, first)):
            email = next((x.strip() for x in row if re.fullmatch(r"\s*\S+@\S+\s*", x)), "")
            aliases = cell(row, named) or match[0], email, email.partition("@")[0], match[0]
            students.append(
                StudentRow(row, match[1], aliases[0], aliases, cell(row, maximum) or usual)
            )
    return students


def _grade_columns(sheet: Sheet, wanted: str | None) -> tuple[int, int]:
    """The grade comes just before the maximum, which is one number all the way down."""
    if (grade := sheet.find(wanted or "Grade")) is not None:
        if sheet.find("Scale") is not None:
            raise UserError(f"{sheet.path} is graded on a scale. Set the assignment to points.")
        return grade, sheet.find("Maximum Grade") or grade + 1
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
