"""Model-written answers to `greig_constant`."""

import numpy as np

import graphcuts as gc
from tests.answers import right, wrong


@right
def at_all_ones(llr, beta, k0):
    ones = np.ones(llr.shape, dtype=int)
    return -gc.log_posterior(ones, llr, beta, k0) - gc.greig_energy(llr, beta)(ones)


@right
def as_a_fraction(llr, beta, k0):
    from fractions import Fraction

    pairs = 2 * llr.size - sum(llr.shape)
    return -Fraction(k0 + (llr + abs(llr)).sum() / 2 + pairs * beta)


@wrong("the sign is reversed")
def l_plus_c(llr, beta, k0):
    return k0 + llr[llr > 0].sum() + beta * (2 * llr.size - sum(llr.shape))


@wrong("each pair counted twice")
def ordered_pairs(llr, beta, k0):
    return -k0 - llr[llr > 0].sum() - beta * (4 * llr.size - 2 * sum(llr.shape))


@wrong("the pairs are left out")
def data_only(llr, beta, k0):
    return -k0 - llr[llr > 0].sum()


@wrong("k0 is left out")
def constant_dropped(llr, beta, k0):
    return -llr[llr > 0].sum() - beta * (2 * llr.size - sum(llr.shape))


@wrong("The labelling of all 0s has")
def two_pairs_a_pixel(llr, beta, k0):
    return -k0 - llr[llr > 0].sum() - beta * 2 * llr.size
