"""The audit's mutant generator, and its list of survivors."""

import pytest

from cutgrader.checking.judging import cases_for
from cutgrader.checking.registry import find
from tests import course
from tests.audit.__main__ import SURVIVORS, passes, secret_cases
from tests.audit.mutants import mutants


def cell(*body):
    lines = ["y = x + 5", "### BEGIN SOLUTION", *body, "### END SOLUTION"]
    return "def f(x):\n" + "".join(f"    {line}\n" for line in lines)


def test_each_mutant_changes_one_thing_in_the_solution_part():
    found = mutants(cell("return min(x, y) - 1"))
    assert set(found) == {
        "drop: return min(x, y) - 1",
        "return max(x, y) - 1",
        "return min(x, y) + 1",
        "return min(x, y) - 2",
        "return min(x, y) - 0",
    }
    assert found["return max(x, y) - 1"] == "def f(x):\n    y = x + 5\n    return max(x, y) - 1"


def test_a_change_that_changes_nothing_is_no_mutant():
    assert list(mutants(cell("return x, x"))) == ["drop: return (x, x)"]


def test_mutants_that_read_alike_have_different_names():
    assert {"x -= y", "x -= y #2"} <= set(mutants(cell("x += y", "x += y")))


def test_the_audit_tells_a_solution_from_its_mutants():
    name = "find_ink"
    solution, cases = course.solution(name), cases_for(find(name))
    assert passes(name, solution, cases)
    assert {passes(name, source, cases) for source in mutants(solution).values()} == {False}


@pytest.mark.parametrize("name", SURVIVORS)
def test_each_listed_survivor_is_a_mutant_of_the_solution(name):
    assert set(SURVIVORS[name]) <= set(mutants(course.solution(name)))


def test_the_secret_cases_are_those_that_the_grader_adds():
    public, every = (cases_for(find("acceptance"), seed) for seed in (None, 7))
    assert secret_cases("acceptance", 7) == [case for case in every if case not in public] != []
