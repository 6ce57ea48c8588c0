"""What nbgrader's gradebook has no place for, kept in tables of our own in the same file.

One file means one transaction: a score and the record of what it was given for change together.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, MetaData, Table, Text, select
from sqlalchemy.dialects.sqlite import insert

SCHEMA = MetaData()
RECORDS = Table(
    "graphcuts_record",
    SCHEMA,
    Column("kind", Text, primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("data", Text, nullable=False),
)


@dataclass
class Release:
    """A lesson's last release, and the (is_code, source) of each cell of the earlier ones."""

    digest: str = ""
    earlier: list[Any] = field(default_factory=list)


@dataclass
class Roster:
    """The Moodle participants of one lesson: participant id -> [name, student id, email]."""

    participants: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Receipt:
    """What a student last handed in for a lesson. `seen` has the digest of every version."""

    system: str = "folder"
    name: str = ""
    file: str = ""
    digest: str = ""
    seen: list[str] = field(default_factory=list)
    time: str = ""
    serial: int = 0
    lms_name: str = ""  # see `Upload`
    zip_time: str = ""  # the file's date in the download, which need not be when it was handed in
    late: bool = False
    problem: str = ""
    unused: list[str] = field(default_factory=list)
    papers: list[str] = field(default_factory=list)  # unused files that could hold a written answer
    doubts: list[str] = field(default_factory=list)


@dataclass
class Grading:
    """How a submission was graded: `work`, `receipt` and `checks` are digests of what was used."""

    work: str = ""
    receipt: str = ""
    checks: str = ""
    problem: str = ""
    retry: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)


@dataclass
class Details:
    """The bulky part of a record: each exercise's verdict, and each answer as it is shown."""

    verdicts: dict[str, dict[str, str]] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)


@dataclass
class ArchivedMarks:
    """Marks and comments on answers that have since changed, in case those answers come back."""

    marks: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass
class TableDigest:
    """The digest of a table as it was last written, to tell when a person has edited it."""

    digest: str = ""


Kind = TypeVar("Kind", Release, Roster, Receipt, Grading, Details, ArchivedMarks, TableDigest)
# These strings are stored in every gradebook. If one changes, the records under it are lost.
STORED_AS = {
    Release: "Release",
    Roster: "Roll",
    Receipt: "Receipt",
    Grading: "Record",
    Details: "Details",
    ArchivedMarks: "Shelf",
    TableDigest: "Written",
}


def load(db: Connection, kind: type[Kind], lesson: str, student: str = "") -> Kind:
    """The stored record, or an empty one."""
    query = select(RECORDS.c.data).filter_by(kind=STORED_AS[kind], lesson=lesson, name=student)
    return kind(**json.loads(db.scalar(query) or "{}"))


def save(db: Connection, record: Kind, lesson: str, student: str = "") -> None:
    row = {"kind": STORED_AS[type(record)], "lesson": lesson, "name": student}
    db.execute(
        insert(RECORDS).prefix_with("OR REPLACE"), {**row, "data": json.dumps(asdict(record))}
    )
