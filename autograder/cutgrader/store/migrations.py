"""Brings a class folder of an earlier format up to date.

Every step can be repeated, so the next command finishes a migration that was killed.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

import nbformat
from sqlalchemy import Connection, select

from ..files import write
from ..grading.cells import Cell, read_cells
from ..grading.lesson import Lesson
from ..grading.plan import Plan
from ..grading.rebuild import rebuild
from ..grading.result import fingerprints
from ..submissions.archives import folder_entries
from ..submissions.choice import choose
from ..submissions.grade_folder import read_folder
from ..submissions.recognising import Recogniser
from ..submissions.uploads import Upload, is_linked
from .fingerprints import work_digest
from .folder import FORMAT, ClassFolder, write_settings
from .grade_rows import GradeRow
from .history import record_changes
from .marks import Mark, commented_cells
from .nbgrader.gradebook import CellScore, LessonGradebook
from .open_class import course_files
from .records import (
    RECORDS,
    STORED_AS,
    ArchivedMarks,
    Grading,
    Receipt,
    Release,
    load,
    save,
)
from .submitted import attach

# In format 1, a lesson's exercises were spread over modules such as `greig_networks`.
OLD_MODULE = re.compile(
    rb"(?<!as )\b(cuts|energies|greig|guarantees|many_labels|moves|regularity|vision)_"
    rb"(?:solving|moves|breakpoints|networks|families|layers|metrics|expansion|proofs|gadgets"
    rb"|design|seeds)\b( +as\b)?"
)
IMPORT = re.compile(rb"(from cutgrader\.exercises\S* import )(\([^)]*\)|.*)")
RESCALED = re.compile(r"(\S+) was marked \S+ out of (\S+), and is now out of")


def migrate(folder: ClassFolder, db: Connection) -> None:
    if folder.format == FORMAT:
        return
    _update_imports(folder)
    names = [name for name in folder.lesson_names() if folder.notebook("release", name).exists()]
    lessons = {name: _released(folder, db, name) for name in names}
    recogniser = Recogniser(lessons.values(), course_files(folder, db))
    receipts = dict(_old_records(db, Receipt, "zip_time"))
    gradings = dict(_old_records(db, Grading, "keys"))
    archives = dict(_old_records(db, ArchivedMarks, "marks"))
    for (lesson, student), old in receipts.items():
        kept = {name: value for name, value in old.items() if name not in ("zip_time", "papers")}
        receipt = Receipt(
            **kept, file_time=old["zip_time"], is_from_folder=old["system"] == "folder"
        )
        save(db, receipt, lesson, student)
    for (lesson, student), old in gradings.items():
        grading = _grading(folder, db, recogniser, lessons.get(lesson), student, old)
        save(db, grading, lesson, student)
    for (lesson, student), old in archives.items():
        if isinstance(old["marks"], dict):
            grading = load(db, Grading, lesson, student)
            marks = _archived_marks(old["marks"], grading)
            save(db, ArchivedMarks(list(map(asdict, marks))), lesson, student)
    rows: dict[str, list[GradeRow]] = {name: [] for name in lessons}
    for (lesson, student), old in gradings.items():
        if lesson in lessons:
            papers = bool(receipts.get((lesson, student), {}).get("papers"))
            rows[lesson].append(_published_row(db, lessons[lesson], student, old, papers))
    if gradings:
        record_changes(db, rows)
    db.commit()
    write_settings(folder.root, folder.secret)


def _update_imports(folder: ClassFolder) -> None:
    """Point a class's own checks at the lesson's package. The old file is kept beside it."""

    def keep_old_name(name: re.Match[bytes]) -> bytes:
        return name[1] + (name[2] or b" as " + name[0])

    def update(line: re.Match[bytes]) -> bytes:
        return OLD_MODULE.sub(rb"\1", line[1]) + OLD_MODULE.sub(keep_old_name, line[2])

    for path in folder.checks.glob("*.py"):
        old = path.read_bytes()
        new = IMPORT.sub(update, old)
        if new != old:
            write(path.with_suffix(".py.format-1"), old)
            write(path, new)


def _released(folder: ClassFolder, db: Connection, name: str) -> Lesson:
    earlier = [Cell(*cell) for cell in load(db, Release, name).earlier]
    return Lesson(name, nbformat.read(folder.notebook("release", name), as_version=4), earlier)


def _old_records(db: Connection, kind: type, field: str) -> Iterator[tuple[tuple[str, str], Any]]:
    """The records of this kind that have a field which format 1 had."""
    for row in db.execute(select(RECORDS).filter_by(kind=STORED_AS[kind])).all():
        if field in (data := json.loads(row.data)):
            yield (row.lesson, row.name), data


def _grading(
    folder: ClassFolder,
    db: Connection,
    recogniser: Recogniser,
    lesson: Lesson | None,
    student: str,
    old: dict[str, Any],
) -> Grading:
    """A record that is out of date, but that says what the marks in the gradebook were for."""
    grading = Grading({"work": old["work"], "grader": "format 1"}, points=old["points"])
    grading.commented = {cell.removeprefix("check_"): cell for cell in old["points"]}
    for cell, points in RESCALED.findall(" ".join(old["doubts"])):
        grading.points = grading.points | {cell: float(points)}  # so that the mark now waits
    if lesson is None or is_linked(place := folder.submitted(lesson.name, student)):
        return grading
    grading.commented |= commented_cells(lesson)
    receipt = load(db, Receipt, lesson.name, student)
    is_marked_version = work_digest(place, with_attached=False) == old["work"]
    _attach_from_originals(folder, recogniser, lesson.name, student)
    if is_marked_version and receipt.digest == old["receipt"]:
        grading.inputs["work"] = work_digest(place)
        submission, _ = read_folder(place, lesson.name, recogniser)
        if submission.notebook and not submission.problem:
            file = submission.notebook.file
            work = rebuild(read_cells(file.data, file.name), lesson)
            grading.fingerprints = fingerprints(
                work, Plan(work.code, lesson), submission.attachments
            )
    return grading


def _attach_from_originals(
    folder: ClassFolder, recogniser: Recogniser, lesson: str, student: str
) -> None:
    """Format 1 kept a student's other files only in originals/."""
    if not (originals := folder.originals(lesson, student)).is_dir():
        return
    entries = sorted(folder_entries(originals), key=lambda entry: entry.time)
    uploads = [Upload(entry._replace(name=entry.name.partition("/")[2])) for entry in entries]
    latest = {
        c.file.name: c
        for c in recogniser.candidates(uploads)
        if c.content.lesson != lesson and not c.is_broken
    }
    for file in choose(list(latest.values()), lesson).attachments:
        attach(folder.submitted(lesson, student), file, replaces=True)


def _archived_marks(old: dict[str, Any], grading: Grading) -> Iterator[Mark]:
    """Format 1 had already reported these, so only a removed question's can raise a doubt."""
    for key, values in old.items():
        _, name, old_key = key.split(" ")
        cell = grading.commented.get(name, name)
        yield Mark(
            cell,
            old_key,
            "",
            grading.points.get(cell, 0),
            values.get("manual_score"),
            values.get("extra_credit"),
            values.get("manual_comment") or "",
            is_replaced=cell in grading.points,
        )


def _published_row(
    db: Connection, lesson: Lesson, student: str, old: Any, papers: bool
) -> GradeRow:
    """The row as format 1 showed it, so that any change by the new grader is listed."""
    marks = LessonGradebook(db, lesson.name).scores(student)
    for cell in lesson.points:
        score = marks.cells.get(cell, CellScore())
        may_be_on_paper = papers and cell in lesson.written and score.manual is None
        marks.cells[cell] = score._replace(is_open=may_be_on_paper)
    grading = replace(load(db, Grading, lesson.name, student), problem=old["problem"])
    return GradeRow(
        student, "", lesson, load(db, Receipt, lesson.name, student), grading, marks, True
    )
