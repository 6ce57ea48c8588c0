"""What several exercises of lesson 1 share."""

import numpy as np
from numpy.random import Generator

import graphcuts as gc

from ...checking.exercise import Case

SHAPES = [(1, 3), (3, 1), (2, 3), (3, 2), (3, 4), (5, 4), (6, 7)]
WRAPS_ROUND = (
    "neighbours wrap round",
    ("Pixels on opposite borders are not neighbours. The index -1 means the last row or column."),
)


def grid_energy(unary: np.ndarray, weight: float) -> gc.Energy:
    return gc.Energy.grid(unary, gc.potts(2, weight))


def random_problem(rng: Generator, shape: tuple[int, int]) -> Case:
    return {"unary": rng.integers(-2, 9, (*shape, 2)) / 2, "weight": int(rng.integers(1, 5)) / 2}
