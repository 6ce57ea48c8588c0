"""Adds the marking guides to the marker's view, each time that Formgrader shows it."""

from collections.abc import Mapping

import nbformat

from ..grading.roles import grade_id
from .markup import sealed, to_html


def add_guides(notebook: nbformat.NotebookNode, guides: Mapping[str, str]) -> None:
    """Put each guide under its written answer. A guide is never stored with a student's work."""
    for i, cell in reversed(list(enumerate(notebook.cells))):
        if guide := guides.get(grade_id(cell)):
            html = f'<div class="alert alert-info"><b>For the marker</b>{to_html(guide)}</div>'
            notebook.cells.insert(i + 1, nbformat.v4.new_markdown_cell(sealed(html)))
