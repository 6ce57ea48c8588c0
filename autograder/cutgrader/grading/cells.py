"""Reads a submitted notebook. Only its cells' text, pictures and names are kept."""

import hashlib
import json
import re
from typing import Any, NamedTuple

MOST_CELLS = 2000
MOST_TEXT = 1_000_000  # characters in all the cells together, not counting pictures or outputs
TEXT_FORMATS = (".py", ".md")
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")


class Unreadable(Exception):
    """The file cannot be graded. The message completes the sentence "It ..."."""


class Cell(NamedTuple):
    is_code: bool
    source: str
    name: str = ""  # its grade id, or else its cell id: only a hint of where it belongs
    pictures: tuple[tuple[str, str], ...] = ()  # (name, data address) for each attachment:name


def read_cells(data: bytes, filename: str = "") -> list[Cell]:
    """The cells of a notebook, or of a notebook that was saved as a script or as Markdown."""
    try:
        if filename.lower().endswith(TEXT_FORMATS) and not looks_like_json(data):
            raw = _from_text(data, filename)
        else:
            raw = json.loads(data, strict=False)["cells"]
        if len(raw) > MOST_CELLS:
            raise Unreadable(f"has more than {MOST_CELLS:,} cells")
        cells = [_cell(cell) for cell in raw]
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
    text = data.decode("utf-8-sig")
    try:
        return list(jupytext.reads(text, fmt=filename.lower().rpartition(".")[2]).cells)
    except Exception as error:  # jupytext passes on whatever its parsers raise
        raise ValueError from error


def _cell(raw: dict[str, Any]) -> Cell:
    source = re.sub("\r\n?", "\n", "".join(raw.get("source") or ""))
    source = source.encode("utf-8", "replace").decode().replace("\0", "")
    name = _inside(raw, "metadata", "nbgrader", "grade_id") or raw.get("id") or ""
    if raw.get("cell_type") == "code":
        return Cell(True, source, str(name))

    for label, bundle in list((raw.get("attachments") or {}).items())[:50]:
        for kind, content in bundle.items():
            address = f"data:{kind};base64,{''.join(''.join(content).split())}"
            if PICTURE.fullmatch(address):
                for spelling in {label, label.replace(" ", "%20")}:
                    source = source.replace(f"attachment:{spelling}", address, 1)
    pictures: dict[str, str] = {}

    def detach(match: re.Match[str]) -> str:
        digest = hashlib.sha256(match[0].encode()).hexdigest()[:16]
        pictures[digest] = match[0]
        return f"attachment:{digest}"

    return Cell(False, PICTURE.sub(detach, source), str(name), tuple(pictures.items()))


def _inside(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
