"""Takes out of a notebook what was added for Colab, so that it is graded like any other.

The install cell is known by its function's name. A text cell that was changed ends with a hidden
comment, which says how to change it back. Neither needs metadata, or today's wording. Whatever a
student typed into these cells stays.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

INSTALL_CALL = re.compile(r"^install_course\(.*\)[ \t]*$", re.MULTILINE)
INSTALL_CODE = re.compile(
    rf"^# @title Install the course.*|^def install_course\(.*(?:\n(?:[ \t].*)?$)*"
    rf"|{INSTALL_CALL.pattern}",
    re.MULTILINE,
)
COMMENT = re.compile(r"\n{0,2}<!-- for Colab:((?: [0-9a-f]{8}=[\w%.~/-]*)+) -->")
CHANGEABLE = re.compile(r"data:image/[\w+.-]+;base64,[A-Za-z0-9+/=]+")


def with_comment(text: str, originals: Mapping[str, str]) -> str:
    """`originals` gives the link that each picture had, and "" for each line that was added."""
    pairs = "".join(f" {_digest(new)}={quote(old)}" for new, old in originals.items())
    return f"{text}\n\n<!-- for Colab:{pairs} -->" if originals else text


def without_colab(cells: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The cells of a notebook's JSON. One that was only there for Colab is left out."""
    kept = []
    for cell in cells:
        source = "".join(cell.get("source") or "").replace("\r\n", "\n")
        plain = _plain_text(source)
        if "install_course(" in plain:
            plain = INSTALL_CODE.sub("", plain).strip("\n")
        if plain == source:
            kept.append(cell)
        elif plain.strip():
            kept.append({**cell, "source": plain})
    return kept


def _plain_text(text: str) -> str:
    pairs = (pair.split("=") for comment in COMMENT.findall(text) for pair in comment.split())
    originals = {digest: unquote(old) for digest, old in pairs}
    if not originals:
        return text
    text = CHANGEABLE.sub(lambda found: originals.get(_digest(found[0]), found[0]), text)
    lines = COMMENT.sub("", text).split("\n")
    return "\n".join(line for line in lines if originals.get(_digest(line)) != "")


def _digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:8]
