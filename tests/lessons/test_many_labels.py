"""The numbers and claims in lesson 5's prose."""

from itertools import product

import numpy as np
import pytest

import graphcuts as gc
from graphcuts.smoothing import chain_minimum
from graphcuts.viz import many_labels as figures
from tests import course

PROSE = course.prose("05_many_labels")
STEP, RAMP = 17, np.s_[32:]  # the step lies between samples 17 and 18


def solution(name):
    return course.define(name, course.solution(name))


def test_the_quadratic_smoother_has_gradient_zero():
    y = np.random.default_rng(0).normal(size=(4, 7))
    x = figures.smooth_quadratically(y, 2.5)
    gradient = x - y
    for p, q in gc.grid_pairs(y.shape):
        gradient[p] += 2.5 * (x[p] - x[q])
        gradient[q] -= 2.5 * (x[p] - x[q])
    assert np.allclose(gradient, 0)


def test_the_dynamic_programme_is_exact_for_any_table():
    rng = np.random.default_rng(0)
    for n in [1, 2, 3, 5] * 10:
        unary, V = rng.integers(0, 9, (n, 4)), rng.integers(0, 9, (4, 4))
        energy = gc.Energy(unary, [(p, p + 1) for p in range(n - 1)], V)
        assert energy(chain_minimum(unary, V)) == gc.brute_force(energy).energy


def test_tikhonov_leaves_noise_or_melts_the_step():
    y = figures.NOISY_SIGNAL
    assert np.diff(figures.SIGNAL)[STEP] == 14 and "$14^2 = 196$" in PROSE
    light, heavy = (solution("tikhonov")(y, np.eye(len(y)), w) for w in (0.3, 10))
    assert np.allclose(heavy, figures.smooth_quadratically(y[None], 10)[0])
    assert np.abs(light - figures.SIGNAL).mean() > 0.6 * np.abs(y - figures.SIGNAL).mean()
    assert np.diff(heavy).max() < 14 / 4


def test_the_widgets_predictions():
    def sharp(weight, K):
        return [np.diff(x)[STEP] >= 9 for x in figures.restorations(weight, K).values()]

    assert f"with {figures.LEVELS} labels" in PROSE
    assert sharp(4, 6) == sharp(20, 6) == [False, True, True, True]
    assert sharp(20, 40) == [False, True, True, False]
    _, potts, _, smooth = figures.restorations(4, 6).values()
    assert 2 <= np.count_nonzero(np.diff(potts[RAMP])) <= 4
    assert np.count_nonzero(np.diff(smooth[RAMP])) >= 10
    _, *robust = figures.penalties(figures.LEVELS, 1).values()
    assert all(np.array_equal(V, robust[0]) for V in robust)


@pytest.mark.parametrize("K", np.arange(0, 10, 0.25))
def test_which_penalties_are_metrics(K):
    _, potts, absolute, quadratic = figures.penalties(9, K).values()
    assert not gc.metric_fault(potts) and not gc.metric_fault(absolute)
    assert not gc.semimetric_fault(quadratic)
    assert bool(gc.metric_fault(quadratic)) == (K > 2)


def test_the_potts_minimum_is_the_lightest_multiway_cut():
    energy = gc.datasets.multiway_problem()
    terminals = np.flatnonzero(energy.unary.any(axis=-1))

    def separates(removed):
        part = np.arange(energy.n_sites)
        for p, q in energy.edges[~removed]:
            part[part == part[q]] = part[p]
        return len(set(part[terminals])) == 3

    subsets = gc.all_labellings((len(energy.edges),)) == 1
    lightest = min(energy.weights[removed].sum() for removed in subsets if separates(removed))
    assert gc.brute_force(energy).energy == lightest


def test_the_two_layered_cuts():
    V = 2 * gc.truncated_absolute(4)
    energy = gc.Energy([[5, 1, 4, 9], [8, 6, 3, 0]], [(0, 1)], V)
    assert (energy([1, 3]), energy([2, 2])) == (1 + 0 + 2 * 2, 4 + 3)
    assert "f = (1, 3): cut 5; f = (2, 2): cut 7" in figures.show_layers().text
    for a, b in product(range(4), repeat=2):
        assert sum((a >= k) != (b >= k) for k in (1, 2, 3)) == abs(a - b)


def test_the_photograph():
    photo = np.round(15 * gc.datasets.camera(128))
    noisy = gc.gaussian_noise(photo, sigma=2)
    assert f"{photo.size * 15:,} nodes" in PROSE
    costs, V = (noisy[..., None] - np.arange(16)) ** 2, gc.truncated_absolute(16)
    absolute = {w: gc.layered(gc.Energy.grid(costs, w * V)).labels for w in (2, 3, 4)}
    quadratic = {w: figures.smooth_quadratically(noisy, w) for w in (1, 2, 3)}
    for results, chosen in ((absolute, 3), (quadratic, 2)):
        assert min(results, key=lambda w, x=results: np.abs(x[w] - photo).mean()) == chosen
    sky, outline = np.s_[:20, 90:], np.abs(np.diff(photo)) >= 5
    assert absolute[3][sky].std() < quadratic[2][sky].std()
    sharp, soft = (np.abs(np.diff(x))[outline].mean() for x in (absolute[3], quadratic[2]))
    assert sharp > 1.5 * soft
    details = photo - figures.smooth_quadratically(photo, 2) > 3
    assert (absolute[3] - photo)[details].mean() < -1
