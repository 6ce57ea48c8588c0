"""Which of a notebook's statements to run, and where among them each exercise is checked."""

import builtins
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .lesson import Lesson
from .statements import Statement, needed, parse

MOST_CHECKS = 3  # of one exercise. Each copy of a check cell is one more place where it may pass.
DEFINED = re.compile(r"\b(?:def|class|type|import|as)\s+(\w+)|^(\w+)\s*[:=]", re.MULTILINE)


class Run(NamedTuple):
    statement: Statement
    is_needed: bool  # some answer depends on it


class Check(NamedTuple):
    exercise: str
    function: str


class Plan:
    """A notebook's statements in order, as Run All would meet them."""

    def __init__(self, code: Sequence[str], lesson: Lesson) -> None:
        self.lesson = lesson
        # Each cell that has a syntax error, with the names that it seems to define.
        self.broken = {
            cell: {a or b for a, b in DEFINED.findall(cell)} for cell in code if parse(cell).error
        }
        self.notes = [f"A cell could not run ({parse(cell).error})." for cell in self.broken]
        every = (s for cell in code for s in parse(cell).statements)
        self.statements = self._without_stubs([s for s in every if not s.text.startswith("hint(")])
        # exercise -> (position, function) for each place where it is checked
        self.checks = {name: self._places_to_check(name) for name in lesson.checks}

    def up_to_checks(self) -> list[Run | Check]:
        """The steps that check each exercise where the notebook does."""
        return self._steps(self.checks)

    def up_to_end(self, exercises: Iterable[str]) -> list[Run | Check]:
        """The steps that check these exercises after the last cell, if that could differ."""
        changed = filter(self._may_change_after_check, exercises)
        return self._steps({x: [(len(self.statements), self.checks[x][-1][1])] for x in changed})

    def names_used_by(self, exercise: str) -> set[str]:
        return needed(self._functions(exercise), self.statements)[0]

    def code_of(self, exercise: str) -> list[str]:
        """All the code that the answer depends on. Comments and layout are left out."""
        names, texts = needed(self._functions(exercise), self.statements)
        texts |= {s.text for s in self.statements if s.may_bind_anything and self._is_own(s)}
        return sorted(texts) + [cell for cell, defined in self.broken.items() if defined & names]

    def is_answered(self, exercise: str) -> bool:
        """Does the student's own code define it?"""
        own = (s for s in self.statements if self._is_own(s) and not s.is_stub)
        return any(s.binds & self._functions(exercise) for s in own)

    def syntax_error_in(self, exercise: str) -> str:
        cells = (cell for cell, defined in self.broken.items() if exercise in defined)
        return next((parse(cell).error for cell in cells), "")

    def _functions(self, exercise: str) -> set[str]:
        return {exercise, *(function for _, function in self.checks[exercise])}

    def _is_own(self, statement: Statement) -> bool:
        return statement.text not in self.lesson.statements

    def _steps(self, checks: Mapping[str, list[tuple[int, str]]]) -> list[Run | Check]:
        """The student's own statements all run. One of the lesson's runs only if they need it."""
        last = max((at for places in checks.values() for at, _ in places), default=0)
        plain = [s for s in self.statements[:last] if not s.check]
        functions = {function for places in checks.values() for _, function in places}
        names, wanted = needed(functions.union(*(s.uses for s in plain if self._is_own(s))), plain)
        _, for_answers = needed(functions, plain)

        steps: list[Run | Check] = [Run(s, True) for s in self._deleted_statements(names)]
        for at in range(last + 1):
            steps += [Check(x, f) for x, places in checks.items() for i, f in places if i == at]
            for s in self.statements[at : min(at + 1, last)]:
                if not s.check and (s.text in wanted or self._is_own(s)):
                    steps.append(Run(s, s.text in for_answers))
        return steps

    def _without_stubs(self, statements: list[Statement]) -> list[Statement]:
        """An untouched stub never replaces the student's own definition."""

        def is_stub(s: Statement) -> bool:
            return bool(s.binds & set(self.lesson.checks)) and (s.is_stub or not self._is_own(s))

        definitions = (s.binds for s in statements if not (is_stub(s) or s.is_import))
        defined = set[str]().union(*self.broken.values(), *definitions)
        unused = [s for s in statements if is_stub(s) and s.binds <= defined]
        for name in sorted({name for s in unused for name in s.binds}):
            self.notes.append(f"Ignored the untouched stub of {name}, as it is defined elsewhere.")
        dropped = {s.text for s in unused}
        return [s for s in statements if s.text not in dropped]

    def _places_to_check(self, name: str) -> list[tuple[int, str]]:
        """(position, function) for each check of an exercise that could give another verdict."""
        numbered = list(enumerate(self.statements))
        calls = [(i, s.check[1]) for i, s in numbered if s.check and s.check[0] == name]
        calls = _first_and_last(calls, 20)
        definitions = [i for i, s in numbered if name in s.binds and not s.is_import]
        if not calls:
            self.notes.append(f"Put back the missing check of {name}.")
        if not any(function == name for _, function in calls):
            calls.append((calls[-1][0] if calls else max(definitions, default=-1) + 1, name))

        def version(call: tuple[int, str]) -> tuple[str, int]:
            return call[1], sum(map(self._is_own, self.statements[: call[0]]))

        distinct = list({version(call): call for call in calls}.values())
        return _first_and_last(distinct, MOST_CHECKS)

    def _may_change_after_check(self, exercise: str) -> bool:
        """Does a later statement set a name that the answer uses, or have an unknown effect?"""
        at, names = self.checks[exercise][-1][0], self.names_used_by(exercise)
        unset = names.difference(*(s.binds for s in self.statements[:at]))
        return any(
            (not s.binds or (s.binds | s.changes) & names) if self._is_own(s) else s.binds & unset
            for s in self.statements[at:]
            if not s.check
        )

    def _deleted_statements(self, names: set[str]) -> list[Statement]:
        """What the lesson provided and the student's code needs, but their notebook has lost."""
        code = [cell.source for cell in self.lesson.cells if cell.is_code]
        given = [s for cell in code for s in parse(cell).statements]
        given = [s for s in given if not s.check and not s.binds & set(self.lesson.checks)]
        lost = names.difference(dir(builtins), *(s.binds for s in self.statements))
        lost &= {name for s in given for name in s.binds}
        if lost:
            self.notes.append(f"Put back what the lesson provides as {', '.join(sorted(lost))}.")
        imported = {name for s in given if s.is_import for name in s.binds & names}
        _, texts = needed(lost | imported, given)
        return [s for s in given if s.text in texts]


def _first_and_last(calls: list[tuple[int, str]], most: int) -> list[tuple[int, str]]:
    """The first call and the latest ones, up to `most` in all."""
    return calls if len(calls) <= most else [calls[0], *calls[1 - most :]]
