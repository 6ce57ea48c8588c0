from fractions import Fraction

import numpy as np
import pytest

import graphcuts as gc
from tests.library.oracles import SHAPES

LLR = np.array([[1.0, -2, 3], [-1, 0, 2]])


def true_breakpoints(llr, neighbours, weights=None):
    """Walk along the lower envelope of every labelling's line, in fractions."""
    pairs, data = gc.grid_pairs(llr.shape, neighbours), {}
    weight = {(p, q): Fraction((weights or {}).get(tuple(np.subtract(q, p)), 1)) for p, q in pairs}
    for x in gc.all_labellings(llr.shape):
        boundary = sum(weight[p, q] for p, q in pairs if x[p] != x[q])
        cost = sum(map(Fraction, np.abs(llr[x != (llr > 0)]).tolist()), Fraction(0))
        data[boundary] = min(cost, data.get(boundary, cost))
    slope, found = min(data, key=lambda b: (data[b], b)), []
    while slope > 0:
        beta, slope = min(((data[b] - data[slope]) / (slope - b), b) for b in data if b < slope)
        found.append(float(beta))
    return found


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("shape", SHAPES)
def test_minus_the_log_posterior_is_the_cut_plus_a_constant(shape, neighbours):
    llr = np.random.default_rng(0).integers(-6, 7, shape) / 2
    network = gc.greig_network(llr, 1.5, neighbours)
    k = gc.greig_constant(llr, 1.5, 7, neighbours)
    for x in gc.all_labellings(shape):
        side = {"s", *map(tuple, np.argwhere(x == 0).tolist())}
        assert -gc.log_posterior(x, llr, 1.5, 7, neighbours) == gc.cut_capacity(network, side) + k


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("beta", [0, 0.3, 1, 1e6])
def test_restore_maximises_the_posterior(beta, neighbours):
    def posterior(x):
        return gc.log_posterior(x, LLR, beta, neighbours=neighbours)

    best = max(map(posterior, gc.all_labellings(LLR.shape)))
    assert posterior(gc.restore(LLR, beta, neighbours)) == best


RATIOS = {
    "integers": lambda rng, shape: rng.integers(-4, 5, shape),
    "flips": lambda rng, shape: gc.flip_llr(rng.integers(2, size=shape), 0.2),
    "floats": lambda rng, shape: rng.normal(size=shape),
    "tiny": lambda rng, shape: 1e-300 * rng.normal(size=shape),
    "huge": lambda rng, shape: 1e300 * rng.normal(size=shape),
    "mixed": lambda rng, shape: rng.normal(size=shape) * 10.0 ** rng.choice([-20, 0, 20], shape),
}


@pytest.mark.parametrize("kind", RATIOS)
@pytest.mark.parametrize("neighbours", [4, 8])
def test_breakpoints_are_the_corners_of_the_lower_envelope(kind, neighbours):
    rng = np.random.default_rng(1)
    for shape in [*SHAPES, (2, 4), (3, 3)] * 2:
        llr = RATIOS[kind](rng, shape)
        corners = [0, *true_breakpoints(llr, neighbours)]
        distinct = [b for a, b in zip(corners, corners[1:]) if b > a * (1 + 1e-10)]
        assert gc.breakpoints(llr, neighbours) == pytest.approx(distinct, rel=1e-9, abs=0)


WEIGHTED = [
    ((7,), 2, {(1,): 0.5}),
    ((2, 4), 8, {(1, 1): 0.75, (1, -1): 0.25, (1, 0): 2}),
    ((2, 4), 4, {(1, 0): 0}),
    ((2, 2, 2), 6, None),
    ((2, 2, 2), 26, {(1, 0, 0): 0.25, (1, -1, 1): 3}),
]


@pytest.mark.parametrize(("shape", "neighbours", "weights"), WEIGHTED)
def test_every_function_on_any_grid_with_any_weights(shape, neighbours, weights):
    llr, grid = np.random.default_rng(2).integers(-12, 13, shape) / 2, (neighbours, weights)
    pairs = gc.grid_pairs(shape, neighbours)
    rewards = [0.5 * (weights or {}).get(tuple(np.subtract(q, p)), 1) for p, q in pairs]

    def posterior(x):
        return 7 + (llr * x).sum() + sum(r for r, (p, q) in zip(rewards, pairs) if x[p] == x[q])

    energy, k = gc.greig_energy(llr, 0.5, *grid), gc.greig_constant(llr, 0.5, 7, *grid)
    for x in gc.all_labellings(shape)[::5]:
        assert posterior(x) == gc.log_posterior(x, llr, 0.5, 7, *grid) == -energy(x) - k
    best = max(map(posterior, gc.all_labellings(shape)))
    assert posterior(gc.restore(llr, 0.5, *grid)) == best
    assert gc.min_cut(gc.greig_network(llr, 0.5, *grid)).value + k == -best
    assert gc.breakpoints(llr, *grid) == pytest.approx(true_breakpoints(llr, *grid))


def test_a_uint8_beta_does_not_wrap_round():
    llr = np.zeros((20, 20))
    assert gc.greig_constant(llr, np.uint8(200), np.uint8(1)) == -1 - 200 * 760


@pytest.mark.parametrize("beta", [-1, np.nan, np.inf])
def test_a_bad_beta_is_named(beta):
    with pytest.raises(ValueError, match="beta is"):
        gc.restore(LLR, beta)


@pytest.mark.parametrize(
    ("llr", "words"), [([[0, np.inf]], r"llr\[0, 1\] is inf"), ([], r"llr needs.*\(0,\)")]
)
def test_a_bad_llr_is_named(llr, words):
    with pytest.raises(ValueError, match=words):
        gc.restore(llr, 1)


def test_a_transposed_picture_has_no_posterior():
    with pytest.raises(ValueError, match=r"\(3, 2\)"):
        gc.log_posterior(np.zeros((3, 2)), LLR, 1)
