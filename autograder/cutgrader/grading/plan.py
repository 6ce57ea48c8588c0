"""Which of a notebook's statements to replay, and where among them each exercise is checked."""

import builtins
import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from .lesson import Lesson
from .statements import Statement, needed, parse

MOST_SITES = 3  # a copied check cell is one more place at which the exercise may pass


class Run(NamedTuple):
    statement: Statement
    is_needed: bool  # some answer depends on it


class Check(NamedTuple):
    exercise: str
    function: str


class Plan(NamedTuple):
    steps: list[Run | Check]
    keys: dict[str, str]  # exercise -> a digest that changes just when the code of its answer does
    errors: dict[str, str]  # exercise -> the syntax error in the cell that defines it
    notes: list[str]


def plan(code: Sequence[str], lesson: Lesson) -> Plan:
    """Statements run in order, as under Run All. A worked example runs only if it is needed."""
    notes, errors = list[str](), dict[str, str]()
    for cell in code:
        if error := parse(cell).error:
            notes.append(f"A cell could not run ({error}).")
            errors |= {
                name: error for name in re.findall(r"def\s+(\w+)", cell) if name in lesson.checks
            }
    statements = [
        s for cell in code for s in parse(cell).statements if not s.text.startswith("hint(")
    ]
    statements = _without_stubs(statements, lesson, set(errors), notes)
    sites = {name: _sites(name, statements, lesson, notes) for name in lesson.checks}

    last = max((at for places in sites.values() for at, _ in places), default=0)
    plain = [s for s in statements[:last] if not s.check]
    own = [s for s in plain if s.text not in lesson.statements]
    functions = {function for places in sites.values() for _, function in places}
    names, wanted = needed(functions.union(*(s.uses for s in own)), plain)
    _, vital = needed(functions, plain)

    steps: list[Run | Check] = [Run(s, True) for s in _missing(names, statements, lesson, notes)]
    for at in range(last + 1):
        steps += [Check(name, f) for name, places in sites.items() for i, f in places if i == at]
        for s in statements[at : min(at + 1, last)]:
            if not s.check and (s.text in wanted or s.text not in lesson.statements):
                steps.append(Run(s, s.text in vital))
    keys = {name: _key(name, places, statements, lesson, errors) for name, places in sites.items()}
    return Plan(steps, keys, errors, notes)


def _without_stubs(
    statements: list[Statement], lesson: Lesson, broken: set[str], notes: list[str]
) -> list[Statement]:
    """An untouched stub never overrides the student's own definition."""

    def untouched(s: Statement) -> bool:
        return bool(s.binds & set(lesson.checks)) and (s.is_stub or s.text in lesson.statements)

    defined = broken.union(*(s.binds for s in statements if not (untouched(s) or s.is_import)))
    idle = [s for s in statements if untouched(s) and s.binds <= defined]
    for name in sorted({name for s in idle for name in s.binds}):
        notes.append(f"Set the untouched stub of {name} aside for the student's own definition.")
    dropped = {s.text for s in idle}
    return [s for s in statements if s.text not in dropped]


def _sites(
    name: str, statements: list[Statement], lesson: Lesson, notes: list[str]
) -> list[tuple[int, str]]:
    """(position, function) for each check of an exercise that could give a different verdict."""
    calls = [(i, s.check[1]) for i, s in enumerate(statements) if s.check and s.check[0] == name]
    calls = calls[:1] + calls[1:][-20:]
    definitions = [i for i, s in enumerate(statements) if name in s.binds and not s.is_import]
    if not calls:
        notes.append(f"Put back the missing check of {name}.")
    if not any(function == name for _, function in calls):
        calls.append((calls[-1][0] if calls else max(definitions, default=-1) + 1, name))

    at, function = calls[-1]
    before = statements[:at]
    lacking = needed([function], before)[0].difference(*(s.binds for s in before))
    later = [s for s in statements[at:] if s.text not in lesson.statements or s.is_stub]
    if any(s.binds & lacking for s in later):
        notes.append(f"Checked {name} at the end too, since its code comes after its check.")
        calls.append((len(statements), function))
    elif max(definitions, default=-1) >= at:
        notes.append(f"{name} is defined again after its check. The earlier one was graded.")

    def version(site: tuple[int, str]) -> tuple[str, int]:
        return site[1], sum(s.text not in lesson.statements for s in statements[: site[0]])

    distinct = list({version(site): site for site in calls}.values())
    return distinct[:1] + distinct[1:][1 - MOST_SITES :]


def _missing(
    names: set[str], statements: list[Statement], lesson: Lesson, notes: list[str]
) -> list[Statement]:
    """What the lesson provided, and the student's code needs, but their notebook no longer has."""
    given = [s for cell in lesson.cells if cell.is_code for s in parse(cell.source).statements]
    given = [s for s in given if not s.check and not s.binds & set(lesson.checks)]
    lost = names.difference(dir(builtins), *(s.binds for s in statements))
    lost &= {name for s in given for name in s.binds}
    if lost:
        notes.append(f"Put back what the lesson provides as {', '.join(sorted(lost))}.")
    imported = {name for s in given if s.is_import for name in s.binds & names}
    _, texts = needed(lost | imported, given)
    return [s for s in given if s.text in texts]


def _key(
    name: str,
    sites: list[tuple[int, str]],
    statements: list[Statement],
    lesson: Lesson,
    errors: dict[str, str],
) -> str:
    at, function = sites[-1]
    _, texts = needed([name, function], statements[:at])
    own = sorted(text for text in texts if text not in lesson.statements)
    return hashlib.sha256(repr((own, errors.get(name))).encode()).hexdigest()
