"""Carries out a plan in a worker, and judges what comes back.

A step that loops, crashes or exits takes its worker with it. A new worker then replays the
notebook without that step, so the damage reaches no other exercise.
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
from ..checking.judging import MESSAGES, cases_for, judge
from ..checking.registry import find
from ..checking.shortcuts import names_of
from ..checking.verdict import Verdict
from ..sandbox.interface import Sandbox
from ..sandbox.session import OutOfTime, Session, Stalled, Stopped
from .plan import Check, Plan, Run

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
    """One notebook's progress. `steps` loses each finished check, and each step that did harm."""

    steps: dict[int, Run | Check]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    troubles: list[str] = field(default_factory=list)
    crashes: list[tuple[Check, list[Run | Check]]] = field(default_factory=list)  # and what led up


class Runner:
    """Runs notebooks. It keeps each exercise's cases, and its verdicts on outputs seen before."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._tasks: dict[str, tuple[Exercise, list[Case], bytes]] = {}
        self._verdicts: dict[tuple[str, bytes], Verdict] = {}

    def replay(self, plan: Plan) -> tuple[dict[str, Verdict], list[str]]:
        """A verdict for each exercise, and notes on the statements that failed."""
        state = Replay(dict(enumerate(plan.steps)))
        for _ in range(MOST_RESTARTS):
            if self._use_one_worker(state):
                break
        else:
            raise CannotGrade(f"Its code had to be stopped {MOST_RESTARTS} times.")
        verdicts = state.verdicts
        for check, earlier in state.crashes:
            if (verdict := self._alone(check, earlier)).passed:
                verdicts[check.exercise] = verdict
        for name, error in plan.errors.items():
            if verdicts[name].status == "undefined":
                message = f"The cell that defines your function cannot run.\n{error}"
                verdicts[name] = replace(verdicts[name], message=message)
        return verdicts, list(dict.fromkeys(filter(None, state.troubles)))[:10]

    def _use_one_worker(self, state: Replay) -> bool:
        """Go through the steps until one spoils the worker. True once no check is left."""
        with Session(self.settings.sandbox, self.settings.wait_seconds) as session:
            for i, step in list(state.steps.items()):
                healthy = True
                if isinstance(step, Run):
                    trouble, healthy = self._run(session, step)
                    state.troubles.append(trouble)
                elif not (step.exercise in state.verdicts and state.verdicts[step.exercise].passed):
                    state.verdicts[step.exercise], healthy = self._check(session, step)
                    if state.verdicts[step.exercise].status == "crashed":
                        state.crashes.append((step, [s for j, s in state.steps.items() if j < i]))
                if isinstance(step, Check) or not healthy:
                    del state.steps[i]
                if not healthy:
                    break
        return not any(isinstance(step, Check) for step in state.steps.values())

    def _alone(self, check: Check, earlier: list[Run | Check]) -> Verdict:
        """A crash can be the fault of what other code left running, so try with none of that."""
        with Session(self.settings.sandbox, self.settings.wait_seconds) as session:
            for step in earlier:
                if isinstance(step, Run) and step.is_needed:
                    self._run(session, step)
            return self._check(session, check)[0]

    def _run(self, session: Session, step: Run) -> tuple[str, bool]:
        """What went wrong, if anything, and whether the worker can go on."""
        statement = step.statement
        line = statement.text.partition("\n")[0][:60]
        seconds = self.settings.statement_seconds * (
            self.settings.time_factor if step.is_needed else 1
        )
        try:
            error = str(session.ask(("run", statement.cell, statement.position), seconds))
        except Stopped as stop:
            return f"`{line}` was stopped. {stop}", False
        except Stalled:
            if step.is_needed:
                raise
            return f"`{line}` was stopped. It waited too long, and no answer uses it.", False
        error = error.partition("\n")[0][:200]
        return error and f"`{line}` raised {error}.", not error.startswith(EXHAUSTED)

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
