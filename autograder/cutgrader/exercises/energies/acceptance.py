"""Lesson 1, exercise 6: the Metropolis rule."""

import math
from collections.abc import Iterator
from typing import Any

from numpy.random import Generator

from ...checking import read
from ...checking.exercise import Case, Exercise, Mistake
from ..scales import LARGE, both_scales


def rises(rng: Generator) -> Iterator[Case]:
    for rise, temperature in [(3, 2), (-3, 2), (0, 1), (0.5, 4), (-0.5, 4), (8, 1e-3), (-8, 1e-3)]:
        yield {"rise": rise, "temperature": temperature}
    for _ in range(8):
        yield {"rise": int(rng.integers(-4, 12)) / 2, "temperature": int(rng.integers(1, 12)) / 2}
    for rise in (2**-30, 2**-20, -(2**-20), LARGE, -LARGE):
        yield {"rise": rise, "temperature": 2**-30}
    yield from both_scales({"rise": 3, "temperature": 2})
    yield {"rise": 10, "temperature": 1}


def judge_acceptance(answer: Any, rise: float, temperature: float) -> None:
    required = 1 if rise <= 0 else math.exp(-rise / temperature)
    read.expect(read.number(answer), required, "The probability")


acceptance = Exercise(
    "acceptance",
    rises,
    judge_acceptance,
    hints=[
        "There are two cases, by the sign of the rise.",
        "math.exp(8000) overflows. Settle the downhill case before you call it.",
    ],
    mistakes=[
        Mistake(
            "a probability above 1",
            "A downhill move is accepted with probability 1, and no more.",
            symptom=lambda answer, rise, temperature: rise < 0 and answer > 1,
        ),
        Mistake(
            "the exponential overflows",
            "For a steep fall at a low temperature it is too large. Test the sign first.",
            lambda rise, temperature: min(1, math.exp(-rise / temperature)),
        ),
        Mistake(
            "the temperature multiplies",
            "Divide by it: the hotter it is, the less a rise matters.",
            lambda rise, temperature: math.exp(-max(rise, 0) * temperature),
        ),
    ],
)
