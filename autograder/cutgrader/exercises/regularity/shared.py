"""What several exercises of lesson 4 share."""

import numpy as np


def margin(table: np.ndarray) -> float:
    (A, B), (C, D) = table
    return float(B + C - A - D)
