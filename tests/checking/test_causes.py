"""The causes that need no search. The grader gives these too."""

import json
import sys
from dataclasses import asdict

import numpy as np
import pytest

from cutgrader import assess
from cutgrader.checking import read
from cutgrader.checking.calling import Outcome, call_all
from cutgrader.checking.exercise import Exercise, Mistake, Wrong
from cutgrader.checking.judging import cases_for, judge
from cutgrader.checking.places import where_slow
from cutgrader.checking.verdict import Verdict
from tests.course import define


def scaling_cases(rng):
    for size, k in [(3, 1.5), (4, 2.5), (5, 0.5), (6, 3.5), (4, 4.5), (3, 5.5), (5, 6.5)]:
        yield {"x": rng.integers(-9, 10, (size, size)), "k": k}
    for k in (1.5, 2.5, 3.5):
        yield {"x": rng.integers(1, 200, (4, 4)).astype(np.uint8), "k": k}


def judge_scaling(answer, x, k):
    read.expect(read.array(answer, x.shape), k * x, "The array")


def verdict_on(function, cases=scaling_cases, judged_by=judge_scaling, mistakes=()):
    """The verdict on an answer that should return k * x."""
    exercise = Exercise("scale", cases, judged_by, [], mistakes)
    given = cases_for(exercise)
    return judge(exercise, given, call_all(function, given, [], 60))


def with_wrong(where):
    def answer(x, k):
        result = k * x
        result[where(x)] += 7 + np.sin(k)
        return result

    return answer


@pytest.mark.parametrize(
    "function, name",
    [
        (lambda x, k: -k * x, "the sign is reversed"),
        (lambda x, k: 2 * k * x, "twice the value"),
        (lambda x, k: 0.3 * k * x, "a constant factor"),
        (lambda x, k: k * x + 1, "off by one"),
        (lambda x, k: k * x - 0.3, "a constant offset"),
        (lambda x, k: k * x + 3 * k, "the term with k is wrong"),
        (lambda x, k: x, "the factor with k is wrong"),
        (lambda x, k: (k * x).astype(int), "fractions are lost"),
        (lambda x, k: k * x.T, "the array is transposed"),
        (with_wrong(lambda x: -1), "wrong only in the last row"),
        (with_wrong(lambda x: np.pad(x[1:-1, 1:-1] * 0, 1, constant_values=1) == 1),
         "wrong only on the border"),
        (lambda x, k: k * (x * x // np.where(x, x, 1)), "fails only if x has type uint8"),
        (lambda x, k: k * x[1:], "the answer has the wrong shape"),
        (lambda x, k: "text", "the answer has the wrong form"),
        (lambda x, k: None, "nothing is returned"),
        (lambda x, k: x[99], "raises IndexError"),
        (lambda x, k: k * x + np.sin(x + k), ""),
    ],
)  # fmt: skip
def test_it_says_how_the_output_is_wrong(function, name):
    verdict = verdict_on(function)
    assert not verdict.passed
    assert verdict.mistake == name and bool(verdict.advice) == bool(name)
    assert verdict.text().count(verdict.message.partition("\n")[0]) == 1


def test_a_relation_on_one_case_may_be_a_coincidence():
    assert verdict_on(lambda x, k: -k * x if k == 0.5 else k * x).advice == ""


def test_the_size_of_an_error_in_a_formula_is_not_given():
    verdict = verdict_on(
        lambda c: c,
        lambda rng: ({"c": c} for c in (1, 2, 3, 5)),
        lambda answer, c: read.expect(answer, 2 * c, "The bound"),
    )
    assert verdict.mistake == "a constant factor" and "half" not in verdict.advice


def test_missing_entries_are_named():
    def judge_range(answer, n):
        raise Wrong("No.", yours=answer, required=list(range(n)))

    verdict = verdict_on(
        lambda n: [*range(n - 1)], lambda rng: [{"n": n} for n in (2, 3, 4)], judge_range
    )
    assert verdict.mistake == "entries are missing"


def test_a_known_mistake_is_named_beside_a_second_bug():
    mistakes = [
        Mistake("small k", "Only small k fails.", symptom=lambda answer, x, k: k < 6),
        Mistake("k is added", "Multiply.", lambda x, k: x + k),
    ]
    verdict = verdict_on(lambda x, k: x + k if k < 6 else x, mistakes=mistakes)
    assert verdict.mistake == "k is added" and verdict.advice.startswith("On this input")
    once = verdict_on(lambda x, k: x + k if k == 1.5 else np.sin(x), mistakes=mistakes[1:])
    assert once.advice == ""


def test_a_mistake_that_would_fail_where_the_answer_passes_is_not_named():
    mistakes = [Mistake("k is added", "Multiply.", lambda x, k: x + k)]
    assert verdict_on(lambda x, k: x + k if k < 6 else k * x, mistakes=mistakes).advice == ""


def test_a_result_that_ignores_the_input_is_named():
    verdict = assess("wrong_pixels", lambda picture, truth: len(np.where(picture != truth)))
    assert verdict.advice == "Your function returns 2 for every input that we tried."


def test_an_error_in_a_helper_shows_the_line_that_called_it():
    source = "def helper(y):\n    return y[9]\ndef flip_llr(y, p):\n    return p * helper(y)"
    advice = assess("flip_llr", define("flip_llr", source), search=False).advice
    assert advice.endswith("in flip_llr, at:  return p * helper(y)\nin helper, at:  return y[9]")


def test_a_shortcut_has_the_name_that_the_lessons_use():
    source = "def flip_llr(y, p):\n    return gc.flip_llr(y, p)"
    assert "uses `gc.flip_llr`" in assess("flip_llr", define("flip_llr", source)).advice


def test_a_slow_answer_is_told_which_loop_took_the_time():
    source = """\
def flip_llr(sample):
    for _ in range(1):
        n = 0
        while n < 9:
            for i in range(3):
                sample()
            n += 1
"""
    samples = []

    def sample():
        frame = sys._getframe(1)
        samples.append([(frame, frame.f_lineno)])

    define("flip_llr", source)(sample)
    exercise = Exercise("scale", scaling_cases, judge_scaling, [])
    verdict = judge(exercise, cases_for(exercise), [Outcome("slow", detail=where_slow(samples))])
    assert verdict.mistake == "too slow" and verdict.advice.endswith("`while n < 9:`")


def test_a_verdict_that_was_stored_with_fewer_fields_loads():
    stored = asdict(Verdict("f", "wrong", "No.", mistake="m", advice="Advice."))
    del stored["advice_is_general"]
    assert "Advice." in Verdict(**json.loads(json.dumps(stored))).text()


def test_a_fixed_result_is_not_blamed_on_a_mistake_that_happens_to_give_it():
    advice = assess("discontinuities", lambda labels: 0, search=False).advice
    assert advice.startswith("Your function returns 0 for every input that we tried. If you did")
