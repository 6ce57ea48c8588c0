"""The numbers and claims in lesson 8's prose."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.exercises.vision.stereo_energy import PRACTICE_BOUND, UNSEEN_BOUND, minimise
from graphcuts.pictures import paint
from tests import course

PROSE = course.prose("08_vision")
LEFT, RIGHT, TRUTH = gc.datasets.motorcycle()
COSTS = gc.stereo_costs(LEFT, RIGHT, 16, 60)
WINNERS, ZEROS = COSTS.argmin(axis=2), np.zeros(TRUTH.shape, dtype=int)
ENERGY = gc.Energy.grid(COSTS, 10 * gc.truncated_absolute(16, 3))
PHOTO, SEEDS = gc.datasets.photograph("coffee"), gc.datasets.coffee_seeds()
INSIDE_THE_CUP, SHADOW = np.s_[20:50, 95:150], np.s_[160:, 60:180]


@cache
def expanded(weight, truncation=3):
    energy = gc.Energy.grid(COSTS, weight * gc.truncated_absolute(16, truncation))
    return gc.expansion(energy, ZEROS, range(16)).labels


def bad(labels, part=np.s_[:]):
    return gc.bad_pixel_rate(labels[part], TRUTH[part])


def test_the_pair_and_winner_takes_all():
    assert TRUTH.shape == (125, 185) and TRUTH[np.isfinite(TRUTH)].max() <= 15
    assert f"winner-takes-all gets {bad(WINNERS):.0%} of the pixels wrong" in PROSE
    lead = np.diff(np.sort(COSTS)[..., :2])[..., 0]
    shelf, floor = (18, 116), (115, 120)
    assert lead[shelf] > 25 and WINNERS[shelf] == round(TRUTH[shelf])
    assert lead[floor] < 1 and abs(WINNERS[floor] - TRUTH[floor]) > 2
    assert np.mean(lead < 10) > 0.5


def test_the_four_methods_and_the_energy_of_the_truth():
    distant_first = sorted(combinations(range(16), 2), key=lambda pair: pair[0] - pair[1])
    icm, swap = gc.icm(ENERGY, WINNERS).labels, gc.swap(ENERGY, ZEROS, distant_first).labels
    assert bad(icm) == pytest.approx(1 / 3, abs=0.025)
    assert [bad(swap), bad(expanded(10))] == pytest.approx([0.2, 0.2], abs=0.025)
    assert ENERGY(WINNERS) > ENERGY(icm) > max(ENERGY(swap), ENERGY(expanded(10)))
    rounded = np.where(np.isfinite(TRUTH), np.rint(TRUTH), expanded(10))
    assert bad(rounded) == 0
    assert ENERGY(rounded) > max(1.2 * ENERGY(expanded(10)), ENERGY(icm))


def test_what_each_part_of_segmentation_contributes():
    colours, plain, contrast = (
        gc.segment(PHOTO, SEEDS, *setting).labels for setting in [(0, 10), (50, 10), (50, 0.15)]
    )
    assert colours[INSIDE_THE_CUP].mean() < 0.6
    assert plain[INSIDE_THE_CUP].all() and contrast[INSIDE_THE_CUP].all()
    assert plain[0].sum() > 80 and not contrast[0].any()  # a box up to the border, or the rim


def test_a_dab_removes_much_of_the_shadow():
    seeds = SEEDS.copy()
    paint(seeds, [(167, 120), (167, 126)], 0)
    before, after = (gc.segment(PHOTO, s).labels[SHADOW].mean() for s in (SEEDS, seeds))
    assert before > 0.9 and after < 0.5


@pytest.mark.parametrize("on_the_object", [(65, 120), (120, 60), (30, 120)])
@pytest.mark.parametrize("on_the_table", [(60, 225), (140, 15)])
def test_one_of_two_dots_shrinks(on_the_object, on_the_table):
    seeds = np.full(SEEDS.shape, -1)
    for label, point in enumerate([on_the_table, on_the_object]):
        paint(seeds, [point, point], label)
    labels = gc.segment(PHOTO, seeds, weight=500, sigma=10).labels
    assert min(labels.sum(), (1 - labels).sum()) < 3 * (seeds == 1).sum()


def test_the_open_task_is_as_stated():
    assert f"At most **{PRACTICE_BOUND:.0%}**" in PROSE and f"at most {UNSEEN_BOUND:.0%}" in PROSE
    design = course.define("stereo_energy", course.solution("stereo_energy"))
    for left, right, truth in map(gc.datasets.toy_pair, range(4)):
        assert gc.bad_pixel_rate(minimise(design(left, right, 8)), truth, 0) < 0.02


def test_winner_takes_all_and_constants_fail_on_every_toy_pair():
    for left, right, truth in map(gc.datasets.toy_pair, range(100)):
        winners = gc.stereo_costs(left, right, 8, 1).argmin(axis=2)
        assert gc.bad_pixel_rate(winners, truth, 0) > 0.5
        assert min(gc.bad_pixel_rate(np.full(truth.shape, d), truth, 0) for d in range(8)) > 0.45
