from itertools import permutations

import numpy as np
import pytest
from scipy.special import huber

import graphcuts as gc
from graphcuts import layers
from graphcuts.smoothing import chain_minimum
from tests.library import oracles


def random_energy(rng, scale=1):
    """Any graph, with costs of both signs, many ties, and some weights of 0."""
    n, n_labels = rng.integers(1, 6, 2)
    edges = [pair for pair in permutations(range(n), 2) if rng.random() < 0.4]
    slopes = rng.integers(0, 4, (len(edges), 1, 1) if rng.random() < 0.5 else ())
    unary, V = rng.integers(-6, 7, (n, n_labels)), slopes * gc.truncated_absolute(n_labels)
    return gc.Energy(scale * unary, edges, scale * V, rng.integers(0, 4, len(edges)) / 2)


@pytest.mark.parametrize("scale", [1, 0.1, 1e-12, 1e12])
def test_it_finds_the_brute_force_minimum(scale):
    rng = np.random.default_rng(0)
    for _ in range(200):
        energy = random_energy(rng, scale)
        result = gc.layered(energy)
        assert result.energy == energy(result.labels)
        assert result.energy == pytest.approx(gc.brute_force(energy).energy, abs=1e-9 * scale)


@pytest.mark.parametrize("neighbours", [4, 8])
def test_with_two_labels_it_is_the_plain_cut_even_in_ties(neighbours):
    unary = np.random.default_rng(0).integers(0, 4, (9, 14, 2))
    energy = gc.Energy.grid(unary, gc.potts(2, 0.5), neighbours=neighbours)
    assert np.array_equal(gc.layered(energy).labels, gc.exact(energy).labels)


def test_a_chain_is_cut_once_even_when_twice_would_be_free():
    assert gc.layered(gc.Energy([[0, 5, 0]], [], gc.truncated_absolute(3))).energy == 0


def test_a_huge_cost_does_not_swamp_small_ones():
    unary = [[1e15, 0.25, 0.5], [1e15, 0.75, 0]]
    energy = gc.Energy(unary, [(0, 1)], gc.truncated_absolute(3))
    assert gc.layered(energy).labels.tolist() == [2, 2]


def convex_table(rng, n_labels):
    """A random convex function of a - b. It need not be symmetric, positive, or 0 at 0."""
    g = np.sort(rng.integers(-4, 5, 2 * n_labels - 1)).cumsum()
    return g[np.subtract(*np.indices((n_labels, n_labels))) + n_labels - 1]


def submodular_table(rng, n_labels):
    """Any table whose 2x2 blocks are all regular."""
    margins = rng.integers(0, 3, (n_labels, n_labels))
    return (
        rng.integers(9, size=(n_labels, 1))
        + rng.integers(9, size=n_labels)
        - margins.cumsum(0).cumsum(1)
    )


@pytest.mark.parametrize("table", [convex_table, submodular_table])
@pytest.mark.parametrize("per_edge", [False, True])
@pytest.mark.parametrize("scale", [1, 0.3, 1e-12])
def test_any_convex_penalty_gives_the_brute_force_minimum(table, per_edge, scale):
    rng = np.random.default_rng(1)
    for graph in oracles.GRAPHS * 20:
        energy = oracles.random_energy(rng, graph, table, rng.integers(1, 5), per_edge, scale)
        least = gc.brute_force(energy).energy
        assert gc.layered(energy).energy == pytest.approx(least, abs=1e-9 * scale)


@pytest.mark.parametrize(
    "penalty",
    [np.square, lambda d: huber(2.5, d), lambda d: abs(d) ** 1.5, lambda d: np.exp(d / 4)],
)
def test_a_long_signal_agrees_with_dynamic_programming(penalty):
    unary = 30 * np.random.default_rng(0).random((80, 20))
    V = 0.7 * penalty(np.subtract(*np.indices((20, 20))))
    assert np.array_equal(gc.layered(gc.Energy.grid(unary, V)).labels, chain_minimum(unary, V))


def test_rounding_adds_no_arcs_between_layers(monkeypatch):
    sizes = []
    monkeypatch.setattr(layers, "require_memory", lambda nodes, edges, _: sizes.append(edges))
    gc.layered(gc.Energy(np.zeros((2, 30)), [(0, 1)], 0.3 * gc.truncated_absolute(30)))
    assert sizes == [2 * 28 + 29]


@pytest.mark.parametrize(
    "V, words",
    [
        (gc.potts(3), r"but V\(0, 1\) \+ V\(1, 2\) = 2 is more than V\(0, 2\) \+ V\(1, 1\) = 1"),
        (gc.truncated_quadratic(5, 4), r"V\(0, 2\) \+ V\(1, 3\) = 8"),
        (-gc.truncated_absolute(3), r"V\(0, 0\) \+ V\(1, 1\)"),
        (np.array([gc.truncated_absolute(3), gc.potts(3)]), "on edge 1, from site"),
    ],
)
def test_a_penalty_that_is_not_convex_is_refused_with_its_labels(V, words):
    with pytest.raises(ValueError, match=f"needs a convex penalty.*{words}"):
        gc.layered(gc.Energy(np.zeros((3, V.shape[-1])), [(0, 1), (1, 2)], V))


def test_an_edge_of_weight_0_may_have_any_table():
    tables = [gc.truncated_quadratic(3), -gc.potts(3)]
    energy = gc.Energy([[0, 9, 9], [9, 9, 0], [4, 0, 4]], [(0, 1), (1, 2)], tables, [1, 0])
    assert gc.layered(energy).labels.tolist() == [0, 2, 1]
