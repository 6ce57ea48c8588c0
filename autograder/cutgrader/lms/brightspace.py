"""Brightspace: its download, its grade export, and the zip for Add Feedback Files.

A submission is `user-assignment - name - time/file`, or `user-assignment - name - time - file`.
The grade export does not have that user number, so its rows are matched by name.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from ..errors import UserError
from ..store.grade_rows import GradeRow
from ..submissions.archives import Entry
from ..submissions.identity import name_words
from ..submissions.uploads import Sender, Upload
from .brightspace_index import Comment, read_comments
from .brightspace_times import TIME, read_time
from .columns import lesson_column
from .feedback_files import page_name
from .reading import Reading, read_text, text_entry
from .sheet import GradeSheet, Rows, Sheet, StudentRow, cell

NAME = "Brightspace"
MAXIMUM = "MaxPoints"
EXPECTED = "a Brightspace grade export: no row has the heading OrgDefinedId or Username"
MATCHING = "Brightspace's rows are matched by name, so export them with First Name and Last Name."
ABOVE_MAXIMUM = 'Brightspace lowers such a grade, unless the grade item has "Can Exceed" on.'
FEEDBACK_ADVICE = "Give the zip to Brightspace's Add Feedback Files, then publish the feedback."
FILE_NAME = re.compile(
    r"(?:^|/)(?P<submission>(?P<user>\d+)-\d+ - "
    rf"(?:(?P<name>[^/]+?) - (?P<time>{TIME})(?=/| - )|(?P<undated>[^/]+(?=/))))"
    r"(?:/| - )(?P<file>.+)"
)
ASSIGNMENT = re.compile(r"(?P<title>.+?) Points Grade(?: *<.*>)?", re.IGNORECASE)
KEYS = ("OrgDefinedId", "Org Defined ID", "Username")
COMMENT = "Typed into Brightspace.html"
Attempt = tuple[Sender, str]  # and its time


def read_names(entries: list[Entry]) -> Iterator[tuple[Entry, Reading]]:
    matches = {entry: match for entry in entries if (match := FILE_NAME.search(entry.name))}
    _require_order(matches.values())
    attempts: dict[str, dict[Attempt, str]] = defaultdict(dict)  # by their folder
    for entry, match in matches.items():
        sender = Sender("brightspace", match["user"], match["name"] or match["undated"])
        time, submission = read_time(match["time"] or ""), match["submission"]
        attempts[entry.name[: match.start("submission")]][sender, time] = submission
        upload = Upload(entry._replace(name=match["file"]), time, lms_name=submission)
        yield entry, Reading(sender, upload)
    for entry in entries:
        folder = entry.name.removesuffix("index.html")
        if folder in attempts:
            yield from ((entry, reading) for reading in _read_index(entry, attempts[folder]))


def _require_order(matches: Collection[re.Match[str]]) -> None:
    """The latest submission counts, so a student who has several needs a time on each."""
    times = defaultdict(set)
    for match in matches:
        times[match["user"]].add(match["time"] or match["undated"])
    for match in matches:
        if len(times[match["user"]]) > 1 and not read_time(match["time"] or ""):
            raise UserError(
                f'The date in "{match["submission"]}" cannot be read, so this student\'s latest '
                "submission is not known. Nothing was stored. Set your Brightspace account to "
                "English, with month names in dates, and download again."
            )


def _read_index(index: Entry, attempts: Mapping[Attempt, str]) -> list[Reading]:
    """A file for each comment. An index that cannot be read gets no reading, so it is listed."""
    if (html := read_text(index)) is None:
        return []
    readings, strangers = [], []
    for comment in read_comments(html):
        file = text_entry(COMMENT, f'<meta charset="utf-8">\n{comment.html}\n', index)
        if not (authors := _authors(comment, attempts)):
            strangers.append(comment.name or "someone")
        for sender, time in authors:
            readings.append(Reading(sender, Upload(file, time, lms_name=attempts[sender, time])))
    unused = ""
    if strangers:
        unused = f"has a comment from {'; '.join(strangers)}, who sent no file. Read it yourself"
    (sender, time), *_ = attempts
    return [Reading(sender, Upload(index, time), is_empty=True, unused=unused), *readings]


def _authors(comment: Comment, attempts: Collection[Attempt]) -> list[Attempt]:
    """The attempts that a comment fits best. The index has only a name and a time for it."""

    def fit(attempt: Attempt) -> tuple[bool, bool, bool]:
        words, time = name_words(attempt[0].name), attempt[1]
        is_same_time = bool(time) and time == comment.time
        return words == wanted, bool(wanted) and wanted <= words, is_same_time

    wanted = name_words(comment.name)
    best = max(map(fit, attempts))
    return [attempt for attempt in attempts if fit(attempt) == best] if any(best) else []


def feedback_file(row: GradeRow, lms_id: str, page: bytes) -> tuple[str, bytes] | None:
    """Brightspace knows whose it is by the name that it gave to the submission."""
    return f"{row.receipt.lms_name}/{page_name(row)}", page


def read_sheet(path: Path, lesson: str, lessons: Collection[str], column: str | None) -> GradeSheet:
    sheet = Sheet.read(path, _header_row, EXPECTED)
    target = lesson_column(sheet, ASSIGNMENT, lesson, lessons, column)
    if sheet.delimiter != ",":  # Excel saved it in a form that Brightspace does not read
        _use_commas(sheet)
    maximum = re.search(r"MaxPoints: *([\d.,]+)", sheet.header[target], re.IGNORECASE)
    students = []
    for row in sheet.body:
        keys = [key.removeprefix("#") for title in KEYS if (key := cell(row, sheet.find(title)))]
        if keys:
            name = " ".join(cell(row, sheet.find(part)) for part in ("First Name", "Last Name"))
            email = cell(row, sheet.find("Email"))
            aliases = *keys, name.strip(), email, email.partition("@")[0]
            students.append(
                StudentRow(row, keys[0], name.strip(), aliases, maximum[1] if maximum else "")
            )
    return GradeSheet(sheet, target, students)


def rows_of(grade: GradeRow, lms_id: str, students: Sequence[StudentRow]) -> list[StudentRow]:
    """The rows that may belong to work from a Brightspace download. Some sites put the username
    beside the name, and then that tells namesakes apart."""
    parts = grade.receipt.name.split(" - ")
    names = list(map(name_words, parts))
    named = [s for s in students if s.name and name_words(s.name) in names]
    keyed = [s for s in named if {lms_id, *parts} & (set(s.aliases) - {s.name})]
    return keyed or named


def sheet_advice(sheet: Sheet) -> list[str]:
    return ["Brightspace may publish these grades to the students as soon as you import them."]


def _header_row(rows: Rows) -> int | None:
    keys = {key.casefold() for key in KEYS}
    fitting = (i for i, row in enumerate(rows[:20]) if keys & {x.strip().casefold() for x in row})
    return next(fitting, None)


def _use_commas(sheet: Sheet) -> None:
    """Commas between the cells, and points in the numbers."""
    sheet.delimiter = ","
    for row in sheet.body:
        row[:] = [re.sub(r"^(\d+),(\d+)$", r"\1.\2", text) for text in row]
