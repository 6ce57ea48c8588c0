"""Applies nbgrader's own late policy, as the class's nbgrader_config.py sets it."""

from collections.abc import Sequence

import nbformat
from traitlets.config.loader import PyFileConfigLoader

from ...errors import UserError
from ..folder import ClassFolder
from .gradebook import address


def apply_late_policy(folder: ClassFolder, lesson: str, students: Sequence[str]) -> None:
    """Store these students' penalties in the gradebook."""
    if not students:
        return
    from nbgrader.preprocessors import AssignLatePenalties

    loader = PyFileConfigLoader("nbgrader_config.py", str(folder.root))
    try:
        policy = AssignLatePenalties(config=loader.load_config())
    except Exception as error:  # the file is the instructor's own Python
        raise UserError(f"nbgrader_config.py cannot be loaded: {error!r}") from None
    where = {"notebook": lesson, "assignment": lesson, "db_url": address(folder)}
    for student in students:
        policy.preprocess(nbformat.v4.new_notebook(), {"nbgrader": {**where, "student": student}})
