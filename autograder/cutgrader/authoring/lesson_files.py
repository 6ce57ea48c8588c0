"""Chooses which of the files beside a source notebook go to students.

A file goes only if the students' copy uses it: in a link, as a picture, by its name in a string of
code, or in an import. A file that only a solution uses, or that the text merely names, stays.
"""

import posixpath
import re
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from nbformat import NotebookNode

from ..errors import UserError
from .folders import files_in
from .release import leaks_in

STRING = re.compile(r"""#.*|(["'])(.*?)\1""")  # a comment is matched only to pass over it
IMPORT = re.compile(r"^\s*(?:from|import|%run)\s+([\w./]+?)(?:\.py)?(?:[\s,]|$)", re.MULTILINE)
ADDRESS = re.compile(r"\w+:|//")  # starts what is not a file: https:, data:, attachment:


class LessonFiles(NamedTuple):
    used: dict[str, bytes]  # by their paths from the notebook
    unused: list[str]
    missing: list[str]  # pictures that the lesson shows, and that are not in its folder


class _Targets(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, set[str]] = {"src": set(), "href": set()}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in self.found and value and not ADDRESS.match(value):
                self.found[name].add(posixpath.normpath(unquote(re.split("[#?]", value)[0])))


def lesson_files(path: Path, source: NotebookNode, released: NotebookNode) -> LessonFiles:
    """`path` is the source notebook's. A file that gives a solution away is refused."""
    targets, strings = _Targets(), set[str]()
    for cell in released.cells:
        if cell.cell_type == "markdown":
            targets.feed(MarkdownIt().render(cell.source))
        elif cell.cell_type == "code":
            strings |= {posixpath.normpath(text) for _, text in STRING.findall(cell.source)}
            strings |= {f"{name.replace('.', '/')}.py" for name in IMPORT.findall(cell.source)}
    named = strings | targets.found["src"] | targets.found["href"]

    used, unused = {}, []
    for file in files_in(path.parent):
        if file == path:
            continue
        name = file.relative_to(path.parent).as_posix()
        if name in named or set(name.split("/")) <= strings:  # as in Path("data") / "coins.png"
            used[name] = file.read_bytes()
            for leak in leaks_in(used[name].decode(errors="replace"), source):
                raise UserError(f"{path.stem}: in the file {name}, students would see {leak}")
        else:
            unused.append(name)
    return LessonFiles(used, unused, sorted(targets.found["src"] - set(used)))
