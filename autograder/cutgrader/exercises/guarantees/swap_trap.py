"""Lesson 7, exercise 6: defeat swap."""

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


def judge_trap(answer: Any, r: Any) -> None:
    parameter = Parameter("r", r, low=1)
    row = read_row(answer, parameter)
    expect_hypotheses(row, 2, parameter)
    expect_gap(row, row.swaps(), r, "r", parameter)


swap_trap = Exercise(
    "swap_trap",
    partial(half_line_cases, "r", 1),
    judge_trap,
    hints=[
        "Look for a good move that is an expansion and not a swap: sites with different labels "
        "that would gain by taking a third label together.",
        "Two sites, three labels and Potts are enough. Let the border in `stuck` be very dear, and "
        "let one site that moves alone still have to pay for it.",
        "A swap could also remove the border by giving one site its neighbour's label. Stop that "
        "with data costs that grow with r.",
    ],
    mistakes=[
        NEGATIVE,
        Mistake(
            "the factor of V is above 2",
            "A gap that grows with c is no worse than expansion's. Keep c fixed as the gap grows.",
            symptom=lambda answer, r: gc.factor_c(numbers(answer).V) > 2,
        ),
        Mistake(
            ONE_SITE,
            "A swap can move all the sites of one label at once.",
            symptom=partial(falls_to_large_moves, Row.swaps),
        ),
    ],
    scope="all r ≥ 1",
)
