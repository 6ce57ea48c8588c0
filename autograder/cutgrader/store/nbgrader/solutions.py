"""Takes the solutions out of a source notebook, with nbgrader's own preprocessors."""

import copy
import logging

from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.utils import is_solution

from ...errors import UserError

QUIET = logging.Logger(__name__, logging.CRITICAL)  # nbgrader would print the cell, solution too
STEPS = (
    preprocessors.LockCells,
    preprocessors.ClearOutput,
    preprocessors.ComputeChecksums,
)


def without_solutions(source: NotebookNode, lesson: str) -> NotebookNode:
    """The steps take one cell at a time, so that an error can name its cell."""
    notebook, validator = copy.deepcopy(source), MetadataValidator()
    notebook.metadata.pop("celltoolbar", None)
    clear, steps = preprocessors.ClearSolutions(log=QUIET), [step() for step in STEPS]
    for place, cell in enumerate(notebook.cells):
        try:
            validator.validate_cell(cell)
            # ClearSolutions would also drop a line such as "SEND SOLUTIONS TO ..." from any cell.
            if is_solution(cell) or "BEGIN SOLUTION" in cell.source:
                clear.preprocess_cell(cell, {"language": "python"}, place)
            for step in steps:
                step.preprocess_cell(cell, {}, place)
        except (RuntimeError, ValidationError) as error:
            reason = getattr(error, "message", error)
            raise UserError(f"{lesson}: in cell {place + 1}, nbgrader says: {reason}") from None
    try:
        validator.validate_nb(notebook)
    except ValidationError as error:
        raise UserError(f"{lesson}: {error.message}") from None
    return notebook
