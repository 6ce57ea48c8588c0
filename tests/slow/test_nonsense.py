"""Whatever an answer returns, the judge calls it wrong and does not raise an exception."""

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.checking.algebra import symbols
from cutgrader.checking.calling import Outcome, call_all
from cutgrader.checking.judging import REPEATS, cases_for, judge
from cutgrader.checking.plain import decode, encode
from cutgrader.checking.registry import find
from tests import course

EXERCISES = [name for lesson in course.LESSONS for name in course.exercises_of(lesson)]
SCALARS = [None, "text", True, -1, 0.5, 10**200, np.nan, np.inf, object(), symbols("z")["z"]]
NONSENSE = [
    *SCALARS, [], {}, set(), [[]], [[1], [2, 3]], {1: 2}, {("s", "t"): None}, {("s", "t"): np.inf},
    {("s", ("x", 1.5)): 1, (("x", 1.5), "t"): 1e299}, [("s", ["a", {}], 1)], np.zeros((0, 2)),
    np.ones((2, 2, 2)), np.array(["a"]), gc.Energy([[0, 1]], [], np.zeros((2, 2))),
]  # fmt: skip

# In these exercises, the last case has numbers so large that a small change counts as rounding.
HUGE_LAST_CASE = {"swap_network"}


def instead_of(part, choices):
    """The choices, without one that happens to equal the right part, as True equals 1."""
    if part is None or isinstance(part, int | float):
        return [x for x in choices if not (isinstance(x, int | float | None) and x == part)]
    return choices


def spoiled(answer):
    """Nonsense in place of the whole answer, and in place of each of its first few parts."""
    yield from instead_of(answer, NONSENSE)
    if isinstance(answer, list | tuple):
        for i, part in enumerate(answer[:4]):
            yield from ([*answer[:i], x, *answer[i + 1 :]] for x in instead_of(part, NONSENSE))
    if isinstance(answer, dict):
        for key in list(answer)[:1]:
            yield from ({**answer, key: x} for x in instead_of(answer[key], SCALARS))


def accepted_nonsense(name, case):
    """The spoiled copies of the solution's answer that the judge does not call wrong."""
    (real,) = call_all(course.define(name, course.solution(name)), [case], [], 60)
    return [
        nonsense
        for nonsense in spoiled(decode(real.value))
        if judge(find(name), [case], [Outcome("returned", encode(nonsense))]).status != "wrong"
    ]


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_gets_a_verdict_and_never_breaks_the_judge(name):
    cases = cases_for(find(name))
    first, last = cases[0], cases[-1 - min(REPEATS, len(cases) // 2)]
    assert accepted_nonsense(name, first) == []
    assert accepted_nonsense(name, last) == [] or name in HUGE_LAST_CASE
