import numpy as np
import pytest

import graphcuts as gc
from tests.library.oracles import GRAPHS, minimum, random_energy, value

UNARY, POTTS = np.zeros((2, 3, 2)), gc.potts(2)


def any_table(rng, n_labels):
    return rng.integers(-5, 9, (n_labels, n_labels))


def with_entry(array, at, entry, dtype=float):
    changed = np.array(array, dtype=dtype)
    changed[at] = entry
    return changed


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("per_edge", [False, True])
def test_energy_and_brute_force_follow_the_definition(graph, per_edge):
    rng = np.random.default_rng(0)
    for _ in range(6):
        energy = random_energy(rng, graph, any_table, 3, per_edge)
        labels = rng.integers(3, size=energy.shape)
        assert energy(labels) == value(energy, labels)
        assert gc.brute_force(energy).energy == minimum(energy)


def test_each_of_many_edges_has_its_own_table_and_weight():
    rng, edges = np.random.default_rng(1), gc.grid_edges((100, 110))
    tables, weights = rng.integers(9, size=(len(edges), 2, 2)), rng.integers(9, size=len(edges))
    f = rng.integers(2, size=100 * 110)
    wanted = weights @ tables[np.arange(len(edges)), *f[edges.T]]
    assert gc.Energy(np.zeros((len(f), 2)), edges, tables, weights)(f) == wanted


def test_grid_weights_belong_to_the_right_edges():
    right, down = [[1, 2], [4, 8]], [[16, 32, 64]]
    labels = [[0, 1, 1], [0, 0, 1]]
    assert gc.Energy.grid(UNARY, POTTS, right, down)(labels) == 1 + 8 + 32
    assert gc.Energy.grid(UNARY, POTTS, right, down, neighbours=8)(labels) == 1 + 8 + 32 + 2
    assert gc.Energy.grid(UNARY, POTTS, down=0.5)(labels) == 2.5


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, np.uint64, float])
def test_labels_of_any_type(dtype):
    energy = gc.Energy.grid(np.zeros((1, 2, 200)), gc.truncated_absolute(200))
    labels = np.array([[100, 0]]).astype(dtype)
    assert energy(labels) == labels[0, 0]


def test_an_energy_keeps_its_own_copy_of_the_costs():
    unary, edges, table, weights = np.zeros((2, 2)), np.array([(0, 1)]), gc.potts(2), np.ones(1)
    energy = gc.Energy(unary, edges, table, weights)
    for array in (unary, edges, table, weights):
        array[:] = 0 if array is edges else 7
    assert energy([0, 1]) == 1


def test_the_layout_of_an_array_in_memory_does_not_matter():
    unary = np.random.default_rng(0).random((2, 4, 3)).T
    energy = gc.Energy.grid(unary, gc.potts(2, 0.1))
    assert gc.exact(energy).energy == pytest.approx(gc.brute_force(energy).energy)
    assert energy(np.ones((3, 4))) == pytest.approx(unary[..., 1].sum())
    assert energy.unary.flags.c_contiguous  # or else each look-up would copy all of it


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"unary": with_entry(UNARY, (1, 2, 0), np.nan)}, r"unary\[1, 2, 0\] is nan"),
        ({"unary": with_entry(UNARY, (0, 1, 1), np.inf)}, r"unary\[0, 1, 1\] is inf"),
        ({"unary": with_entry(UNARY, (0, 1, 1), -1e308)}, r"unary\[0, 1, 1\].*overflow"),
        ({"unary": with_entry(UNARY, (0, 1, 1), 2**53 + 1, np.int64)}, r"unary\[0, 1, 1\].*exact"),
        ({"unary": with_entry(UNARY, (0, 1, 1), 10**400, object)}, r"unary\[0, 1, 1\]"),
        ({"unary": with_entry(UNARY, (0, 1, 1), None, object)}, r"unary\[0, 1, 1\] is None"),
        ({"unary": with_entry(UNARY, (0, 1, 1), "a", object)}, r"unary\[0, 1, 1\] is a"),
        ({"unary": UNARY + 1j}, "unary must hold real numbers"),
        ({"unary": UNARY[0, 0]}, r"\(rows, columns, labels\)"),
        ({"unary": UNARY[:0]}, r"\(rows, columns, labels\)"),
        ({"pairwise": with_entry(POTTS, (1, 0), np.inf)}, r"pairwise\[1, 0\] is inf"),
        ({"pairwise": with_entry(POTTS, (1, 0), 1e308)}, r"pairwise\[1, 0\].*overflow"),
        ({"pairwise": gc.potts(3)}, r"pairwise needs the shape \(2, 2\)"),
        ({"right": [[1, 1], [-1, 1]]}, r"right\[1, 0\] is -1"),
        ({"down": [[1, 1, np.nan]]}, r"down\[0, 2\] is nan"),
        ({"down": [[1, 1, 1e308]]}, r"weights\[6\] is 1e\+308.*overflow"),
        ({"down": np.ones((2, 3))}, r"down needs the shape \(1, 3\)"),
        ({"neighbours": 6}, "4 or 8"),
    ],
)
def test_a_bad_grid_is_refused_with_the_place(changes, words):
    with pytest.raises(ValueError, match=words):
        gc.Energy.grid(**{"unary": UNARY, "pairwise": POTTS, **changes})


@pytest.mark.parametrize(
    ("edges", "words"),
    [
        ([(0, 1), (2, 6)], r"edges\[1, 1\] is 6"),
        ([(-1, 1)], r"edges\[0, 0\] is -1"),
        ([(0, 1), (2, 2)], r"edges\[1\].*different sites"),
        ([(0.5, 1)], "pairs of site numbers"),
        ([((0, 0), (0, 1))], "pairs of site numbers"),
    ],
)
def test_bad_edges_are_refused(edges, words):
    with pytest.raises(ValueError, match=words):
        gc.Energy(UNARY, edges, POTTS)


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (np.zeros((3, 2)), r"not \(3, 2\)"),
        (np.full((2, 3), "0"), "whole number"),
        *[
            (with_entry(np.zeros((2, 3)), (1, 2), label), r"labels\[1, 2\]")
            for label in (2, -1, 0.5, np.nan, np.inf)
        ],
    ],
)
def test_bad_labels_are_refused(labels, words):
    with pytest.raises(ValueError, match=words):
        gc.Energy.grid(UNARY, POTTS)(labels)


def test_brute_force_refuses_what_it_could_not_finish():
    with pytest.raises(ValueError, match="too many"):
        gc.brute_force(gc.Energy.grid(np.zeros((5, 5, 2)), POTTS))
