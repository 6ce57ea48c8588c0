"""A stand-in for running students' code, for tests of everything around it.

It needs no sandbox and takes no time. An answer passes if its code is the master's.
"""

from functools import cache

from cutgrader.checking.verdict import Verdict
from cutgrader.grading.replay import Replay, Runner
from cutgrader.grading.statements import parse
from cutgrader.sandbox.interface import Sandbox
from tests import sample


@cache
def masters_code():
    names = (name for lesson in sample.LESSONS for name in sample.exercises_of(lesson))
    return {name: parse(sample.solution(name)).statements[-1].text for name in names}


def replay(self, plan):
    verdicts = {}
    for name in plan.lesson.checks:
        own = [s for s in plan.statements if name in s.binds]
        if not own:
            status = "undefined"
        elif own[-1].is_stub:
            status = "unattempted"
        else:
            status = "passed" if own[-1].text == masters_code().get(name) else "wrong"
        verdicts[name] = Verdict(name, status, "From the stand-in.")
    return Replay(verdicts)


def install(monkeypatch):
    monkeypatch.setattr(Runner, "replay", replay)
    monkeypatch.setattr("cutgrader.classroom.grade.find_sandbox", lambda _: Sandbox())
    monkeypatch.setattr("cutgrader.classroom.grade.usable_cores", lambda: 1)
