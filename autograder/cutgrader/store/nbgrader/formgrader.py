"""Changes the page on which Formgrader shows a submission."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..folder import ClassFolder, is_class_folder


def before_showing(c: Any, change: Callable[[NotebookNode, ClassFolder, str], None]) -> None:
    """Make Formgrader call `change(notebook, class folder, lesson)` on what it is about to show."""

    def preprocess(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if "submission_id" in resources:
            root = Path(resources["metadata"]["path"]).parents[2]
            if is_class_folder(root):
                change(notebook, ClassFolder(root), resources["assignment_id"])
        return notebook, resources

    c.HTMLExporter.preprocessors = [preprocess]
