"""Completes the marker's view each time that Formgrader shows it, with what is not stored."""

from collections.abc import Mapping

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..grading.roles import grade_id
from .marking import LESSON_TEXT
from .markup import fill, macros_in, sealed, to_html


def add_guides(notebook: NotebookNode, guides: Mapping[str, str]) -> None:
    """Put each guide under its written answer, and a list of the waiting cells at the top.

    The lesson's text is rendered here too: it is the same for everyone, and large as HTML.
    """
    graded = [grade_id(c) for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade")]
    cells, macros = [new_markdown_cell(sealed(fill("marking.html", graded=graded)))], ""
    for cell in notebook.cells:
        cells.append(cell)
        if cell.metadata.pop(LESSON_TEXT, False):
            text = cell.source
            cell.source = sealed(to_html(text, macros=macros))
            macros += macros_in(text)
        if guide := guides.get(grade_id(cell)):
            html = f"<b>For the marker</b>{to_html(guide, macros=macros)}"
            cells.append(new_markdown_cell(sealed(f'<div class="alert alert-info">{html}</div>')))
    notebook.cells = cells
