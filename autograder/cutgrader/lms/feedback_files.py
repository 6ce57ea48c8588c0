"""A feedback page as a file of another type, for an LMS that chooses the file's name itself."""

import gzip
import io
import re
import tarfile
import textwrap

import nbformat
from bs4 import Tag
from nbformat.v4 import new_markdown_cell, new_notebook

from ..files import zipped
from ..store.grade_rows import GradeRow
from .reading import parse_html

NOTICE = "This file is your feedback. Do not save it over your own work, and do not hand it in."
CHARACTER_CODES = {ord(c): f"&#{ord(c)};" for c in "\n\r$\\`"}
BLOCKS = "blockquote, br, div, h1, h2, h3, li, p, pre, summary, tr"


def page_name(row: GradeRow) -> str:
    return f"{row.lesson.name}-feedback.html"


def as_file_type(like: str, row: GradeRow, page: bytes) -> tuple[str, bytes] | None:
    """The name and content of feedback that still opens if it is renamed to `like`.

    None of these has a cell of the lesson, so none is graded if a student hands it in.
    """
    rest, _, suffix = like.lower().rpartition(".")
    name = page_name(row).removesuffix("html") + suffix
    match suffix:
        case "ipynb" | "json":
            return name, _notebook(page)
        case "html" | "htm":
            return name, page
        case "txt" | "md":
            return name, _text(page, "    ")
        case "py":
            return name, _text(page, "# | ")
        case "zip":
            return name, zipped({page_name(row): page})
        case "tar":
            return name, _tar(page_name(row), page)
        case "tgz":
            return name, gzip.compress(_tar(page_name(row), page), mtime=0)
        case "gz" if inner := as_file_type(rest, row, page):
            return f"{inner[0]}.gz", gzip.compress(inner[1], mtime=0)
    return None


def _notebook(page: bytes) -> bytes:
    """The page is one line of HTML, so that Jupyter does not read any of it as Markdown."""
    html = _body(page).decode_contents().translate(CHARACTER_CODES)
    notice = new_markdown_cell(f"**{NOTICE}**", id="notice")
    notebook = new_notebook(cells=[notice, new_markdown_cell(f"<div>{html}</div>", id="feedback")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    return str(nbformat.writes(notebook)).encode()


def _body(page: bytes) -> Tag:
    """Each drawn formula becomes its TeX again. Jupyter removes drawings, but it shows TeX."""
    html = parse_html(page.decode())
    for formula in html.select("[role=math][title]"):
        formula.replace_with(str(formula["title"]))
    return html.body or html


def _text(page: bytes, margin: str) -> bytes:
    return textwrap.indent(f"{NOTICE}\n\n{_plain(page)}\n", margin, lambda line: True).encode()


def _plain(page: bytes) -> str:
    html = _body(page)
    for block in html.select(BLOCKS):
        block.insert_before("\n")
        block.insert_after("\n")
    for cell in html.select("td, th"):
        cell.insert_after("  ")
    return re.sub(r"\n\s*\n", "\n\n", html.get_text()).strip()


def _tar(name: str, data: bytes) -> bytes:
    buffer, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(data)
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()
