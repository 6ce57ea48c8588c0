"""Digests of a grade's inputs. A stored grade is up to date while none of them has changed."""

import hashlib
import json
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..checking.registry import class_files
from ..grading.lesson import Lesson
from ..paths import LIBRARY, PACKAGE
from ..sandbox.interface import site_folders
from ..submissions.archives import Entry, folder_entries, is_litter
from ..submissions.uploads import ATTACHED, is_linked
from .folder import ClassFolder
from .records import Receipt

GRADER = ("checking", "exercises", "grading", "sandbox", "submissions")
# The names of the inputs, and what to tell the instructor when one has changed.
CHANGES = {
    "work": "the submitted files changed",
    "receipt": "another download came in",
    "lesson": "the lesson changed",
    "checks": "a check changed",
    "grader": "the grader was upgraded",
    "machine": "the grader's Python or packages changed",
}


def lesson_inputs(folder: ClassFolder, lesson: Lesson) -> dict[str, str]:
    """The inputs that are the same for every student."""
    checks = [
        path
        for path, exercises in class_files(folder.checks).items()
        if not exercises or not set(exercises).isdisjoint(lesson.checks)
    ]
    if checks:  # they may read any data that is beside them
        data = (path for path in folder.checks.rglob("*") if path.suffix not in (".py", ".pyc"))
        checks += sorted(path for path in data if path.is_file() and not is_litter(path.name))
    return {
        "lesson": digest_of([lesson.cells, lesson.points]),
        "checks": digest_of([folder.secret, _files_digest(checks)]),
        "grader": _grader_digest(),
        "machine": digest_of([sys.version, [_listing(path) for path in site_folders()]]),
    }


def receipt_digest(receipt: Receipt) -> str:
    return digest_of([receipt.digest, receipt.problem, receipt.doubts])


def work_digest(folder: Path, with_attached: bool = True) -> str:
    """Changes whenever a file in a folder of submitted/ does."""
    digest = hashlib.sha256()
    for entry in _entries(folder):
        if entry.name.startswith(f"{ATTACHED}/") and not with_attached:
            continue
        digest.update(f"{entry.name} {entry.size}".encode())
        if entry.is_readable:
            digest.update(entry.read())
    return digest.hexdigest()


def file_stats(folder: Path) -> str:
    """A quick test: while this stays the same, so does `work_digest`."""
    paths = [] if is_linked(folder) else sorted(folder.rglob("*"))
    stats = [(str(path), path.lstat()) for path in paths]
    return digest_of(
        [(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for name, s in stats]
    )


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _entries(folder: Path) -> list[Entry]:
    return [] if is_linked(folder) else [x for x in folder_entries(folder) if not is_litter(x.name)]


def _listing(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.glob("*") if path.name != "__pycache__")


@cache
def _grader_digest() -> str:
    packages = [LIBRARY, *(PACKAGE / name for name in GRADER)]
    return _files_digest(path for package in packages for path in sorted(package.rglob("*.py")))


def _files_digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
