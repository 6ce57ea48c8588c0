"""Model-written answers to `swap_trap`."""

import numpy as np

import graphcuts as gc
from tests.answers import right, wrong


@right
def three_in_a_row(r):
    K = 4 * r + 4
    V = [[0, K / 2, K], [K / 2, 0, K / 2], [K, K / 2, 0]]
    return [[0, K, 2], [K, 0, 2], [K, K, 0]], V, [0, 1, 2], [2, 2, 2]


@right
def shrinking_optimum(r):
    return [[0, 1, min(1 / r, 0.5)], [1, 0, 0]], np.ones((3, 3)) - np.eye(3), [0, 1], [2, 2]


@wrong("the factor of V is above 2")
def the_tight_family_again(r):
    return [[r, 0, 9 * r], [r, 9 * r, 0]], [[0, r, r], [r, 0, 1], [r, 1, 0]], [0, 0], [1, 2]


@wrong("resists one-site moves only")
def a_trap_for_icm(r):
    return [[r, 1], [r, 1]], gc.potts(2, 9 * r), [0, 0], [1, 1]


@wrong("a negative data cost")
def cancelling_costs(r):
    return [[0, 4 * r, -0.5], [4 * r, 0, 1]], 2 * r * gc.potts(3), [0, 1], [2, 2]


@wrong("a ratio needs it above 0")
def free_optimum(r):
    return [[0, 4 * r, 0], [4 * r, 0, 0]], 2 * r * gc.potts(3), [0, 1], [2, 2]


@wrong("Take r = 3.3. E(best) is 0")
def optimum_touches_zero(r):
    small, K = (r - 3.3) ** 2, 20 * r**3
    return [[0, K, small], [K, 0, 0]], K * gc.potts(3), [0, 1], [2, 2]


@wrong("The gap is too small")
def one_example(r):
    return [[0, 400, 1], [400, 0, 1]], 200 * gc.potts(3), [0, 1], [2, 2]


@wrong("the detour through")
def not_a_metric(r):
    return [[0, 4 * r, 1], [4 * r, 0, 1]], r * gc.truncated_quadratic(3), [0, 1], [2, 2]
