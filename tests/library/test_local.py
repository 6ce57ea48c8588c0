"""ICM and annealing, against their definitions."""

from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import graphcuts as gc
from graphcuts.energy import all_energies
from graphcuts.local import boundary_length, fax_energy, independent_groups, local_costs


def halves(shape, least=-6):
    return arrays(int, shape, elements=st.integers(least, 8), fill=st.nothing()).map(
        lambda a: a / 2
    )


@st.composite
def problems(draw):
    """An energy on any small graph, with lopsided tables that may differ by edge, and a start."""
    sites, labels = draw(st.integers(1, 6)), draw(st.integers(1, 4))
    pairs = [pair for pair in combinations(range(sites), 2) if draw(st.booleans())]
    edges = [pair[:: draw(st.sampled_from([1, -1]))] for pair in pairs]
    table = draw(st.sampled_from([(labels, labels), (len(edges), labels, labels)]))
    costs = draw(halves((sites, labels))), edges, draw(halves(table)), draw(halves(len(edges), 0))
    return gc.Energy(*costs), draw(arrays(int, sites, elements=st.integers(0, labels - 1)))


def moved(labels, site, label):
    return np.where(np.arange(labels.size) == site, label, labels)


@given(problems())
def test_groups_share_out_the_sites_and_hold_no_edge(problem):
    energy, _ = problem
    groups = independent_groups(energy)
    assert (np.sum(groups, axis=0) == 1).all()
    assert not any(group[p] and group[q] for group in groups for p, q in energy.edges)


@given(problems())
def test_local_costs_change_as_the_energy_does(problem):
    energy, f = problem
    trial = (f + 1) % energy.n_labels
    rises = local_costs(energy, f, trial) - local_costs(energy, f, f)
    assert rises.tolist() == [energy(moved(f, p, k)) - energy(f) for p, k in enumerate(trial)]


@given(problems())
def test_icm_ends_where_no_one_site_can_improve(problem):
    energy, start = problem
    result = gc.icm(energy, start)
    moves = product(range(energy.n_sites), range(energy.n_labels))
    assert min(energy(moved(result.labels, *move)) for move in moves) == result.energy
    assert np.array_equal(gc.icm(energy, result.labels).labels, result.labels)


@given(problems())
def test_every_sweep_of_icm_but_the_last_goes_down(problem):
    energy, start = problem
    *falling, last = [step.energy for step in gc.icm(energy, start).history]
    assert falling[0] == energy(start) and falling[-1] == last
    assert all(after < before for before, after in pairwise(falling))


@pytest.mark.parametrize("neighbours", [4, 8])
def test_icm_makes_the_changes_that_visiting_every_site_would(neighbours):
    unary = np.random.default_rng(0).integers(0, 6, (12, 13, 4))
    energy = gc.Energy.grid(unary, gc.truncated_absolute(4, 2), neighbours=neighbours)
    f, result = unary.argmin(axis=-1).ravel(), gc.icm(energy)
    for step in result.history[1:]:
        for p in np.concatenate([np.flatnonzero(g) for g in independent_groups(energy)]):
            costs = {k: energy(moved(f, p, k).reshape(12, 13)) for k in (f[p], *range(4))}
            f[p] = min(costs, key=costs.get)
        assert energy(f.reshape(12, 13)) == step.energy
    assert len(result.history) > 3 and np.array_equal(result.labels.ravel(), f)


def test_icm_keeps_a_tied_label():
    indifferent = gc.Energy.grid(np.zeros((1, 3, 3)), np.zeros((3, 3)))
    assert gc.icm(indifferent, [[2, 0, 1]]).labels.tolist() == [[2, 0, 1]]


@given(problems())
def test_cold_annealing_never_climbs_and_leaves_its_start_alone(problem):
    energy, start = problem
    kept = start.copy()
    result = gc.anneal(energy, [0] * 4, start)
    assert all(after.energy <= before.energy for before, after in pairwise(result.history))
    assert result.energy == energy(result.labels)
    assert np.array_equal(start, kept)


def test_annealing_visits_labellings_in_proportion_to_exp_of_minus_energy():
    unary, table, copies = (
        np.array([[0, 1, 2], [1.5, 0, 0.5]]),
        [[0, 2, 1], [1, 0, 3], [2, 1, 0]],
        5000,
    )
    odds = np.exp(-all_energies(gc.Energy(unary, [(0, 1)], table)) / 1.5)
    many = gc.Energy(np.tile(unary, (copies, 1)), np.arange(2 * copies).reshape(-1, 2), table)
    first, second = gc.anneal(many, [1.5] * 60).labels.reshape(-1, 2).T
    shares = np.bincount(3 * first + second) / copies
    assert shares == pytest.approx(odds / odds.sum(), abs=0.02)


def test_the_seed_fixes_an_annealing_run():
    energy = fax_energy(np.eye(6, 8), 1)
    a, again, b = (gc.anneal(energy, [5, 5], seed=seed).labels for seed in (1, 1, 2))
    assert np.array_equal(a, again) and not np.array_equal(a, b)


@pytest.mark.parametrize("temperature", [-1, np.nan])
def test_an_impossible_temperature_is_refused(temperature):
    with pytest.raises(ValueError, match="temperature 2 is"):
        gc.anneal(fax_energy(np.eye(2), 1), [1, temperature])


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2)), st.sampled_from([bool, np.uint8, int]))
def test_boundary_length_is_the_prior_term_at_weight_one(picture, dtype):
    assert boundary_length(picture.astype(dtype)) == fax_energy(picture, 1).prior_term(picture)
