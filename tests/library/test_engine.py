"""The compiled engine against the textbook moves. test_moves.py tests it against brute force."""

import signal
import subprocess
import sys
import threading
from itertools import combinations, product

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.checking.notebook import assess
from graphcuts import _engine
from graphcuts._engine.loop import Labelling
from tests.library.oracles import metric_table, semimetric_table

GRAPHS = ["signal", "4 neighbours", "8 neighbours", "26 neighbours", "hubs", "shuffled"]
COSTS = ["many ties", "whole", "floats", "a table for each edge"]

each_method = pytest.mark.parametrize("method", ["expansion", "swap"])


def random_graph(rng, kind):
    if kind == "signal":
        return (150,), np.c_[0:149, 1:150]
    if kind == "26 neighbours":
        places = enumerate(product(range(4), range(5), range(6)))
        pairs = combinations(places, 2)
        return (4, 5, 6), [(p, q) for (p, a), (q, b) in pairs if abs(np.subtract(a, b)).max() == 1]
    edges = gc.grid_edges((12, 14), 8 if kind == "8 neighbours" else 4)
    if kind == "hubs":  # some of these edges are there twice
        edges = np.r_[edges[::2], [(p, hub) for hub in (0, 1, 2) for p in range(3, 168, hub + 1)]]
    if kind == "shuffled":
        edges = rng.permutation(168)[rng.permutation(edges)]
    return (12, 14), edges


def random_problem(rng, method, graph, costs):
    """An energy whose data and prior are of like strength, a start, and the moves of a sweep."""
    shape, edges = random_graph(rng, graph)
    n_labels, degree = int(rng.integers(2, 7)), 2 * len(edges) // np.prod(shape)
    table = metric_table if method == "expansion" else semimetric_table
    tables = np.array([table(rng, n_labels) + gc.potts(n_labels) for _ in range(5)])
    V = tables[rng.integers(5, size=len(edges))] if costs == "a table for each edge" else tables[0]
    unary = rng.integers(-3, 4 * degree, (*shape, n_labels))
    weights = rng.integers(0, 3, len(edges))
    if costs == "many ties":
        unary, V = unary // 4, gc.potts(n_labels)
    if costs == "floats":
        unary, weights = unary + rng.random(unary.shape), weights * rng.uniform(0.5, 1, len(edges))
    start = rng.integers(rng.choice([1, n_labels]), size=shape)
    return gc.Energy(unary, edges, V, weights), start, shuffled_moves(rng, method, n_labels)


def shuffled_moves(rng, method, n_labels):
    labels = rng.permutation(n_labels).tolist()
    return labels if method == "expansion" else list(combinations(labels, 2))


def textbook_move(energy, f, move):
    if isinstance(move, tuple):
        return gc.swap_move(energy, f, *move)
    return gc.expansion_move(energy, f, move)


@each_method
@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("costs", COSTS)
def test_each_move_is_as_good_as_the_textbook_move(method, graph, costs):
    rng = np.random.default_rng([GRAPHS.index(graph), COSTS.index(costs)])
    for _ in range(3):
        energy, f, moves = random_problem(rng, method, graph, costs)
        current = Labelling(energy, f.ravel())
        for move in 5 * moves:
            best = energy(textbook_move(energy, f, move))
            lowered, g = current.make(move), current.labels()
            assert energy(g) == pytest.approx(best, rel=1e-12)
            assert current.total == pytest.approx(best, rel=1e-12)
            assert lowered == (energy(g) < energy(f)) == (g != f).any()
            assert np.isin(g[g != f], move).all()
            assert method == "expansion" or np.isin(f[g != f], move).all()
            f = g


@each_method
@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("costs", COSTS)
def test_no_textbook_move_improves_the_result(method, graph, costs):
    rng = np.random.default_rng([GRAPHS.index(graph), COSTS.index(costs), 1])
    for _ in range(3):
        energy, start, moves = random_problem(rng, method, graph, costs)
        labels = _engine.descend(energy, start.ravel(), moves).labels
        assert np.array_equal(gc.moves.descend(energy, labels, moves).labels, labels)


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize(
    ("method", "costs"), [*product(["expansion"], COSTS), ("swap", "floats")]
)  # swap may break a tie in another way, and random floats have no ties
def test_the_whole_run_is_that_of_the_textbook_loop(method, graph, costs):
    rng = np.random.default_rng([GRAPHS.index(graph), COSTS.index(costs), 2])
    energy, start, moves = random_problem(rng, method, graph, costs)
    ours = _engine.descend(energy, start.ravel(), moves)
    textbook = gc.moves.descend(energy, start, moves)
    assert np.array_equal(ours.labels, textbook.labels)
    assert [step[:2] for step in ours.history] == [step[:2] for step in textbook.history]
    energies = [step.energy for step in textbook.history]
    assert [step.energy for step in ours.history] == pytest.approx(energies, rel=1e-12)


@each_method
def test_ties_that_rounding_hides_do_not_keep_the_loop_running(method):
    """Tenths have many ties, but a float cannot hold a tenth. Whole numbers are the judge."""
    rng = np.random.default_rng(0)
    unary, V = rng.integers(0, 5, (40, 40, 5)), gc.truncated_absolute(5, 3)
    moves = shuffled_moves(rng, method, 5)
    result = _engine.descend(gc.Energy.grid(unary / 10, V / 10), np.zeros(1600, int), moves)
    assert result.history[-1].sweep < 10
    again = gc.moves.descend(gc.Energy.grid(unary, V), result.labels, moves)
    assert again.energy == again.history[0].energy


@each_method
@pytest.mark.parametrize("seed", range(10))
def test_huge_costs_at_the_start_leave_no_error_behind(method, seed):
    """The start breaks hard constraints, so the first flows are huge beside the other costs."""
    rng = np.random.default_rng(seed)
    edges = gc.grid_edges((8, 8))
    unary = rng.random((64, 4))
    unary[:, 1:] += 1e30 * (rng.random((64, 3)) < 0.1)
    weights = np.where(rng.random(len(edges)) < 0.2, 1e30, 0.2)
    energy, moves = gc.Energy(unary, edges, gc.potts(4), weights), shuffled_moves(rng, method, 4)
    result = _engine.descend(energy, rng.integers(4, size=64), moves)
    again = gc.moves.descend(energy, result.labels, moves)
    assert again.energy == pytest.approx(result.energy, rel=1e-9)
    assert min(step.energy for step in result.history) == pytest.approx(result.energy, rel=1e-9)


def test_swap_with_more_labels_than_a_byte_holds():
    wanted = np.array([[259, 258, 256, 0]])
    unary = 5 * np.abs(wanted[..., None] - np.arange(260))
    result = gc.swap(gc.Energy.grid(unary, gc.truncated_quadratic(260, 2)))
    assert np.array_equal(result.labels, wanted)


@pytest.mark.parametrize("seconds", [0.01, 0.02, 0.05])
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_a_run_and_the_next_run_is_right(seconds):
    energy = gc.Energy.grid(np.random.default_rng(0).random((100, 100, 8)), gc.potts(8, 0.3))
    zeros, moves = np.zeros(energy.n_sites, int), list(range(8))
    expected = _engine.descend(energy, zeros, moves).energy
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(seconds, signal.raise_signal, [signal.SIGINT]).start()
        _engine.descend(energy, zeros, moves * 100_000)
    assert _engine.descend(energy, zeros, moves).energy == expected


def test_numba_is_imported_by_the_first_large_problem_and_no_sooner():
    program = """
import sys, numpy as np, graphcuts as gc
for size in (30, 300):
    gc.swap(gc.Energy.grid(np.zeros((size, size, 4)), gc.potts(4)))
    print("numba" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8")
    assert printed.split() == ["False", "True"]


@pytest.mark.parametrize("penalty", [gc.truncated_absolute, gc.truncated_quadratic])
def test_the_largest_energy_that_a_check_minimises_is_a_small_problem(penalty, monkeypatch):
    def stereo_energy(left, right, n_disparities):
        costs = gc.stereo_costs(left, right, n_disparities, 0.3)
        return gc.Energy.grid(costs, 0.01 * penalty(n_disparities, 3), neighbours=8)

    monkeypatch.delattr(_engine, "descend")
    verdict = assess("stereo_energy", stereo_energy)
    assert verdict.passed, verdict.text()
