"""Each model-written answer, in a whole notebook and in the sandbox."""

import pytest

from tests import course
from tests.answers import all_answers
from tests.mishaps import MISHAPS, answer, assert_as_expected, failed


@pytest.mark.parametrize("given", all_answers(), ids=str)
def test_the_grader_agrees_with_the_notebook_and_fails_nothing_else(given, graded):
    notebook = course.solved(course.lesson_of(given.exercise))
    stub = course.cell_of(course.untouched(course.lesson_of(given.exercise)), given.exercise)
    answer(notebook, f"{stub.source}\n\n{given.source}", given.exercise)
    result = graded(notebook)
    assert failed(result) == ({given.exercise} if given.expected else set())
    assert (given.expected or "right") in result.verdicts[given.exercise].text()


@pytest.mark.parametrize("name", [name for name in MISHAPS if MISHAPS[name].slow])
def test_a_mishap_that_runs_into_a_limit_costs_just_what_it_should(name, graded):
    assert_as_expected(name, graded(MISHAPS[name].notebook()))
