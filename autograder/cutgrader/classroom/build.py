"""`graphcuts build`: make course/ from the masters in solutions/."""

from collections.abc import Sequence
from pathlib import Path

from ..authoring.build import build_course
from ..errors import UserError
from ..paths import COURSE, SOLUTIONS


def build(lessons: Sequence[str], check: bool) -> str:
    # Inside a checkout, use its folders: the installed package may be a copy of it.
    here = Path("solutions"), Path("course")
    folders = here if all(folder.is_dir() for folder in here) else (SOLUTIONS, COURSE)
    stale = build_course(*folders, lessons, write=not check)
    if check and stale:
        raise UserError(f"Out of date: {', '.join(stale)}. Run `graphcuts build`.")
    return f"Wrote {', '.join(stale)}." if stale else "course/ is up to date."
