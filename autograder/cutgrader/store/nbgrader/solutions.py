"""Takes the solutions out of a source notebook, with nbgrader's own preprocessors."""

import copy

from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.nbgraderformat import ValidationError

from ...errors import UserError

STEPS = (
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.ComputeChecksums,
    preprocessors.CheckCellMetadata,
)


def without_solutions(source: NotebookNode, lesson: str) -> NotebookNode:
    notebook = copy.deepcopy(source)
    try:
        for step in STEPS:
            notebook, _ = step().preprocess(notebook, {})
    except (RuntimeError, ValidationError) as error:
        raise UserError(f"{lesson}: {error}") from None
    return notebook
