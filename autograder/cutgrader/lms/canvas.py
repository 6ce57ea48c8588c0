"""Canvas: its download, its gradebook export, and the names of feedback files."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..errors import UserError
from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.uploads import Sender, Upload
from .sheet import Rows, Sheet, StudentRow, cell, name_for_file

FILE_NAME = re.compile(
    r"(?:(?P<anonymous_late>LATE_)?(?P<anonymous>anon_[A-Za-z0-9]+)"
    r"|(?P<name>(?:(?!_assignsubmission_|_attempt_)[^/])*?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<serial>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html$)"
)
MAXIMUM = "Points Possible"
EXPECTED = "a Canvas gradebook: no row has the headings Student and ID"
ASSIGNMENT = re.compile(r"(.*)\((\d+)\)")
FILLER = {"lesson", "lab", "notebook", "assignment", "homework", "hw", "week"}


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Sender, Upload]]:
    """Each entry whose name fits this system, with its sender."""
    for entry in entries:
        if (match := FILE_NAME.match(entry.name)) and ("/" not in entry.name or entry.refusal):
            sender = Sender("canvas", match["anonymous"] or match["id"], match["name"] or "")
            late = bool(match["late"] or match["anonymous_late"])
            file = entry._replace(name=match["file"] or entry.name)
            yield entry, sender, Upload(file, serial=int(match["serial"] or 0), late=late)


def feedback_path(row: GradeRow, lms_id: str, page: str) -> str:
    who = lms_id if lms_id.startswith("anon_") else f"{name_for_file(row.receipt.name)}_{lms_id}"
    return f"{who}_{row.receipt.serial}_{page}"


def read_sheet(
    path: Path, lesson: str, lessons: Collection[str], column: str | None
) -> tuple[Sheet, int, list[StudentRow]]:
    """The sheet, the lesson's column, and the students."""
    sheet = Sheet.read(path, _header_row, EXPECTED)
    at = {title.casefold(): i for i, title in enumerate(sheet.header)}
    target = _column(sheet, lesson, lessons, column)
    name = at.get("student", at.get("lastname"))
    possible = (row for row in sheet.body if cell(row, name).casefold() == "points possible")
    maximum = cell(next(possible, []), target)
    students = []
    for row in sheet.body:
        if number := re.sub(r"[.,]0+$", "", cell(row, at["id"])):
            aliases = number, cell(row, at.get("sis user id")), cell(row, at.get("sis login id"))
            students.append(StudentRow(row, number, cell(row, name), aliases, maximum))
    return sheet, target, students


def _header_row(rows: Rows) -> int | None:
    for i, row in enumerate(rows[:20]):
        titles = {title.strip().casefold() for title in row}
        if "id" in titles and titles & {"student", "lastname"}:
            return i
    return None


def _column(sheet: Sheet, lesson: str, lessons: Collection[str], wanted: str | None) -> int:
    titles = {i: m for i, title in enumerate(sheet.header) if (m := ASSIGNMENT.fullmatch(title))}
    if wanted:
        found = [i for i, m in titles.items() if wanted.strip() in (m[0], m[1].strip(), m[2])]
    else:
        best = max((_fit(m[1], lesson) for m in titles.values()), default=0)
        found = [i for i, m in titles.items() if best and _fit(m[1], lesson) == best]
        if not found and len(titles) == 1:
            found = [i for i, m in titles.items() if not any(_fit(m[1], x) for x in lessons)]
    if len(found) != 1:
        choices = "; ".join(m[0] for m in titles.values()) or "none. Make one in Canvas first"
        raise UserError(f"Say which column is {lesson}, with --column. Its assignments: {choices}.")
    return found[0]


def _fit(title: str, lesson: str) -> int:
    """How surely the title names 03_greig. "Greig essay" only mentions it, and gets 0."""

    def words(text: str) -> list[str]:
        return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", text.casefold())]

    (number, *topic), said = words(lesson), words(title)
    rest, numbered = set(said) - FILLER, ("lesson", number) in zip(said, said[1:])
    if rest == {number, *topic} or (numbered and set(topic) <= rest):
        return 2  # "Lab 3: Greig", "Lesson 3: Greig's network"
    return int(numbered or (bool(topic) and rest == set(topic)))  # "Lesson 3", "Greig"
