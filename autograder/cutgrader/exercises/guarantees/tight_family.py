"""Lesson 7, exercise 5: attain the bound."""

from functools import partial
from typing import Any

import graphcuts as gc

from ...checking.exercise import Exercise, Mistake
from ...checking.proofs import Parameter, half_line_cases
from .shared import (
    NEGATIVE,
    ONE_SITE,
    Row,
    expect_gap,
    expect_hypotheses,
    falls_to_large_moves,
    numbers,
    read_row,
)


def judge_tight(answer: Any, c: Any) -> None:
    parameter = Parameter("c", c, low=1)
    row = read_row(answer, parameter)
    expect_hypotheses(row, c, parameter)
    expect_gap(row, row.expansions(), 2 * c, "2c", parameter)


tight_family = Exercise(
    "tight_family",
    partial(half_line_cases, "c", 1),
    judge_tight,
    hints=[
        "Read the last step: the bound is attained only if I* and B are 0. So the optimum pays "
        "for a border and nothing else, and `stuck` pays nothing on that border.",
        "Two sites and three labels are enough. Let `stuck` give both sites one label, and `best` "
        "give them the other two, which are close to each other but far from the first.",
        "When one site takes its label from `best`, it should save exactly what the new border "
        "costs. Use data costs that grow with c to stop both sites from taking the same new label.",
    ],
    mistakes=[
        NEGATIVE,
        Mistake(
            "c is taken as 1",
            "Your V is Potts, for which no gap can exceed 2. The entries of V must spread with c.",
            symptom=lambda answer, c: c > 1 and gc.factor_c(numbers(answer).V) == 1,
        ),
        Mistake(
            ONE_SITE,
            "An expansion can move several sites at once. Make that dear too, however large c is.",
            symptom=partial(falls_to_large_moves, Row.expansions),
        ),
    ],
    scope="all c ≥ 1",
)
