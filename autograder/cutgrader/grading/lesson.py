"""A lesson as it was released, and how to tell that a notebook is a copy of it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import nbformat

from ..paths import COURSE
from .cells import Cell, read_cell
from .originals import HASHED_ID, before_additions, is_original
from .roles import checked_exercise, grade_id, points, role
from .statements import parse

NAMED = re.compile(r"""^[ \t]*def (\w+)\(|\bcheck\(\s*["'](\w+)""", re.MULTILINE)
GRADED = ("check", "written")
DISTINCTIVE_LENGTH = 60  # characters; a shorter paragraph may stand in several lessons
MOST_SEARCHES = 20  # edited cells of one notebook, whose originals are searched for


def _prose_of(cell: Cell) -> list[str]:
    """Its paragraphs. In an exported script, a block of comments cannot be told from text."""
    parts = paragraphs(cell.source)
    if not cell.is_code:
        return parts
    blocks = [part for part in parts if all(x.startswith("#") for x in part.splitlines())]
    return [re.sub("(?m)^# ?", "", block) for block in blocks]


def _holds_a_picture(cell: nbformat.NotebookNode) -> bool:
    return bool(cell.get("attachments")) or "data:image/" in cell.source


def paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def squeezed(text: str) -> str:
    return " ".join(text.split())


class Lesson:
    """`earlier` holds the cells of past releases, so old wording is not taken for an answer."""

    def __init__(self, name: str, notebook: nbformat.NotebookNode, earlier: Iterable[Cell] = ()):
        self.name, self.notebook = name, notebook
        self.cells = [
            Cell(cell.cell_type == "code", cell.source, grade_id(cell) or cell.get("id", ""))
            for cell in notebook.cells
        ]
        self.roles = [role(cell) for cell in notebook.cells]
        self.points = {grade_id(c): points(c) for c in notebook.cells if role(c) in GRADED}
        # exercise -> the grade id of its check cell
        self.checks = {
            checked_exercise(c): grade_id(c) for c in notebook.cells if role(c) == "check"
        }
        self.written = [grade_id(cell) for cell in notebook.cells if role(cell) == "written"]
        self.max_score = sum(self.points.values())
        self.auto_max = sum(self.points[cell] for cell in self.checks.values())
        self.earlier = list(earlier)

        released = self.cells + self.earlier
        with_pictures = [read_cell(cell) for cell in notebook.cells if _holds_a_picture(cell)]
        texts = released + with_pictures  # the second as they are read from a student's copy
        self.paragraphs = {squeezed(part) for cell in texts for part in _prose_of(cell)}
        self.statements = {
            s.text for cell in released if cell.is_code for s in parse(cell.source).statements
        }
        self.code_lines = {
            line.strip() for cell in released if cell.is_code for line in cell.source.splitlines()
        }

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        return cls(path.stem, nbformat.read(path, as_version=4))

    def for_copy(self, cells: Sequence[Cell]) -> "Lesson":
        """This lesson, which also knows the text of the release that these cells come from."""
        known = {cell.source for cell in self.cells + self.earlier}
        unknown = [c for c in cells if HASHED_ID.fullmatch(c.name) and c.source not in known]
        found = [c for c in unknown if is_original(c.source, c.name)]
        solved = {
            c.name for c in self.cells + self.earlier + found if is_original(c.source, c.name)
        }
        edited = [c for c in unknown if c.name not in solved][:MOST_SEARCHES]
        found += [c._replace(source=before_additions(c.source, c.name)) for c in edited]
        earlier = [Cell(c.is_code, c.source, c.name) for c in found if c.source]
        return Lesson(self.name, self.notebook, earlier + self.earlier) if earlier else self

    def answer_cell(self, exercise: str) -> int:
        """The cell that holds the exercise's stub, or else its check."""
        names = [cell.name for cell in self.cells]
        stubs = (i for i, cell in enumerate(self.cells) if self.roles[i] == "answer"
                 if re.search(rf"^def {exercise}\b", cell.source, re.MULTILINE))  # fmt: skip
        return next(stubs, names.index(self.checks[exercise]))

    def comment_cell(self, graded: str) -> str:
        """The cell on which a marker comments, for a check cell or a written answer."""
        exercises = {cell: exercise for exercise, cell in self.checks.items()}
        return (
            self.cells[self.answer_cell(exercises[graded])].name if graded in exercises else graded
        )

    def similarity(self, cells: Sequence[Cell], definitions_count: bool = True) -> int:
        """3 for each of its exercises that the cells define or check, and 1 for each paragraph."""
        found = NAMED.findall("\n".join(cell.source for cell in cells))
        names = {checked or defined for defined, checked in found if checked or definitions_count}
        prose = {squeezed(p) for cell in cells if not cell.is_code for p in paragraphs(cell.source)}
        shared = [part for part in prose & self.paragraphs if len(part) >= DISTINCTIVE_LENGTH]
        return 3 * len(names & set(self.checks)) + len(shared)

    def attempts(self, cells: Sequence[Cell]) -> int:
        """How many of its questions the cells try to answer."""
        tried = set()
        for cell in cells:
            if cell.name in self.written and squeezed(cell.source) not in {"", *self.paragraphs}:
                tried.add(cell.name)
            elif cell.is_code and (parsed := parse(cell.source)).error:
                tried |= {name for name, _ in NAMED.findall(cell.source)}
            elif cell.is_code:
                own = [s for s in parsed.statements if s.text not in self.statements]
                tried |= {name for s in own if not s.is_stub for name in s.binds}
        return len(tried & {*self.checks, *self.written})


def installed_lessons() -> list[Lesson]:
    return [Lesson.read(path) for path in sorted(COURSE.glob("*.ipynb"))]


def recognise(
    cells: Sequence[Cell], lessons: Sequence[Lesson], script: bool = False
) -> Lesson | None:
    """The lesson that these cells come from. A script must show more than a function's name."""
    scores = [lesson.similarity(cells, definitions_count=not script) for lesson in lessons]
    return lessons[scores.index(max(scores))] if max(scores, default=0) >= 3 else None
