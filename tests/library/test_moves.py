from itertools import combinations, pairwise

import numpy as np
import pytest

import graphcuts as gc
from benchmarks import problems
from tests.library.oracles import (
    GRAPHS,
    expansions,
    lowest,
    metric_table,
    random_energy,
    semimetric_table,
    swaps,
    value,
)

SMALL = gc.Energy.grid(np.arange(18).reshape(2, 3, 3) % 5, gc.potts(3))
ZEROS = np.zeros((2, 3), int)

each_method = pytest.mark.parametrize("method", [gc.expansion, gc.swap])
each_loop = pytest.mark.usefixtures("loop")


@pytest.fixture(params=["textbook", "engine"])
def loop(request, monkeypatch):
    """Send every problem to one of the two loops, whatever its size."""
    monkeypatch.setattr(gc.moves, "SMALL_SWEEP", np.inf if request.param == "textbook" else -1)


@pytest.fixture(params=[(graph, per_edge) for graph in GRAPHS for per_edge in (0, 1)], ids=str)
def cases(request):
    """Tiny energies, of ordinary, tiny and huge costs, each with a labelling."""

    def cases(table):
        rng, (graph, per_edge) = np.random.default_rng(0), request.param
        for scale in [1, 1, 2.0**-1000, 2.0**990] * 4:
            n_labels = int(rng.integers(1, 6))
            energy = random_energy(rng, graph, table, n_labels, per_edge, scale)
            yield energy, rng.integers(n_labels, size=energy.shape)

    return cases


def within(labels, choices):
    return all(label in allowed for label, allowed in zip(labels.ravel().tolist(), choices))


def best_neighbour(method, energy, f):
    """The least energy within one move of f."""
    labels = range(energy.n_labels)
    if method is gc.expansion:
        return min(lowest(energy, expansions(f, alpha)) for alpha in labels)
    return min(lowest(energy, swaps(f, *pair)) for pair in combinations(labels, 2))


def test_an_expansion_move_is_the_best_one(cases):
    for energy, f in cases(metric_table):
        for alpha in range(energy.n_labels):
            moved = gc.expansion_move(energy, f, alpha)
            assert within(moved, expansions(f, alpha))
            assert value(energy, moved) == lowest(energy, expansions(f, alpha))


def test_a_swap_move_is_the_best_one(cases):
    for energy, f in cases(semimetric_table):
        for pair in combinations(range(energy.n_labels), 2):
            moved = gc.swap_move(energy, f, *pair)
            assert within(moved, swaps(f, *pair))
            assert value(energy, moved) == lowest(energy, swaps(f, *pair))


@each_loop
def test_no_expansion_improves_the_result(cases):
    for energy, start in cases(metric_table):
        result = gc.expansion(energy, start)
        assert result.energy == value(energy, result.labels)
        for alpha in range(energy.n_labels):
            assert result.energy == lowest(energy, expansions(result.labels, alpha))


@each_loop
def test_no_swap_improves_the_result(cases):
    for energy, start in cases(semimetric_table):
        result = gc.swap(energy, start)
        assert result.energy == value(energy, result.labels)
        for pair in combinations(range(energy.n_labels), 2):
            assert result.energy == lowest(energy, swaps(result.labels, *pair))


@each_loop
def test_expansion_ends_within_2c_of_the_minimum():
    rng = np.random.default_rng(1)
    for _ in range(60):
        table = metric_table(rng, 4) + gc.potts(4)
        energy = gc.Energy.grid(rng.integers(0, 12, (2, 3, 4)), table, rng.random((2, 2)))
        result = gc.expansion(energy, rng.integers(4, size=(2, 3)))
        assert result.energy <= 2 * gc.factor_c(table) * gc.brute_force(energy).energy


@each_loop
def test_the_bound_is_attained_and_swap_has_none():
    c, K = 3, 100
    tight = gc.Energy([[c, 0, 9 * c], [c, 9 * c, 0]], [(0, 1)], [[0, c, c], [c, 0, 1], [c, 1, 0]])
    assert gc.expansion(tight, [0, 0]).energy == 2 * c * gc.brute_force(tight).energy
    trap = gc.Energy([[0, 2 * K, 1], [2 * K, 0, 1]], [(0, 1)], gc.potts(3, K))
    assert (gc.swap(trap, [0, 1]).energy, gc.expansion(trap, [0, 1]).energy) == (K, 2)


@each_loop
@each_method
def test_the_history_has_every_move_and_ends_after_the_first_idle_sweep(method):
    rng = np.random.default_rng(0)
    energy = gc.Energy.grid(rng.random((12, 14, 6)), 0.2 * gc.truncated_absolute(6, 3))
    start = rng.integers(6, size=energy.shape)
    result = method(energy, start)
    history = result.history
    assert history[0] == (0, None, energy(start))
    assert history[-1].energy == result.energy == energy(result.labels)
    assert all(after.energy <= before.energy for before, after in pairwise(history))
    sweeps = [[s for s in history if s.sweep == n] for n in range(history[-1].sweep + 1)]
    assert len({tuple(s.move for s in sweep) for sweep in sweeps[1:]}) == 1
    fell = [after[-1].energy < before[-1].energy for before, after in pairwise(sweeps)]
    assert len(fell) > 2 and fell == [True] * (len(fell) - 1) + [False]


@pytest.mark.parametrize("n_labels", [127, 128, 256, 300])
@each_loop
def test_many_labels(n_labels):
    wanted = np.array([[n_labels - 1, 100, 0]])
    unary = 5 * np.abs(wanted[..., None] - np.arange(n_labels))
    result = gc.expansion(gc.Energy.grid(unary, gc.truncated_absolute(n_labels)))
    assert result.labels.dtype == int and np.array_equal(result.labels, wanted)
    assert result.energy == n_labels - 1


@each_method
@each_loop
def test_huge_costs_do_not_swamp_small_ones(method):
    rng = np.random.default_rng(4)
    for _ in range(30):
        unary = rng.random((2, 3, 3)) * 10.0 ** rng.choice([0, 0, 30], (2, 3, 3))
        unary[..., 0] = rng.random((2, 3))
        right = 10.0 ** rng.choice([-30, 0, 30], (2, 2))
        energy = gc.Energy.grid(unary, gc.truncated_absolute(3) / 4, right)
        result = method(energy, rng.integers(3, size=(2, 3)))
        assert result.energy == energy(result.labels)
        assert float(best_neighbour(method, energy, result.labels)) == pytest.approx(result.energy)


@each_loop
def test_a_huge_edge_that_is_paid_either_way_does_not_hide_a_small_gain():
    energy = gc.Energy([[1, 1e40, 0], [1e40, 0, 1e40]], [(0, 1)], gc.potts(3), [1e15])
    assert gc.expansion(energy, start=[0, 1]).labels.tolist() == [2, 1]


@each_method
@each_loop
def test_a_huge_constant_does_not_hide_a_small_gain(method):
    energy = gc.Energy([[1e30, 1e30], [1, 0]], [], gc.potts(2))
    assert method(energy).labels.tolist() == [0, 1]


@each_loop
@each_method
def test_a_gain_that_is_only_rounding_changes_nothing(method):
    unary = [[0.1, 0], [0.2, 0], [0, 0.3]]  # in floats, 0.1 + 0.2 is a little more than 0.3
    assert not method(gc.Energy(unary, [(0, 1), (1, 2)], gc.potts(2))).labels.any()


def test_default_orders():
    def first_moves(method, table):
        return [step.move for step in method(gc.Energy(np.zeros((1, 4)), [], table)).history[1:5]]

    assert first_moves(gc.expansion, gc.potts(4)) == [0, 2, 1, 3]
    assert first_moves(gc.swap, gc.potts(4)) == [(0, 2), (0, 1), (0, 3), (1, 2)]
    assert first_moves(gc.swap, gc.truncated_quadratic(4)) == [(0, 3), (0, 2), (1, 3), (0, 1)]


def test_a_tied_site_keeps_its_label_in_an_expansion():
    energy = gc.Energy.grid(np.zeros((2, 3, 3)), gc.potts(3))
    assert (gc.expansion_move(energy, ZEROS + 1, 2) == 1).all()


@each_method
@each_loop
def test_the_start_is_neither_changed_nor_returned(method):
    start = ZEROS.copy()
    best = method(SMALL, start).labels
    assert best.any() and not start.any()
    assert not np.shares_memory(method(SMALL, best).labels, best)


@each_method
@pytest.mark.parametrize("dtype", [float, np.float32])
@each_loop
def test_a_metric_up_to_rounding_is_accepted(method, dtype):
    table = dtype(0.3) * gc.truncated_absolute(12, 8).astype(dtype)
    energy = gc.Energy.grid(5 * np.random.default_rng(2).random((2, 3, 12)), table)
    f = method(energy, energy.unary.argmax(axis=-1)).labels
    assert value(energy, f) == best_neighbour(method, energy, f)


@each_method
@each_loop
def test_edges_of_weight_0_count_for_nothing(method):
    unary = np.random.default_rng(3).random((2, 3, 4))
    for table in (gc.potts(4, 0), gc.potts(4, 9), np.eye(4)):
        result = method(gc.Energy.grid(unary, table, right=0, down=0))
        assert np.array_equal(result.labels, unary.argmin(axis=-1))


def test_expansion_names_the_labels_that_break_the_triangle_inequality():
    energy = gc.Energy.grid(np.zeros((1, 3, 3)), gc.truncated_quadratic(3))
    words = r"V\(0, 2\) = 4 is more than V\(0, 1\) \+ V\(1, 2\) = 2"
    with pytest.raises(ValueError, match=words):
        gc.expansion(energy)


@each_method
def test_a_faulty_table_of_one_edge_is_named_with_its_labels(method):
    tables = np.array([gc.potts(3), gc.potts(3)])
    tables[1, 2, 1] = 1.5
    with pytest.raises(ValueError, match=r"edge 1, from site \[0, 1\] to site \[0, 2\].*V\(2, 1\)"):
        method(gc.Energy.grid(np.zeros((1, 3, 3)), tables))


def test_a_single_move_is_refused_just_when_one_cut_cannot_find_it():
    energy = gc.Energy(np.zeros((2, 3)), [(0, 1)], gc.truncated_quadratic(3))
    assert energy(gc.expansion_move(energy, [0, 1], 2)) == 0
    with pytest.raises(ValueError, match=r"edge 0.*V\(0, 2\) \+ V\(1, 1\) = 4"):
        gc.expansion_move(energy, [0, 2], 1)
    with pytest.raises(ValueError, match=r"edge 0.*V\(0, 0\) \+ V\(2, 2\) = 2"):
        gc.swap_move(gc.Energy(np.zeros((2, 3)), [(0, 1)], np.eye(3)), [0, 2], 0, 2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gc.expansion_move(SMALL, ZEROS, 3), "alpha is 3.*0 to 2"),
        (lambda: gc.expansion_move(SMALL, ZEROS, -1), "alpha is -1"),
        (lambda: gc.expansion_move(SMALL, ZEROS, 0.5), "alpha is 0.5"),
        (lambda: gc.expansion_move(SMALL, ZEROS, [0, 1]), "alpha is"),
        (lambda: gc.swap_move(SMALL, ZEROS, 0, 3), "beta is 3"),
        (lambda: gc.expansion(SMALL, order=[0, 1, 2, 3]), "order is 3"),
        (lambda: gc.expansion(SMALL, order=[0, 2]), "order leaves out 1"),
        (lambda: gc.expansion(SMALL, order=[]), "order leaves out 0"),
        (lambda: gc.expansion(SMALL, order="random"), "order is 'r'"),
        (lambda: gc.expansion(SMALL, order=3), "order is 3.*list"),
        (lambda: gc.swap(SMALL, order=[0, 1, 2]), "pairs"),
        (lambda: gc.swap(SMALL, order=[(0, 1), (2, 1)]), r"order leaves out \(0, 2\)"),
        (lambda: gc.swap(SMALL, order=[(0, 1), (1, 7)]), "order is 7"),
        (lambda: gc.expansion(SMALL, start=ZEROS.T), r"start.*\(3, 2\)"),
        (lambda: gc.swap(SMALL, start=ZEROS + 3), r"start\[0, 0\] is 3"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@each_loop
def test_an_order_may_be_any_iterable():
    history = gc.expansion(SMALL, order=reversed(np.arange(3, dtype=np.uint8))).history
    assert [step.move for step in history[:7]] == [None, 2, 1, 0, 2, 1, 0]
    history = gc.swap(SMALL, order=np.array([(2, 1), (0, 1), (0, 2)])).history
    assert [step.move for step in history[1:4]] == [(2, 1), (0, 1), (0, 2)]


@pytest.fixture(scope="module")
def tsukuba(reference):
    energy = gc.Energy.grid(*problems.tsukuba(reference))
    assert (energy.unary.sum(), energy.weights.sum()) == (78196440, 392570)
    return energy


def test_tsukuba_follows_the_published_trace(tsukuba):
    history = gc.expansion(tsukuba, np.zeros(tsukuba.shape), order=range(16)).history
    after = {step.sweep: step.energy for step in history}
    assert [after[sweep] for sweep in range(4)] == [5046306, 397525, 371641, 370825]


@pytest.mark.parametrize(("method", "gap"), [(gc.expansion, 0.007), (gc.swap, 0.015)])
def test_tsukuba_ends_near_the_lower_bound(tsukuba, method, gap):
    assert 1 <= method(tsukuba).energy / problems.TSUKUBA_LOWER_BOUND <= 1 + gap
