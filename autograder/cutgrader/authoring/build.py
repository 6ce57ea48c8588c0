"""Makes the student notebooks in course/ from the masters in solutions/."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from ..errors import UserError
from ..paths import SOLUTIONS
from .masters import read_master
from .release import release


def masters(lessons: Sequence[str] = (), folder: Path = SOLUTIONS) -> list[Path]:
    """The masters of the named lessons, or all of them."""
    found = {path.stem: path for path in sorted(folder.glob("[0-9][0-9]_*.md"))}
    if not found:
        raise UserError("This copy of the course has no masters. Use the instructor's copy.")
    if unknown := set(lessons) - set(found):
        raise UserError(f"There is no lesson {min(unknown)}. The lessons: {', '.join(found)}.")
    return [path for name, path in found.items() if name in lessons or not lessons]


def to_bytes(notebook: nbformat.NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def build_course(
    solutions: Path, course: Path, lessons: Sequence[str] = (), write: bool = True
) -> list[str]:
    """Bring the student notebooks up to date. Returns the names of those that changed."""
    wanted = {
        course / f"{path.stem}.ipynb": to_bytes(release(read_master(path), path.stem))
        for path in masters(lessons, solutions)
    }
    stale = [p for p, data in wanted.items() if not p.exists() or p.read_bytes() != data]
    orphans = [] if lessons else sorted(set(course.glob("*.ipynb")) - set(wanted))
    if write:
        if orphans:
            raise UserError(f"{orphans[0]} has no master. Move it away, or delete it.")
        course.mkdir(exist_ok=True)
        for path in stale:
            path.write_bytes(wanted[path])
    return [path.name for path in stale + orphans]
