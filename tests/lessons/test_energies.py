"""The numbers and claims in lesson 1's prose."""

import math

import numpy as np
import pytest

import graphcuts as gc
from graphcuts.energy import all_energies
from graphcuts.local import fax_energy
from graphcuts.viz.energies import SCHEDULES, fax_page
from tests import course

PAGE = fax_page()
NOISY = gc.flip_noise(PAGE, 0.2)
ENERGY = fax_energy(NOISY, 2.5)
PROSE = course.prose("01_energies")


def test_the_compromise_wins():
    scrap = np.array([[0, 0, 0, 1, 1], [0, 1, 0, 1, 1], [0, 0, 0, 1, 1]])
    energy = fax_energy(scrap, 2)
    assert [energy(x) for x in (scrap, [[0, 0, 0, 1, 1]] * 3, 0 * scrap)] == [14, 10, 28]
    assert gc.brute_force(energy).energy == 10


def test_the_speck_goes_at_1_and_the_stripe_at_12():
    y = gc.datasets.fax_scrap()
    assert gc.breakpoints(8 * y - 4) == [1, 12]
    assert [gc.exact(fax_energy(y, w)).labels.sum() for w in (0.75, 2, 13)] == [16, 15, 0]


def test_each_term_has_its_way_at_an_extreme_weight():
    assert np.array_equal(gc.exact(fax_energy(NOISY, 0.5)).labels, NOISY)
    assert not gc.exact(fax_energy(NOISY, 8)).labels.any()


def test_the_cost_of_brute_force():
    assert f"takes {2**64 / 1e9 / (365.25 * 86400):.0f} years" in PROSE
    assert f"has {PAGE.size:,} pixels" in PROSE


def test_two_pixels_trap_icm():
    energy = gc.Energy.grid([[[1, 0], [1, 0]]], gc.potts(2, 10))
    assert all_energies(energy).tolist() == [2, 11, 11, 0]
    assert gc.icm(energy, start=[[0, 0]]).energy == 2


def test_the_three_searches_on_the_fax():
    best, greedy = gc.exact(ENERGY), gc.icm(ENERGY, NOISY)
    cooled = gc.anneal(ENERGY, SCHEDULES["geometric, down to 0.2"](3, 100))
    wrong = [f"{gc.error_rate(r.labels, PAGE):.1%}" for r in (greedy, best, cooled)]
    assert f"ICM gets {wrong[0]} of the pixels wrong, against {wrong[1]}" in PROSE
    assert f"it gets {wrong[2]} of the pixels wrong, just as" in PROSE and wrong[2] == wrong[1]
    gaps = [r.energy / best.energy - 1 for r in (cooled, greedy)]
    assert "ends {:.1%} above, where ICM ends {:.1%} above".format(*gaps) in PROSE


def test_a_hot_start_goes_uphill():
    start, after = gc.anneal(ENERGY, [8]).history
    assert after.energy > start.energy == ENERGY(NOISY)


def test_a_constant_temperature_levels_off_far_above_the_minimum():
    energies = [step.energy for step in gc.anneal(ENERGY, SCHEDULES["constant"](3, 60)).history]
    assert energies[60] == pytest.approx(energies[30], rel=0.03)
    assert energies[60] > 1.3 * gc.exact(ENERGY).energy


def test_halving_the_guaranteed_temperature_squares_the_sweeps():
    temperatures = [1 / math.log(k + 1) for k in (100, 10_000, 100_000_000)]
    assert np.divide(temperatures[1:], temperatures[:-1]) == pytest.approx(0.5, rel=0.01)


def test_a_trap_exists_at_every_weight_that_the_exercise_allows():
    trap = course.define("icm_trap", course.solution("icm_trap"))
    for weight in np.arange(1.5, 12, 1 / 8):
        y = trap(weight)
        energy = fax_energy(y, weight)
        assert np.array_equal(gc.icm(energy, y).labels, y)
        assert gc.exact(energy).energy < energy(y)
