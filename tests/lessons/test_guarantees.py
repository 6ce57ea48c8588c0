"""The numbers and claims in lesson 7's prose."""

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.checking.notebook import assess
from graphcuts.runs import run_race
from graphcuts.viz.guarantees import PENALTIES
from tests import course
from tests.answers import all_answers
from tests.lessons.test_moves import run_solved

PROSE = course.prose("07_guarantees")


@pytest.fixture(scope="module")
def lesson():
    return run_solved("07_guarantees")


def test_the_opening_question(lesson):
    energy, stuck, truth = lesson["strong"], lesson["expanded"], lesson["truth"]
    assert lesson["swapped"].energy < stuck.energy
    assert f"stopped at {stuck.energy:,.0f} under Potts" in PROSE
    assert f"an energy below {stuck.energy / 2:,.0f}" in PROSE
    diamond = np.isin(truth, (4, 7))
    assert len(set(stuck.labels[diamond])) == 1
    assert energy(np.where(diamond, truth, stuck.labels)) < stuck.energy
    for alpha in range(8):
        assert energy(gc.expansion_move(energy, stuck.labels, alpha)) >= stuck.energy - 1e-6


def test_the_two_certificates(lesson):
    _, one, two = lesson["move_networks"](lesson["row"], [0, 0, 0])
    assert [gc.cut_capacity(network, {"s", 0, 1, 2}) for network in (one, two)] == [2, 4]
    assert [gc.min_cut(network).value for network in (one, two)] == [2, 3]


def split_energy(energy, g, sites, pairs):
    """What g pays at these sites, and on these pairs."""
    p, q = energy.edges.T
    return energy.site_costs(g)[sites].sum() + energy.pair_costs(g[p], g[q])[pairs].sum()


@pytest.mark.parametrize("seed", range(20))
def test_each_step_of_the_proof(seed):
    """The proof uses nothing about f* but its labels, so any labelling can stand in for it."""
    rng = np.random.default_rng(seed)
    V, edges = gc.truncated_absolute(4, K=2.5), gc.grid_edges((3, 3))
    energy = gc.Energy(rng.integers(0, 9, (9, 4)), edges, V, rng.integers(0, 4, len(edges)))
    f, star, c = gc.expansion(energy).labels, rng.integers(0, 4, 9), gc.factor_c(V)
    totals = np.zeros((2, 2))
    for alpha in range(4):
        ends = (star[edges] == alpha).sum(axis=1)
        groups = (star == alpha, ends == 2), ([], ends == 1)
        paid = np.array([[split_energy(energy, g, *group) for group in groups] for g in (f, star)])
        assert paid[0].sum() <= paid[1] @ [1, c]
        totals += paid
    for g, (inside, border) in zip((f, star), totals):
        B = split_energy(energy, g, [], star[edges[:, 0]] != star[edges[:, 1]])
        assert (inside, border) == (energy(g) - B, 2 * B)


@pytest.mark.parametrize("size", [1, 2.5, 40])
def test_the_families_against_brute_force_and_the_library(lesson, size):
    for name, method, ratio in ("tight_family", gc.expansion, 2), ("swap_trap", gc.swap, 1):
        D, V, stuck, best = lesson[name](size)
        energy = gc.Energy(D, [(0, 1)], V)
        assert gc.brute_force(energy).energy == energy(best)
        assert method(energy, start=stuck).energy == ratio * size * energy(best)
        assert gc.factor_c(V) == (size if name == "tight_family" else 1)


@pytest.mark.parametrize(
    "name, word",
    [
        ("squares_and_arrays", "Verified"),
        ("three_in_a_row", "Verified"),
        ("with_zeros", "Verified"),
        ("three_sites_by_division", "Tested"),
        ("shrinking_optimum", "Tested"),
        ("with_max", "Tested"),
    ],
)
def test_only_plain_arithmetic_is_called_verified(name, word):
    exercises = course.exercises_of("07_guarantees")
    (answer,) = (a for a in all_answers() if a.name == name and a.exercise in exercises)
    verdict = assess(answer.exercise, course.define(answer.exercise, answer.source))
    assert verdict.message.startswith(word)


def test_the_gaps_on_tiny_problems(lesson):
    ratios = {name: np.array(values) for name, values in lesson["ratios"].items()}
    assert 2 * gc.factor_c(lesson["tiny"].pairwise) == 4
    assert np.mean(ratios["expansion"] < 1 + 1e-9) > 0.9
    assert np.mean(ratios["swap"] < 1 + 1e-9) > 0.8
    assert f"its worst ratio is {ratios['expansion'].max():.2f}" in PROSE


def test_the_gap_to_the_layered_cut(lesson):
    exact, truth, (expanded, icm) = lesson["exact"], lesson["truth"], lesson["results"].values()
    assert 2 * gc.factor_c(lesson["linear"].pairwise) == 14
    assert exact.energy < expanded.energy < 1.001 * exact.energy
    disc, ring = truth == 0, truth == 7
    assert np.mean(exact.labels[disc] <= 1) > 0.8 and expanded.labels[disc].min() > 1
    assert exact.labels[ring].max() < 6 and np.mean(icm.labels[ring] == 7) > 0.7


def above_expansion(data, penalty, weight, sweeps):
    runs = run_race(data, PENALTIES[penalty](data.shape[-1]), weight, sweeps)
    return {
        name: run.energies[-1] / runs["expansion"].energies[-1] - 1 for name, run in runs.items()
    }


@pytest.mark.parametrize("penalty", PENALTIES)
def test_one_pixel_methods_fall_behind_as_the_weight_grows(lesson, penalty):
    gaps = [above_expansion(lesson["data"], penalty, weight, 100) for weight in (1, 3, 6)]
    assert [max(gap, key=gap.get) for gap in gaps] == ["ICM"] * 3
    for name in ("ICM", "annealing"):
        assert 0 < gaps[0][name] < gaps[1][name] < gaps[2][name]


def test_slower_annealing_nearly_catches_up(lesson):
    quick, slow = (above_expansion(lesson["data"], "Potts", 3, n)["annealing"] for n in (100, 1000))
    assert quick > 0.2 and 0 < slow < 0.03


def test_the_pieces_together_certify_the_patch(lesson):
    assert lesson["is_minimum"] is True
    assert lesson["floor"] == lesson["result"].energy / 4
