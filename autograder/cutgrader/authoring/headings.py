"""Makes a heading such as "Exercise 2 (3 points)" agree with the cells under it."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from nbformat import NotebookNode

from ..grading.lesson import GRADED
from ..grading.roles import points, role

STATED = re.compile(r"(?<=[(, ])(\d+(?:\.\d+)?|no) (point|mark)s?(?=[),;])")


class Heading(NamedTuple):
    cell: int
    line: int
    level: int


def show_true_points(notebook: NotebookNode) -> None:
    """A heading covers the cells up to the next heading of the same or a higher rank."""
    cells, headings = notebook.cells, _headings(notebook)
    for i, heading in enumerate(headings):
        ends = (later.cell for later in headings[i + 1 :] if later.level <= heading.level)
        section = cells[heading.cell + 1 : next(ends, len(cells))]
        if worth := [points(cell) for cell in section if role(cell) in GRADED]:
            lines = cells[heading.cell].source.split("\n")
            lines[heading.line] = _with_points(lines[heading.line], sum(worth))
            cells[heading.cell].source = "\n".join(lines)


def _headings(notebook: NotebookNode) -> list[Heading]:
    parser = MarkdownIt()
    return [
        Heading(place, token.map[0], int(token.tag.removeprefix("h")))
        for place, cell in enumerate(notebook.cells)
        if cell.cell_type == "markdown"
        for token in parser.parse(cell.source)
        if token.type == "heading_open" and token.map
    ]


def _with_points(line: str, total: float) -> str:
    """Only the last statement in brackets changes: a title may be about "3 points" itself."""
    stated = [match for match in STATED.finditer(line) if "(" in line[: match.start()]]
    if not stated:
        return line
    last = stated[-1]
    number = f"{total:g}" if total else "no"
    unit = last[2] if total == 1 else f"{last[2]}s"
    return f"{line[: last.start()]}{number} {unit}{line[last.end() :]}"
