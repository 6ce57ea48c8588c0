"""Whole notebooks in the sandbox: each model-written answer, and code that runs into a limit."""

import random
from itertools import zip_longest

import pytest

from cutgrader.grading.replay import Runner, Settings
from tests import course, sample
from tests.answers import all_answers
from tests.mishaps import MISHAPS, answer, assert_as_expected, failed, flip_that_first, insert


def mixed_notebooks():
    """Each answer once. A notebook has one for each exercise, some right and some wrong."""
    rng = random.Random(0)
    for lesson in course.LESSONS:
        columns = [
            [a for a in all_answers() if a.exercise == x] for x in course.exercises_of(lesson)
        ]
        rows = zip_longest(*(rng.sample(column, len(column)) for column in columns))
        for number, row in enumerate(rows):
            yield pytest.param(lesson, list(filter(None, row)), id=f"{lesson}-{number}")


@pytest.mark.parametrize(("lesson", "answers"), list(mixed_notebooks()))
def test_the_grader_agrees_with_the_notebook_and_fails_nothing_else(lesson, answers, graded):
    notebook, untouched = course.solved(lesson), course.untouched(lesson)
    for given in answers:
        stub = course.cell_of(untouched, given.exercise)
        answer(notebook, f"{stub.source}\n\n{given.source}", given.exercise)
    result = graded(notebook)
    assert failed(result) == {given.exercise for given in answers if given.expected}
    for given in answers:
        assert (given.expected or "right") in result.verdicts[given.exercise].text(), given


@pytest.mark.parametrize("name", [name for name in MISHAPS if MISHAPS[name].slow])
def test_a_mishap_that_runs_into_a_limit_costs_just_what_it_should(name, graded):
    assert_as_expected(name, graded(MISHAPS[name].notebook()))


def test_waiting_is_never_a_zero(graded, sandbox):
    impatient = Runner(Settings(sandbox, wait_seconds=8))
    notebook = sample.solved("03_greig")
    insert(notebook, "flip_llr", "import time\ntime.sleep(1000)")
    assert failed(graded(notebook, impatient)) == set()
    answer(notebook, flip_that_first("time.sleep(1000)"))
    result = graded(notebook, impatient)
    assert result.retry and "clock ran out" in result.problem and not result.verdicts
