"""The other files that a student sent, as the marker sees them.

Formgrader serves each copy with the type that its suffix gives. So only a picture or a PDF keeps
its suffix. Any other copy ends in .bin, which a browser saves and never runs.
"""

import base64
import hashlib
from collections.abc import Collection, Sequence
from html import escape
from pathlib import PurePosixPath
from typing import NamedTuple

from ..grading.cells import Attachment, Unreadable, read_cells
from .cleaning import boxed, clean, place_pictures
from .markup import folded_source, source_html, to_html

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp")
MOST_PREVIEWS = 20
LARGEST_PREVIEW = 2_000_000  # bytes of a file that is copied into the page
LONGEST_LISTING = 20_000  # characters


class ShownFile(NamedTuple):
    name: str
    path: str  # of the copy, from the marker's notebook
    data: bytes
    preview: str

    def html(self, is_open: bool) -> str:
        name = escape(self.name)
        if self.path.endswith(".bin"):
            link = f'<a href="{self.path}" download="{name}">Download {name}</a>'
        else:
            link = f'<a href="{self.path}" target="_blank" rel="noopener">Open {name}</a>'
        if not self.preview:
            return f"<p>{link}</p>"
        return (
            f'<details class="sent-file"{" open" if is_open else ""}><summary>{name}</summary>'
            f"<div>{self.preview}</div><p>{link}</p></details>"
        )


def shown_files(files: Sequence[Attachment], known_cells: Collection[str]) -> list[ShownFile]:
    """Of another notebook, only the cells whose text is not in `known_cells` are shown."""
    shown = []
    for number, (name, data) in enumerate(files):
        suffix = PurePosixPath(name).suffix.lower()
        digest = hashlib.sha256(data).hexdigest()[:16]
        path = f"attached/{digest}{suffix if suffix in (*PICTURES, '.pdf') else '.bin'}"
        if suffix in PICTURES:
            preview = _picture(path)
        elif suffix == ".pdf" or number >= MOST_PREVIEWS or len(data) > LARGEST_PREVIEW:
            preview = ""
        elif suffix == ".ipynb":
            preview = _notebook(data, known_cells)
        else:
            preview = _preview(suffix, data)
        shown.append(ShownFile(name, path, data, preview))
    return shown


def _picture(address: str) -> str:
    """A browser runs no script in an <img>, and loads nothing for it, even if it is SVG."""
    return f'<img src="{address}" alt="The picture" style="max-width:100%">'


def _preview(suffix: str, data: bytes) -> str:
    if b"\0" in data:
        return ""
    if suffix == ".svg":
        return _picture(f"data:image/svg+xml;base64,{base64.b64encode(data).decode()}")
    text = data.decode("utf-8-sig", errors="replace")
    if suffix in (".html", ".htm"):
        return boxed(place_pictures(clean(text), ())) + folded_source(_start(text))
    if suffix in (".md", ".markdown"):
        return to_html(_start(text)) + folded_source(_start(text))
    return source_html(_start(text))


def _notebook(data: bytes, known_cells: Collection[str]) -> str:
    try:
        cells = read_cells(data)
    except Unreadable:
        return ""
    listings = (source_html(cell.source) for cell in cells if cell.source not in known_cells)
    return "<p>Its cells that are not in the lesson or in the graded work:</p>" + "".join(listings)


def _start(text: str) -> str:
    if len(text) <= LONGEST_LISTING:
        return text
    return f"{text[:LONGEST_LISTING]}\n\n[The file goes on. Download it to read the rest.]"
