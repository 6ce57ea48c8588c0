"""The released lesson plus the student's own text, wherever in their notebook it ended up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from .cells import Cell
from .lesson import Lesson, paragraphs, squeezed
from .statements import parse

TEXT_STUB = "YOUR ANSWER HERE"
SCRIPT_COMMENTS = ("# In[", "#!", "# coding")  # what Jupyter adds when it exports a script


@dataclass
class Work:
    code: list[str] = field(default_factory=list)  # the code cells, in the student's order
    answers: dict[int, Cell] = field(default_factory=dict)  # by position in the lesson
    added: dict[int, list[Cell]] = field(default_factory=lambda: defaultdict(list))  # after that
    notes: list[str] = field(default_factory=list)


def rebuild(submitted: Sequence[Cell], lesson: Lesson) -> Work:
    work = Work()
    cells = list(_join_splits(list(_retype(submitted, lesson, work.notes)), work.notes))
    work.code = [cell.source for cell in cells if cell.is_code]
    places = _places(cells, lesson)
    work.notes += _disturbances(submitted, places, lesson)

    near = -1
    for cell, place in zip(cells, places):
        near = near if place is None else place
        is_answer = place is not None and lesson.roles[place] == "answer" and cell.is_code
        if is_answer and (near not in work.answers or _is_own_answer(cell, lesson)):
            # An earlier version, if there is one, is shown as an added cell.
            cell, work.answers[near] = work.answers.get(near, Cell(True, "")), cell
        if (own := _own_part(cell, lesson)).source.strip():
            work.added[near].append(own)
    for place, role in enumerate(lesson.roles):
        if role == "written":
            _gather_text(work, place, [place - 1, place], lesson)
    for place, role in enumerate(lesson.roles):
        if role == "written" and place not in work.answers:
            _gather_text(work, place, sorted(work.added), lesson)
    if count := sum(map(len, work.added.values())):
        work.notes.append(f"Kept {count} added or edited {'cells' if count > 1 else 'cell'}.")
    return work


def _defines(source: str, lesson: Lesson) -> list[str]:
    return [
        name for name in re.findall(r"^def (\w+)\(", source, re.MULTILINE) if name in lesson.checks
    ]


def _is_own_answer(cell: Cell, lesson: Lesson) -> bool:
    return bool(_defines(cell.source, lesson)) and lesson.attempts([cell]) > 0


def _retype(cells: Sequence[Cell], lesson: Lesson, notes: list[str]) -> Iterator[Cell]:
    """Undo a change of cell type, which one stray key press is enough to make."""
    coded = {
        x
        for c in cells
        if c.is_code and _is_own_answer(c, lesson)
        for x in _defines(c.source, lesson)
    }
    for cell in cells:
        lost = set(_defines(cell.source, lesson)) - coded
        if not cell.is_code and lost and not parse(cell.source).error:
            notes.append(f"Ran {min(lost)} as code, though it was in a text cell.")
            yield cell._replace(is_code=True)
        elif cell.is_code and cell.name in lesson.written and not _defines(cell.source, lesson):
            notes.append(f"Read {cell.name} as text, though it was in a code cell.")
            yield cell._replace(is_code=False)
        else:
            yield cell


def _join_splits(cells: list[Cell], notes: list[str]) -> Iterator[Cell]:
    """Put a function back together if it was split in the middle."""

    def indented(cell: Cell) -> bool:
        return cell.is_code and cell.source.lstrip("\n").startswith((" ", "\t"))

    i = 0
    while i < len(cells):
        cell, i = cells[i], i + 1
        tail = list(takewhile(indented, cells[i : i + 10])) if cell.is_code else []
        while tail and "def " in cell.source:
            joined = "\n".join(part.source for part in [cell, *tail])
            if not parse(joined).error:
                notes.append("Joined a cell that was split inside a function.")
                cell, i = cell._replace(source=joined), i + len(tail)
                break
            tail.pop()
        yield cell


def _places(cells: Sequence[Cell], lesson: Lesson) -> list[int | None]:
    """Where in the lesson each cell belongs: by what it holds, and failing that by its name."""
    names = {cell.name: i for i, cell in enumerate(lesson.cells) if cell.name}
    texts: dict[str, list[int]] = defaultdict(list)
    for i, cell in enumerate(lesson.cells):
        for part in [cell.source] if cell.is_code else paragraphs(cell.source):
            texts[squeezed(part)].append(i)

    def place(cell: Cell) -> int | None:
        if cell.is_code and (defined := _defines(cell.source, lesson)):
            return lesson.answer_cell(defined[0])
        if cell.name in lesson.written:
            return names[cell.name]
        parts = [cell.source] if cell.is_code else paragraphs(cell.source)
        known = [texts[x][0] for x in map(squeezed, parts) if len(texts.get(x, ())) == 1]
        return known[-1] if known else names.get(cell.name)

    return list(map(place, cells))


def _disturbances(cells: Sequence[Cell], places: list[int | None], lesson: Lesson) -> list[str]:
    ours = {cell.name for cell, role in zip(lesson.cells, lesson.roles) if role}
    named = Counter(cell.name for cell in cells if cell.name in ours)
    notes = [f"The cell {name} was copied or split." for name, n in named.items() if n > 1]
    if not named:
        notes.append("The cells had lost their metadata, and were recognised by their content.")
    order = list(dict.fromkeys(i for i in places if i is not None and lesson.roles[i]))
    if order != sorted(order):
        notes.append("Some cells were moved.")
    released = {cell.name: squeezed(cell.source) for cell in lesson.cells}
    return notes + [
        f"The cell {cell.name} was edited. The lesson's own check was used."
        for cell in cells
        if cell.name in lesson.checks.values()
        and named[cell.name] == 1
        and squeezed(cell.source) != released[cell.name]
    ]


def _own_part(cell: Cell, lesson: Lesson) -> Cell:
    """A code cell whole if anything in it is the student's; a text cell less the lesson's prose."""
    if cell.is_code:
        parsed = parse(cell.source)
        given = parsed.statements and all(s.text in lesson.statements for s in parsed.statements)
        lines = filter(str.strip, cell.source.splitlines())
        boilerplate = all(line.startswith(SCRIPT_COMMENTS) for line in lines)
        return cell._replace(source="") if given or boilerplate else cell
    parts = paragraphs(cell.source.replace(TEXT_STUB, ""))
    if cell.name not in lesson.written:
        own = [i for i, part in enumerate(parts) if squeezed(part) not in lesson.paragraphs]
        parts = parts[own[0] : own[-1] + 1] if own else []
    return cell._replace(source="\n\n".join(parts))


def _gather_text(work: Work, place: int, nearby: list[int], lesson: Lesson) -> None:
    """Make a written answer of the student's words in these places. Comments and strings count."""
    name, pieces = lesson.cells[place].name, []
    for near in nearby:
        for cell in list(work.added.get(near, ())):
            mine = cell.name == name or cell.name not in lesson.written
            wordy = not cell.is_code or all(s.is_string for s in parse(cell.source).statements)
            if mine and wordy and not _defines(cell.source, lesson):
                pieces.append(cell)
                work.added[near].remove(cell)
    if any(cell.name != name for cell in pieces):
        work.notes.append(f"Text from another cell is shown to the marker under {name}.")
    if pieces:
        texts = (f"~~~~\n{c.source}\n~~~~" if c.is_code else c.source for c in pieces)
        pictures = tuple(picture for cell in pieces for picture in cell.pictures)
        work.answers[place] = Cell(False, "\n\n".join(dict.fromkeys(texts)), name, pictures)
