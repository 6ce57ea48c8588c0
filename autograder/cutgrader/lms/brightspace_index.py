"""The index.html in a Brightspace download, which has the comments that students typed.

It is one table. A grey row names a student. Each row below it is one file: its time, then the
label "Comments:", then the comment.
"""

import re
from typing import NamedTuple

from bs4 import Tag

from .brightspace_times import read_time
from .reading import is_blank, parse_html

GREY = re.compile("#AAAAAA", re.IGNORECASE)
LABEL = re.compile(r"<p style=\"margin-top: ?3px;?\">\s*<b>[^<]*</b>|(?:<b>)?Comments:(?:</b>)?")


class Comment(NamedTuple):
    name: str
    time: str
    html: str


def read_comments(html: str) -> list[Comment]:
    """Each comment that is not blank, once, though the index repeats it for each file."""
    cells = [cell for cell in parse_html(html).select("td") if _has_label(cell)]
    comments = map(_comment, cells)
    return [c for c in dict.fromkeys(comments) if not is_blank(parse_html(c.html))]


def _has_label(cell: Tag) -> bool:
    """A cell that only holds the table itself does not count."""
    return bool(LABEL.search(cell.decode_contents().partition("<table")[0]))


def _comment(cell: Tag) -> Comment:
    before, typed = LABEL.split(cell.decode_contents(), maxsplit=1)
    heading = cell.find_previous("tr", bgcolor=GREY) or cell.find_previous("td", colspan=True)
    name = heading.get_text(" ", strip=True) if heading else ""
    submitted = " ".join(parse_html(before).get_text(" ").split())
    return Comment(name, read_time(submitted.split(": ", 1)[-1]), typed.strip())
