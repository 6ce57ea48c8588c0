"""Model-written answers to `icm_trap`."""

import numpy as np

from tests.answers import right, wrong


@right
def a_row_or_a_hole(weight):
    return (
        [[0, 0, 1, 1, 0, 0]]
        if weight > 4
        else [[1] * 4, [1, 0, 0, 1], [1, weight <= 2, weight <= 2, 1], [1] * 4]
    )


@right
def tries_rectangles(weight):
    for shape in [(2, 2), (2, 1)]:
        y = np.pad(np.ones(shape, dtype=bool), 3)
        if 4 * y.sum() < 2 * sum(shape) * weight:
            return y


@wrong("one flip already helps")
def a_speck(weight):
    return np.pad([[1]], 1)


@wrong("the page is a global minimum")
def always_a_square(weight):
    return np.pad([[1, 1], [1, 1]], 1)


@wrong("no labelling is below 16")
def switches_too_early(weight):
    return np.pad(np.ones((1 if weight < 2 else 2, 2)), 2)


@wrong("must be 2-D")
def a_flat_list(weight):
    return [0, 0, 1, 1, 0, 0]


@wrong("one flip already helps")
def switches_late(weight):
    return np.pad(np.ones((1 if weight <= 2.05 else 2, 2)), 2)
