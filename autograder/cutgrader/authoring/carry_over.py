"""Puts a student's work from an old copy of a lesson into the current release."""

import builtins
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..grading.cells import Cell
from ..grading.colab_cells import without_colab
from ..grading.lesson import Lesson, paragraphs, squeezed
from ..grading.originals import HASHED_ID, is_original
from ..grading.places import places_in_lesson
from ..grading.statements import Statement, needed, parse
from .copies import Copy

# The grader may take a whole sentence in a comment for a written answer, so these are short.
EDITED = "Edited in the old version"
NEEDED = "# From the old version"
ANSWERS = ("answer", "written")


class Carried(NamedTuple):
    cells: list[NotebookNode]
    own: int  # how many cells hold the student's work
    edited: int  # how many of those are changed cells of the old lesson, which are kept whole


class Piece(NamedTuple):
    """A cell of the new notebook."""

    cell: NotebookNode
    given: Sequence[Statement] = ()  # for the student's cell: the old lesson's code above it


def carry_over(copy: Copy) -> Carried:
    """An answer goes into its cell. Other work follows the nearest cell of the lesson above it."""
    lesson = copy.lesson
    pieces = [Piece(cell) for cell in lesson.notebook.cells]
    added: dict[int, list[Piece]] = defaultdict(list)
    originals = {cell.name: cell.source for cell in lesson.earlier if cell.name}
    unseen = {squeezed(cell.source) for cell in lesson.cells + lesson.earlier}
    given: list[Statement] = []
    near, count, edited = -1, 0, 0
    saved = without_colab(copy.json["cells"])
    for cell, raw, (place, is_that_cell) in zip(copy.cells, saved, _places(copy)):
        near = near if place is None else place
        text, original = squeezed(_source(raw)), originals.get(cell.name)
        if text in ("", squeezed(original or "")) or text in unseen or _matches_checksum(raw):
            unseen.discard(text)  # a second cell with the same text is the student's
            given += parse(cell.source).statements if cell.is_code else ()
            continue
        if cell.is_code:  # the new lesson may put this import below a cell that needs it
            given += [s for s in parse(cell.source).statements if s.is_import]
        if is_that_cell and _can_hold_work(lesson, near, original):
            pieces[near] = Piece(_filled(pieces[near].cell, raw), tuple(given))
            count += 1
            continue
        if original is None and is_that_cell and lesson.roles[near] == "check":
            original = lesson.cells[near].source
        source = _own_text(cell, _source(raw), original, lesson)
        if source is None:
            label = f"# {EDITED}\n" if cell.is_code else f"*{EDITED}:*\n\n"
            source, edited = label + _source(raw), edited + 1
        elif original and cell.is_code:
            given += parse(original).statements
        if source.strip():
            added[near].append(Piece(_plain_cell(raw, source), tuple(given)))
            count += 1
    in_order = added[-1] + [x for place, piece in enumerate(pieces) for x in (piece, *added[place])]
    return Carried(list(_with_needed_code(in_order)), count, edited)


def _places(copy: Copy) -> Iterator[tuple[int | None, bool]]:
    """Each cell's place in the lesson, and whether it is the lesson's cell of that place.

    The grader puts a second definition of a function with the first. Here it stays where it was.
    """
    lesson, taken = copy.lesson, set()
    names = {cell.name: place for place, cell in enumerate(lesson.cells) if cell.name}
    named = {names[cell.name] for cell in copy.cells if cell.name in names}
    for cell, place in zip(copy.cells, places_in_lesson(copy.cells, lesson)):
        is_named = cell.name in names
        place = names[cell.name] if is_named else place
        has_role = place is not None and bool(lesson.roles[place])
        if place in taken or (has_role and not is_named and place in named):
            yield None, False
        elif is_named or has_role:
            taken.add(place)
            yield place, is_named or cell.is_code
        else:
            yield place, False


def _can_hold_work(lesson: Lesson, place: int, original: str | None) -> bool:
    """Is this an answer's cell, or a plain cell that is the same in both releases?"""
    cell, role = lesson.cells[place], lesson.roles[place]
    if role:
        return role in ANSWERS
    return is_original(cell.source, cell.name) if original is None else original == cell.source


def _own_text(cell: Cell, source: str, original: str | None, lesson: Lesson) -> str | None:
    """What the student wrote in a cell, or None if it cannot be separated from the lesson's."""
    if cell.is_code and original is not None:
        return _added_code(original, source)
    own = [part for part in paragraphs(source) if squeezed(part) not in lesson.paragraphs]
    if not cell.is_code and original is not None:
        return "\n\n".join(own)
    if HASHED_ID.fullmatch(cell.name):
        return None
    return source if cell.is_code or own else ""


def _added_code(original: str, source: str) -> str | None:
    """The added lines, if no line was changed and they can run as a cell of their own."""
    before, after = original.splitlines(), source.splitlines()
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    runs = ["\n".join(after[start:end]) for kind, _, _, start, end in changes if kind == "insert"]
    kept = {statement.text for statement in parse(source).statements}
    is_intact = all(statement.text in kept for statement in parse(original).statements)
    if not is_intact or any(kind == "replace" for kind, *_ in changes):
        return None
    return "\n".join(runs).strip("\n")


def _with_needed_code(pieces: list[Piece]) -> Iterator[NotebookNode]:
    """Add the old lesson's code that the student's code uses, if the new lesson lacks it."""
    defined = set(dir(builtins))
    for cell, given in pieces:
        statements = parse(cell.source).statements if cell.cell_type == "code" else ()
        imported = {name for s in statements if s.is_import for name in s.binds}
        missing = {name for s in statements for name in s.uses} - defined - imported
        lost = [s for s in given if (s.binds | s.changes) - defined and not (s.is_stub or s.check)]
        _, texts = needed(missing, lost)
        if wanted := list({s.text: s for s in lost if s.text in texts}.values()):
            yield new_code_cell("\n".join([NEEDED, *(s.text for s in wanted)]))
        defined.update(*(s.binds for s in (*wanted, *statements)))
        yield cell


def _source(raw: dict[str, Any]) -> str:
    return "".join(raw.get("source") or "")


def _plain_cell(raw: dict[str, Any], source: str) -> NotebookNode:
    """A cell with a new id. It keeps the pictures, and the outputs if the code is the same."""
    if raw.get("cell_type") == "code":
        cell = new_code_cell(source)
        if source == _source(raw):
            cell.outputs = nbformat.from_dict(raw.get("outputs") or [])
        return cell
    is_raw = raw.get("cell_type") == "raw"
    cell = nbformat.v4.new_raw_cell(source) if is_raw else nbformat.v4.new_markdown_cell(source)
    if raw.get("attachments"):
        cell.attachments = nbformat.from_dict(raw["attachments"])
    return cell


def _filled(lessons_cell: NotebookNode, raw: dict[str, Any]) -> NotebookNode:
    cell = _plain_cell(raw, _source(raw))
    cell.metadata = lessons_cell.metadata
    cell.id = lessons_cell.get("id", cell.id)
    return cell


def _matches_checksum(raw: dict[str, Any]) -> bool:
    """Is an answer or a check as it was handed out? nbgrader stores this digest in each."""
    match raw:
        case {"metadata": {"nbgrader": {"checksum": checksum, "grade_id": name} as flags}}:
            is_graded, is_answer = flags.get("grade", False), flags.get("solution", False)
            is_locked = not is_answer and (is_graded or flags.get("locked", False))
            parts = [_source(raw), raw.get("cell_type"), is_graded, is_answer, is_locked, name]
            if is_graded and isinstance(points := flags.get("points"), int | float):
                parts.append(float(points))
            text = "".join(map(str, parts)).encode(errors="replace")
            return bool(hashlib.md5(text, usedforsecurity=False).hexdigest() == checksum)
    return False
