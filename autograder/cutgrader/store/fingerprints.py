"""Digests that tell whether a stored grade is still up to date."""

import hashlib
import json
from pathlib import Path

from ..checking.registry import all_exercises, class_files
from ..errors import UserError
from ..grading.lesson import Lesson
from ..paths import LIBRARY, PACKAGE
from ..submissions.archives import LARGEST_ARCHIVE, is_litter
from ..submissions.uploads import folder_uploads, is_linked
from .folder import ClassFolder

GRADING_CODE = [LIBRARY, *(PACKAGE / x for x in ("checking", "exercises", "grading", "sandbox"))]


def work_digest(folder: Path) -> str:
    """Changes whenever a file in the folder does."""
    digest = hashlib.sha256()
    for entry, *_ in [] if is_linked(folder) else folder_uploads(folder):
        if not is_litter(entry.name):
            digest.update(f"{entry.name} {entry.size}".encode())
            if not entry.refusal and entry.size <= LARGEST_ARCHIVE:
                digest.update(entry.read())
    return digest.hexdigest()


def checks_digest(folder: ClassFolder, lesson: Lesson) -> str:
    """Changes whenever a grade could: with the lesson, the checks, the grader or the library."""
    if missing := set(lesson.checks) - set(all_exercises(folder.checks)):
        raise UserError(f"{lesson.name} checks {min(missing)}, but no such exercise is defined.")
    files = [path for package in GRADING_CODE for path in sorted(package.rglob("*.py"))]
    files += class_files(folder.checks)
    text = json.dumps([lesson.cells, lesson.points, folder.secret]).encode()
    return hashlib.sha256(text + b"".join(path.read_bytes() for path in files)).hexdigest()
