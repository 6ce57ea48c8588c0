"""Signals, pictures and volumes, against SciPy's neighbourhoods and against counting by hand."""

import numpy as np
import pytest
from scipy import ndimage

import graphcuts as gc

GRIDS = [  # a shape, its neighbours, and the most axes that one step moves on
    ((1,), 2, 1), ((5,), 2, 1),
    ((1, 1), 8, 2), ((1, 4), 8, 2), ((4, 1), 4, 1), ((3, 4), 4, 1), ((3, 4), 8, 2),
    ((2, 3, 4), 6, 1), ((4, 3, 3), 18, 2), ((3, 4, 2), 26, 3), ((3, 1, 3), 26, 3),
    ((2, 3, 2, 2), 8, 1),
]  # fmt: skip
each_grid = pytest.mark.parametrize(("shape", "neighbours", "connectivity"), GRIDS)


def true_pairs(shape, connectivity):
    structure, pairs = ndimage.generate_binary_structure(len(shape), connectivity), []
    for p in np.ndindex(shape):
        dot = np.zeros(shape, dtype=bool)
        dot[p] = True
        near = np.argwhere(ndimage.binary_dilation(dot, structure)).tolist()
        pairs += [(p, q) for q in map(tuple, near) if p < q]
    return pairs


@each_grid
def test_each_pair_of_neighbours_is_listed_once(shape, neighbours, connectivity):
    pairs = gc.grid_pairs(shape, neighbours)
    assert sorted(pairs) == true_pairs(shape, connectivity)
    numbers = [[np.ravel_multi_index(site, shape) for site in pair] for pair in pairs]
    assert gc.grid_edges(shape, neighbours).tolist() == numbers
    if connectivity == 1:
        assert gc.grid_pairs(shape) == pairs


def test_a_volume_keeps_all_three_axes():
    assert len(gc.grid_edges((48, 48, 48))) == 3 * 48 * 48 * 47
    assert gc.boundary_length(np.pad(np.ones((2, 3, 4)), 1)) == 2 * (2 * 3 + 3 * 4 + 2 * 4)


@each_grid
def test_each_edge_has_its_own_weight(shape, neighbours, connectivity):
    rng, directions = np.random.default_rng(0), gc.grid_directions(len(shape), neighbours)
    weights = {step: rng.integers(100, size=shape - np.abs(step)) for step in directions}
    labels = rng.integers(3, size=shape)
    cut = [(p, q) for p, q in true_pairs(shape, connectivity) if labels[p] != labels[q]]
    total = sum(weights[tuple(np.subtract(q, p))][tuple(np.minimum(p, q))] for p, q in cut)
    assert gc.boundary_length(labels, neighbours) == len(cut)
    for given in (weights, list(weights.values())):
        grid = {"neighbours": neighbours, "weights": given}
        assert gc.boundary_length(labels, **grid) == total
        assert gc.Energy.grid(np.zeros((*shape, 3)), gc.potts(3), **grid)(labels) == total


def test_a_direction_that_is_left_out_has_weight_1():
    dot = np.pad([[[1]]], 1)
    assert gc.boundary_length(dot, weights={(1, 0, 0): 0.25}) == 4 + 2 * 0.25


@pytest.mark.parametrize(
    ("shape", "options", "words"),
    [
        ((2, 3, 4), {"neighbours": 8}, "6 or 18 or 26 on a 3-D grid, not 8"),
        ((5,), {"neighbours": 4}, "must be 2 on a 1-D grid"),
        ((2, 3, 4), {"right": 2}, "right and down are for a 2-D grid"),
        ((2, 3), {"right": 2, "weights": [1, 1]}, "not both"),
        ((2, 3), {"weights": [1, 1], "neighbours": 8}, "one entry for each direction.*8 neigh"),
        ((2, 3), {"weights": [1, 1, 1, 1]}, "one entry for each direction.*4 neighbours"),
        ((2, 3), {"weights": 2}, "one entry for each direction"),
        ((2, 3), {"weights": {(1, 1): 2}}, r"the key \(1, 1\)"),
        ((2, 3), {"weights": {(0, -1): 2}}, r"the key \(0, -1\)"),
        ((2, 3), {"weights": [1, np.ones((2, 3))]}, r"weights\[1\] needs the shape \(1, 3\)"),
        ((2, 3), {"weights": {(1, 0): -1}}, r"weights\[\(1, 0\)\] is -1"),
    ],
)
def test_what_does_not_fit_the_grid_is_refused(shape, options, words):
    with pytest.raises(ValueError, match=words):
        gc.Energy.grid(np.zeros((*shape, 2)), gc.potts(2), **options)
