"""`graphcuts update`: give a student the new lessons and the new text, and keep their work."""

from collections.abc import Sequence
from pathlib import Path

from ..authoring.carry_over import EDITED
from ..authoring.copies import MY_LESSONS, Copy, copy_lesson_files, read_copies, stamped
from ..authoring.updating import update_copy
from ..errors import UserError
from ..files import write
from ..grading.lesson import Lesson, installed_lessons
from ..paths import COURSE
from .own_lessons import is_in_a_class, is_my_lessons, own_places


def update(paths: Sequence[Path]) -> tuple[str, bool]:
    """What was done, and whether all went well.

    New lessons go only into my-lessons. A folder that nbgrader fetched is handed in whole.
    """
    places = list(paths or own_places())
    copies, problems = read_copies(places, installed_lessons())
    to_fill = [place for place in places if is_my_lessons(place)]
    if not (paths or copies or to_fill or is_in_a_class(Path())):
        to_fill = [Path(MY_LESSONS)]
    copied = [
        f"Copied {', '.join(new)} to {folder.resolve()}."
        for folder in to_fill
        if (new := copy_lessons(folder))
    ]
    problems += [f"{copy.path} is not a .ipynb file." for copy in copies if not copy.is_notebook]
    if not (copies or problems or copied):
        raise UserError("No notebook there is one of this course's lessons.")
    lines, is_well = update_copies([copy for copy in copies if copy.is_reissued])
    if not (lines or problems or copied):
        lines.append("Nothing to update: you have the latest version.")
    return "\n".join(copied + lines + problems), is_well and not problems


def copy_lessons(folder: Path) -> list[str]:
    """Copy in the lessons, and their files, that the folder lacks. Nothing there is touched."""
    folder.mkdir(0o700, parents=True, exist_ok=True)  # classmates may use the same computer
    new = [path for path in COURSE.glob("*.ipynb") if not (folder / path.name).exists()]
    for path in new:
        lesson = Lesson.read(path)
        write(folder / path.name, stamped(lesson, lesson.notebook.cells))
    return sorted([path.name for path in new] + copy_lesson_files(COURSE, folder))


def update_copies(copies: Sequence[Copy]) -> tuple[list[str], bool]:
    lines, is_well = [], True
    for copy in copies:
        try:
            carried, old_version, failing = update_copy(copy)
            copy_lesson_files(COURSE, copy.path.parent)
        except (UserError, OSError) as error:
            lines.append(str(error))
            is_well = False
            continue
        if not old_version:
            lines.append(f"Updated {copy.path}. You had not written in it.")
            continue
        cells = "1 cell" if carried.own == 1 else f"{carried.own} cells"
        lines.append(f"Updated {copy.path}, with your work from {cells}. Open it, and run it all.")
        lines.append(f"  Your old file is now {old_version}.")
        if carried.edited:
            lines.append(f'  Cells of the lesson that you changed are marked "{EDITED}".')
        if not copy.shows_its_release:
            lines.append("  Its cells had lost their ids, so the old lesson's text was kept too.")
        if failing:
            lines.append(
                f"  These passed before, and do not pass now: {', '.join(failing)}. The new lesson "
                "may use a name that your code uses too. Compare with your old file."
            )
            is_well = False
    return lines, is_well
