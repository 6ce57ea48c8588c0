"""Which of a notebook's zeros a person must look at before they are final.

A zero is final only if nothing else could explain it. Anything that could is a `Doubt`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from .cells import Attachment, Cell
from .lesson import paragraphs, squeezed
from .plan import Plan
from .replay import Replay, Runner, lacks_a_name
from .statements import needs_newer_python

WHOLE_SUBMISSION = "whole_submission"  # an extra cell, worth 0, for doubts about no one question
# Errors that come from what is installed or stored on this machine, and not from the code itself.
MISSING_HERE = re.compile(
    r"(?:ModuleNotFound|Import|FileNotFound|URL)Error: .*"
    r"|AttributeError: (?:module '(?!graphcuts)[\w.]+' has no attribute '\w+'|`.*` was removed)"
    r"|File `.*` not found"
)


class Doubt(NamedTuple):
    """Something that a person must settle, at the graded cell that it concerns."""

    cell: str
    reason: str
    is_about_this_machine: bool = False  # installing something here may settle it


class Evidence:
    """Everything that is known about one notebook after it has run."""

    def __init__(
        self,
        cells: Sequence[Cell],
        attachments: Sequence[Attachment],
        plan: Plan,
        replay: Replay,
        runner: Runner,
    ) -> None:
        self.cells, self.attachments, self.lesson = cells, attachments, plan.lesson
        self.plan, self.replay, self.runner = plan, replay, runner
        self.saved_output = "\n".join(cell.output for cell in cells)

    def about_whole_submission(self) -> Iterator[Doubt]:
        """If the lesson has a written answer, the files are already a doubt there."""
        if self.attachments and not self.lesson.written and not self.lesson.attempts(self.cells):
            yield Doubt(WHOLE_SUBMISSION, f"The notebook has no work, but {self._files} may.")

    def about_blank_answer(self, name: str) -> Iterator[Doubt]:
        """Added cells need no doubt here: any that could be the answer is shown as the answer."""
        if self.attachments:
            yield Doubt(name, f"{name} is blank, but may be answered in {self._files}.")
        if not self._has_question(name):
            yield Doubt(name, f"{name} is not in the student's copy of the lesson.")

    def about_failed_exercise(self, name: str) -> Iterator[Doubt]:
        cell, status = self.lesson.checks[name], self.replay.verdicts[name].status
        if missing := next(self._missing_here(name), ""):
            yield Doubt(cell, f"{name} needs something that the grader lacks: {missing}", True)
        elif f"✓ {name}: right" in self.saved_output and name in self._failed_in_public:
            yield Doubt(cell, f"{name} passes in the saved notebook, but not in the grader.", True)
        if status in ("undefined", "unattempted"):
            for file in self.attachments:
                if file.defines(name):
                    yield Doubt(cell, f"{name} is not answered here, but may be in {file.name}.")
        if status == "undefined" and not self._has_exercise(name):
            yield Doubt(cell, f"{name} is not in the student's copy of the lesson.")

    def _missing_here(self, name: str) -> Iterator[str]:
        """Each package, file or feature of Python that the answer needs and the grader lacks."""
        verdict, names = self.replay.verdicts[name], self.plan.names_used_by(name)
        errors = [verdict.message] if verdict.status == "raised" else []
        for statement, error in self.replay.errors.items():
            is_needed = (
                (statement.binds | statement.changes) & names
                or (statement.may_bind_anything and lacks_a_name(verdict))
                or (statement.runs_a_file and verdict.status == "unattempted")
            )
            if is_needed:
                errors.append(error)
        for match in filter(None, map(MISSING_HERE.search, errors)):
            if (error := match[0].rstrip(".")) not in self.saved_output:  # or they saw it too
                yield f"{error}."
        for cell, defined in list(self.plan.broken.items())[:20]:
            if (defined & names or lacks_a_name(verdict)) and needs_newer_python(cell):
                yield "a newer Python."

    @property
    def _files(self) -> str:
        return ", ".join(file.name for file in self.attachments[:5])

    @cached_property
    def _failed_in_public(self) -> list[str]:
        """The exercises that also fail on the cases that the student's own check uses."""
        return Runner(replace(self.runner.settings, secret=None)).replay(self.plan).failed

    def _has_exercise(self, name: str) -> bool:
        own_cells = {self.lesson.checks[name], self.lesson.comment_cell(self.lesson.checks[name])}
        mention = re.compile(rf"""\bdef {name}\b|\bcheck\(\s*["']{name}["']""")
        return any(cell.name in own_cells or mention.search(cell.source) for cell in self.cells)

    def _has_question(self, name: str) -> bool:
        """Is the answer's cell here, or the last paragraph of the question above it?"""
        place = [cell.name for cell in self.lesson.cells].index(name)
        ending = squeezed("".join(paragraphs(self.lesson.cells[place - 1].source)[-1:]))
        return any(cell.name == name or ending in squeezed(cell.source) for cell in self.cells)
