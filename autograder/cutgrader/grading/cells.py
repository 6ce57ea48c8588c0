"""Reads a submitted notebook. Only its cells' text, pictures, names and outputs are kept."""

import base64
import hashlib
import json
import re
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from .colab_cells import without_colab

MOST_CELLS = 2000
MOST_TEXT = 1_000_000  # characters in all the cells together, not counting pictures or outputs
MOST_OUTPUT = 5000  # characters that are kept of one cell's saved output
MOST_PICTURES = 50  # in one cell
TEXT_FORMATS = (".py", ".md")
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+")
EXPORT_COMMENT = re.compile(r"^(?:# In\[[ \d*]*\]:|#!.*|# coding.*)\r?$", re.MULTILINE)


class Unreadable(Exception):
    """The file cannot be graded. The message completes the sentence "It ..."."""


class Cell(NamedTuple):
    is_code: bool
    source: str
    name: str = ""  # its grade id, or else its cell id: only a hint of where it belongs
    pictures: tuple[tuple[str, str], ...] = ()  # (name, data address) for each attachment:name
    output: str = ""  # the text that was saved under a code cell. It never earns a point.


class Attachment(NamedTuple):
    """A file that came with the notebook. The marker sees it, and no code can."""

    name: str
    data: bytes

    def defines(self, function: str) -> bool:
        return f"def {function}(".encode() in self.data


@lru_cache(maxsize=1)  # a file is read to recognise it, and then to grade it
def read_cells(data: bytes, filename: str = "") -> list[Cell]:
    """The cells of a notebook, or of a notebook that was saved as a script or as Markdown."""
    try:
        if filename.lower().endswith(TEXT_FORMATS) and not looks_like_json(data):
            raw = _from_text(data, filename)
        else:
            raw = json.loads(data, strict=False)["cells"]
        if len(raw) > MOST_CELLS:
            raise Unreadable(f"has more than {MOST_CELLS:,} cells")
        cells = [read_cell(cell) for cell in without_colab(raw)]
    except UnicodeDecodeError:
        raise Unreadable("is not saved as UTF-8") from None
    except json.JSONDecodeError as error:
        raise Unreadable(f"is damaged or cut short at line {error.lineno}") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Unreadable("is not a Jupyter notebook") from None
    if sum(len(cell.source) for cell in cells) > MOST_TEXT:
        raise Unreadable(f"has more than {MOST_TEXT:,} characters of text and code")
    return cells


def looks_like_json(head: bytes) -> bool:
    """Does it start with a brace, in any Unicode encoding?"""
    return head[:512].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")


def _from_text(data: bytes, filename: str) -> list[Any]:
    import jupytext

    if len(data) > MOST_TEXT:
        raise Unreadable(f"has more than {MOST_TEXT:,} characters of text and code")
    text = EXPORT_COMMENT.sub("", data.decode("utf-8-sig"))  # Jupyter adds these to a script
    try:
        return list(jupytext.reads(text, fmt=filename.lower().rpartition(".")[2]).cells)
    except Exception as error:  # jupytext passes on whatever its parsers raise
        raise ValueError from error


def read_cell(raw: dict[str, Any]) -> Cell:
    """A cell from its JSON. A link to a picture inside it gets a name made from the picture."""
    source = re.sub("\r\n?", "\n", "".join(raw.get("source") or ""))
    source = source.encode("utf-8", "replace").decode().replace("\0", "")
    name = _inside(raw, "metadata", "nbgrader", "grade_id") or raw.get("id")
    name = name or _inside(raw, "metadata", "id") or ""  # where Colab keeps a cell's id
    pictures: dict[str, str] = {}

    def link_to(address: str) -> str:
        digest = hashlib.sha256(address.encode()).hexdigest()[:16]
        pictures[digest] = address
        return f"attachment:{digest}"

    if raw.get("cell_type") == "code":
        outputs = raw.get("outputs")
        outputs = outputs if isinstance(outputs, list) else []
        addresses = [_address(_inside(output, "data")) for output in outputs]
        for address in list(filter(None, addresses))[:MOST_PICTURES]:
            link_to(address)
        text = "\n".join(map(_output_text, outputs))[-MOST_OUTPUT:]
        return Cell(True, source, str(name), tuple(pictures.items()), text)

    source = PICTURE.sub(lambda match: link_to(match[0]), source)
    attached = list((raw.get("attachments") or {}).items())[:MOST_PICTURES]
    for label, bundle in sorted(attached, key=lambda item: -len(item[0])):  # "a.png2" first
        for spelling in {f"attachment:{label}", f"attachment:{quote(label, errors='replace')}"}:
            if spelling in source and (address := _address(bundle)):
                source = source.replace(spelling, link_to(address))
    return Cell(False, source, str(name), tuple(pictures.items()))


def _address(bundle: Any) -> str:
    """The data address of the picture in a {MIME type: content} bundle, or "" if it has none."""
    for kind, content in bundle.items() if isinstance(bundle, dict) else ():
        text = _joined(content)
        if kind == "image/svg+xml" and "<" in text:  # an output holds SVG as text
            text = base64.b64encode(text.encode(errors="replace")).decode()
        if PICTURE.fullmatch(address := f"data:{kind};base64,{''.join(text.split())}"):
            return address
    return ""


def _output_text(output: Any) -> str:
    if name := _inside(output, "ename"):
        return f"{name}: {_inside(output, 'evalue')}"
    return _joined(_inside(output, "text") or _inside(output, "data", "text/plain"))


def _joined(text: Any) -> str:
    """A notebook stores text as one string, or as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")


def _inside(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
