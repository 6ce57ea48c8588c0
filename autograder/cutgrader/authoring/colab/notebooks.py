"""A lesson's notebook for Colab. `grading/colab_cells.py` undoes every change that is made here."""

import ast
import base64
import copy
import mimetypes
import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ...grading.colab_cells import INSTALL_CALL, with_comment
from ...grading.lesson import Lesson
from ..copies import stamped

TEMPLATES = Path(__file__).with_name("templates")
FENCE = "~~~~~~~~"
# What comes before a picture's link, and then the link.
PICTURE_LINK = re.compile(
    r"""(!\[[^\]]*\]\(\s*|^\ {0,3}\[[^\]]+\]:\ *|<img\b[^>]*?\bsrc\s*=\s*)
        ("[^"]+"|'[^']+'|<[^>]+>|(?:[^\s()>]|\([^\s()]*\))+)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def colab_notebook(
    lesson: Lesson,
    address: str,
    files: Mapping[str, bytes],
    cells: Sequence[NotebookNode] | None = None,
) -> bytes:
    """With no `address`, it asks for the zip. `cells` are a student's, in place of the lesson's."""
    given = {cell.source for cell, role in zip(lesson.cells, lesson.roles) if role != "written"}
    body = [
        _as_colab_shows_it(cell, files) if cell.source in given else cell
        for cell in (lesson.notebook.cells if cells is None else cells)
    ]
    return stamped(lesson, [_install_cell(lesson.name, address), _note(), *body])


def address_in(cells: Iterable[Mapping[str, Any]]) -> str | None:
    """The address in a notebook's install cell, which may be "". None if it has no such cell."""
    for cell in cells:
        if call := INSTALL_CALL.search("".join(cell.get("source") or "").replace("\r", "")):
            with suppress(SyntaxError, ValueError, TypeError, IndexError):
                return str(ast.literal_eval(call[0].removeprefix("install_course"))[1])
            return ""
    return None


def _install_cell(lesson: str, address: str) -> NotebookNode:
    template = Template((TEMPLATES / "first_cell.txt").read_text(encoding="utf-8").strip())
    source = template.substitute(lesson=repr(lesson), address=repr(address))
    return new_code_cell(source, id="colab-install", metadata={"cellView": "form"})  # folded


def _note() -> NotebookNode:
    text = (TEMPLATES / "note.md").read_text(encoding="utf-8").strip()
    added = dict.fromkeys(filter(None, text.splitlines()), "")
    return new_markdown_cell(with_comment(text, added), id="colab-note")


def _as_colab_shows_it(cell: NotebookNode, files: Mapping[str, bytes]) -> NotebookNode:
    """Colab shows no raw cell, and no picture from a file or an attachment."""
    cell = copy.deepcopy(cell)
    if cell.cell_type == "raw" and cell.source.strip():
        cell.cell_type = "markdown"
        cell.source = with_comment(f"{FENCE}\n{cell.source}\n{FENCE}", {FENCE: ""})
    elif cell.cell_type == "markdown":
        pictures = _pictures(files, cell.pop("attachments", {}))
        originals: dict[str, str] = {}

        def inline(found: re.Match[str]) -> str:
            link = found[2].strip("\"'<>")
            picture = pictures.get(posixpath.normpath(unquote(re.split("[#?]", link)[0])))
            if picture is None or originals.setdefault(picture, link) != link:
                return found[0]
            return found[1] + found[2].replace(link, picture)

        cell.source = with_comment(PICTURE_LINK.sub(inline, cell.source), originals)
    return cell


def _pictures(files: Mapping[str, bytes], attachments: Mapping[str, Mapping]) -> dict[str, str]:
    """The data address of each picture, by its link."""
    found = {
        f"attachment:{name}": f"data:{kind};base64,{''.join(data.split())}"
        for name, forms in attachments.items()
        for kind, data in forms.items()
    }
    for name, data in files.items():
        if (kind := mimetypes.guess_type(name)[0] or "").startswith("image/"):
            found[name] = f"data:{kind};base64,{base64.b64encode(data).decode()}"
    return found
