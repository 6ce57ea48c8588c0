"""Canvas: its download, its gradebook export, and the files for Re-Upload Submissions."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.uploads import Sender, Upload
from .canvas_names import Parts, split_names
from .columns import lesson_column
from .feedback_files import as_file_type
from .reading import Fit, Reading, is_blank, parse_html, read_text, text_entry
from .sheet import GradeSheet, Rows, Sheet, StudentRow, cell, name_for_file

NAME = "Canvas"
MAXIMUM = "Points Possible"
EXPECTED = "a Canvas gradebook: no row has the headings Student and ID"
MATCHING = "Canvas's rows are matched by their ID. An anonymous download has no such ids."
ABOVE_MAXIMUM = "Canvas accepts that."
FEEDBACK_ADVICE = "Give the zip to Canvas's Re-Upload Submissions."
ASSIGNMENT = re.compile(r"(?P<title>.*)\((?P<id>\d+)\)")


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Reading]]:
    flat = [entry for entry in entries if "/" not in entry.name or entry.refusal]
    names = split_names(entry.name for entry in flat)
    for entry in flat:
        if parts := names.get(entry.name):
            yield entry, _reading(entry._replace(name=parts.file), parts)


def _reading(file: Entry, parts: Parts) -> Reading:
    is_empty = False
    if not parts.attachment and (html := read_text(file)) is not None:
        file, is_empty = _typed_entry(file, html)
    is_as_canvas_writes = parts.name == parts.name.lower() and " " not in parts.name
    return Reading(
        Sender("canvas", parts.user, parts.name),
        Upload(file, serial=parts.attachment, late=parts.late, lms_name=parts.file),
        Fit.EXACT if is_as_canvas_writes else Fit.LOOSE,
        is_empty,
    )


def _typed_entry(file: Entry, html: str) -> tuple[Entry, bool]:
    """A text or link entry, and whether it is empty. A link's page would open the link at once,
    so only its address is kept."""
    page = parse_html(html)
    if redirect := page.select_one('meta[http-equiv="refresh" i]'):
        address = str(redirect.get("content")).partition("url=")[2].strip()
        return text_entry("link.txt", f"{address}\n", file), not address
    if page.title and page.h1 and page.title.get_text() == page.h1.get_text():
        page.h1.decompose()  # Canvas's own heading
    return file, is_blank(page)


def feedback_file(row: GradeRow, lms_id: str, page: bytes) -> tuple[str, bytes] | None:
    """Canvas gives it the name of the student's own file, so it must be a file of that type."""
    own_file = row.receipt.lms_name or row.receipt.file.partition("/")[0]
    if not row.receipt.serial or not (file := as_file_type(own_file, row, page)):
        return None
    who = lms_id if lms_id.startswith("anon_") else f"{name_for_file(row.receipt.name)}_{lms_id}"
    return f"{who}_{row.receipt.serial}_{file[0]}", file[1]


def read_sheet(path: Path, lesson: str, lessons: Collection[str], column: str | None) -> GradeSheet:
    sheet = Sheet.read(path, _header_row, EXPECTED)
    if sheet.delimiter == "\t":  # Canvas reads only commas and semicolons
        sheet.delimiter = ","
    target = lesson_column(sheet, ASSIGNMENT, lesson, lessons, column)
    name = sheet.find("Student", "LastName")
    possible = (row for row in sheet.body if cell(row, name).casefold() == MAXIMUM.casefold())
    maximum = cell(next(possible, []), target)
    ids, *others = map(sheet.find, ("ID", "SIS User ID", "SIS Login ID"))
    students = []
    for row in sheet.body:
        if number := sheet.whole_number(cell(row, ids)):
            aliases = number, *(cell(row, other) for other in others)
            students.append(StudentRow(row, number, cell(row, name), aliases, maximum))
    return GradeSheet(sheet, target, students)


def rows_of(grade: GradeRow, lms_id: str, students: Sequence[StudentRow]) -> list[StudentRow]:
    """The rows that may belong to work from a Canvas download."""
    return [student for student in students if student.id == lms_id]


def sheet_advice(sheet: Sheet) -> list[str]:
    return []


def _header_row(rows: Rows) -> int | None:
    for i, row in enumerate(rows[:20]):
        titles = {title.strip().casefold() for title in row}
        if "id" in titles and titles & {"student", "lastname"}:
            return i
    return None
