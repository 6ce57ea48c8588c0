"""What several exercises of lesson 4 share."""

import numpy as np

from ...checking import read
from ...checking.cuts import all_sides


def margin(table: np.ndarray) -> float:
    (A, B), (C, D) = table
    return float(B + C - A - D)


def is_linear(values: np.ndarray, n: int) -> bool:
    """Are these values, one for each labelling of n sites, a constant plus one term a site?"""
    slopes = values[2 ** np.arange(n)[::-1]] - values[0]
    return bool(read.close(values, values[0] + all_sides(n) @ slopes).all())
