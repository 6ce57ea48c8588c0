"""Carries out a plan in a worker, and judges what comes back.

A step that loops, crashes or exits also ends its worker. A new worker then runs the
notebook again without that step, so no other exercise is affected.
"""

import hashlib
import json
import pickle
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..checking.calling import IMPORT_SECONDS, MOST_TEXT, Outcome, run_within
from ..checking.exercise import Case, Exercise, arguments_of
from ..checking.judging import cases_for, judge
from ..checking.registry import find
from ..checking.shortcuts import names_of
from ..checking.trials import MESSAGES
from ..checking.verdict import Verdict
from ..sandbox.interface import Sandbox
from ..sandbox.session import OutOfTime, Session, Stalled, Stopped
from .plan import Check, Plan, Run
from .statements import Statement

MOST_RESTARTS = 25
JUDGE_SECONDS = 60
REMEMBERED_VERDICTS = 200
EXHAUSTED = ("MemoryError", "BlockingIOError")  # after these, the worker must be replaced


class CannotGrade(Exception):
    """The notebook went past a limit of the grader. The message says which."""


@dataclass(frozen=True)
class Settings:
    """How notebooks are run. With no `secret`, only the public cases are used."""

    sandbox: Sandbox
    secret: int | None = None
    class_checks: Path | None = None  # the folder of the class's own exercises
    time_factor: float = 3  # multiplies an exercise's CPU limit, since there are more cases here
    statement_seconds: float = 10  # of CPU time, for each statement outside a check
    wait_seconds: float = 30  # seconds that a step may spend waiting and not computing


@dataclass
class Replay:
    """What happened when a notebook ran."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    errors: dict[Statement, str] = field(default_factory=dict)  # of statements outside the checks
    notes: list[str] = field(default_factory=list)

    @property
    def failed(self) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if not verdict.passed]


def lacks_a_name(verdict: Verdict) -> bool:
    """Did the answer fail because it, or something that it uses, was not defined?"""
    raised = verdict.status == "raised" and "NameError" in verdict.message
    return raised or verdict.status == "undefined"


class Runner:
    """Runs notebooks. It keeps each exercise's cases, and its verdicts on outputs seen before."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._tasks: dict[str, tuple[Exercise, list[Case], bytes]] = {}
        self._verdicts: dict[tuple[str, bytes], Verdict] = {}

    def replay(self, plan: Plan) -> Replay:
        """An exercise passes if it passes at its check, or at the end of the notebook."""
        replay = self._carry_out(plan.up_to_checks())
        at_end = self._carry_out(plan.up_to_end(replay.failed))
        replay.errors |= at_end.errors
        for name, verdict in at_end.verdicts.items():
            earlier = replay.verdicts[name]
            if verdict.passed or lacks_a_name(earlier):
                replay.verdicts[name] = verdict
                replay.notes.append(f"Checked {name} at the end, as it changes after its check.")
        for name, verdict in replay.verdicts.items():
            if verdict.status == "undefined" and (error := plan.syntax_error_in(name)):
                message = f"The cell that defines your function cannot run.\n{error}"
                replay.verdicts[name] = replace(verdict, message=message)
        for statement, error in list(replay.errors.items())[:10]:
            line = statement.text.partition("\n")[0][:60]
            replay.notes.append(f"`{line}` {error}")
        return replay

    def _carry_out(self, steps: list[Run | Check]) -> Replay:
        replay, pending = Replay(), dict(enumerate(steps))
        for _ in range(MOST_RESTARTS):
            if not any(isinstance(step, Check) for step in pending.values()):
                break
            self._use_one_worker(pending, replay)
        else:
            raise CannotGrade(f"Its code had to be stopped {MOST_RESTARTS} times.")
        return replay

    def _use_one_worker(self, pending: dict[int, Run | Check], replay: Replay) -> None:
        """Go through the steps until one of them breaks the worker.

        That step, and each finished check, is removed from `pending`.
        """
        with self.settings.sandbox.start(self.settings.wait_seconds) as session:
            for i, step in list(pending.items()):
                healthy = True
                if isinstance(step, Run):
                    error, healthy = self._run(session, step)
                    if error:
                        replay.errors[step.statement] = error
                elif step.exercise in replay.failed or step.exercise not in replay.verdicts:
                    verdict, healthy = self._check(session, step)
                    if verdict.status == "crashed":
                        alone = self._alone(step, [s for j, s in pending.items() if j < i])
                        verdict = alone if alone.passed else verdict
                    replay.verdicts[step.exercise] = verdict
                if isinstance(step, Check) or not healthy:
                    del pending[i]
                if not healthy:
                    return

    def _alone(self, check: Check, earlier: list[Run | Check]) -> Verdict:
        """Other code may have caused a crash, so run only what the answers need."""
        with self.settings.sandbox.start(self.settings.wait_seconds) as session:
            for step in earlier:
                if isinstance(step, Run) and step.is_needed:
                    self._run(session, step)
            return self._check(session, check)[0]

    def _run(self, session: Session, step: Run) -> tuple[str, bool]:
        """What went wrong, if anything, and whether the worker can go on."""
        seconds = self.settings.statement_seconds
        if step.is_needed:
            seconds *= self.settings.time_factor
        try:
            error = str(session.ask(("run", step.statement.cell, step.statement.position), seconds))
        except Stopped as stop:
            return f"was stopped. {stop}", False
        except Stalled:
            if step.is_needed:
                raise
            return "was stopped. It waited too long, and no answer uses it.", False
        error = error.partition("\n")[0][:200]
        return error and f"raised {error}.", not error.startswith(EXHAUSTED)

    def _check(self, session: Session, step: Check) -> tuple[Verdict, bool]:
        exercise, cases, task = self._task(step.exercise)
        # The worker stops a slow function itself. This is for one that is stuck in compiled code.
        seconds = exercise.seconds * self.settings.time_factor + IMPORT_SECONDS + 2
        try:
            outcomes = _outcomes(session.ask(("check", step.function, task), seconds))
        except Stopped as stop:
            kind = "slow" if isinstance(stop, OutOfTime) else "crashed"
            return Verdict(step.exercise, kind, MESSAGES[kind].format(stop), pattern=kind), False

        key = step.exercise, hashlib.sha256(json.dumps(outcomes).encode()).digest()
        verdict = self._verdicts.pop(key, None) or _judge_in_time(exercise, cases, outcomes)
        self._verdicts[key] = verdict
        if len(self._verdicts) > REMEMBERED_VERDICTS:
            del self._verdicts[next(iter(self._verdicts))]
        spoiled = any(o.kind == "slow" or o.detail.startswith(EXHAUSTED) for o in outcomes)
        return verdict, not spoiled

    def _task(self, name: str) -> tuple[Exercise, list[Case], bytes]:
        if name not in self._tasks:
            exercise = find(name, self.settings.class_checks)
            cases = cases_for(exercise, self.settings.secret)
            given = list(map(arguments_of, cases))
            task = given, names_of(exercise.forbidden), exercise.seconds * self.settings.time_factor
            self._tasks[name] = exercise, cases, pickle.dumps(task)
        return self._tasks[name]


def _judge_in_time(exercise: Exercise, cases: list[Case], outcomes: list[Outcome]) -> Verdict:
    """A huge answer can keep a judge busy, and must not hold up the rest of the class."""
    verdict: Future[Verdict] = Future()

    def work() -> None:
        try:
            verdict.set_result(judge(exercise, cases, outcomes))
        except Exception as error:
            verdict.set_exception(error)

    if not run_within(JUDGE_SECONDS, work):
        raise CannotGrade(f"Its answer to {exercise.name} is too large to judge.")
    return verdict.result()


def _outcomes(reply: Any) -> list[Outcome]:
    def text(value: str) -> str:
        return value[: 2 * MOST_TEXT].encode("utf-8", "replace").decode()

    outcomes = []
    for row in reply if isinstance(reply, list) else [None]:
        match row:
            case [str(kind), value, str(detail), str(printed)] if kind in ("returned", *MESSAGES):
                outcomes.append(Outcome(kind, value, text(detail), text(printed)))
            case _:
                raise Stopped("It interfered with the grader.")
    return outcomes
