"""Exact MAP restoration of a binary picture (Greig, Porteous and Seheult 1989).

`llr` is the picture of log-likelihood ratios, lambda_i = ln f(y_i | 1) - ln f(y_i | 0), and `beta`
is the Ising prior's reward for each pair of neighbours that agree. Every function here also takes
a signal or a volume, and `neighbours` and `weights` as in `Energy.grid`.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .energy import Energy
from .grid import GridWeights, edge_weights, grid_edges
from .network import Network
from .numeric import as_costs
from .penalties import potts
from .reduction import energy_network, exact


def log_posterior(
    x: ArrayLike,
    llr: ArrayLike,
    beta: float,
    k0: float = 0,
    neighbours: int | None = None,
    weights: GridWeights | None = None,
) -> float:
    """L(x) = k0 + sum of lambda_i x_i + beta * (the number of neighbour pairs that agree).

    `x` is a picture of 0s and 1s, and `k0` is any constant. The other arguments are those of
    `restore`, which finds the x that makes L(x) largest.

    Examples
    --------
    >>> gc.log_posterior([[1, 1, 1, 0]], [[3, -1, 2, -4]], beta=1)
    6.0
    """
    ratios, labels = _as_ratios(llr), np.ravel(x)
    if np.shape(x) not in (ratios.shape, (ratios.size,)):
        raise ValueError(f"x has shape {np.shape(x)}, but llr has {ratios.shape}")
    p, q = grid_edges(ratios.shape, neighbours).T
    agreeing = _total_weight(labels[p] == labels[q], ratios.shape, neighbours, weights)
    return float(k0 + ratios.ravel() @ labels + beta * agreeing)


def greig_energy(
    llr: ArrayLike, beta: float, neighbours: int | None = None, weights: GridWeights | None = None
) -> Energy:
    """Greig's cost C(x), as an `Energy`. The arguments are those of `restore`.

    A pixel costs |lambda_i| if its label goes against the sign of lambda_i. A pair of neighbours
    costs beta if their labels differ.

    Examples
    --------
    >>> gc.greig_energy([[3, -1, 2, -4]], beta=1)([[1, 1, 1, 0]])
    2.0
    """
    if not 0 <= beta < math.inf:
        raise ValueError(f"beta is {beta}, but it must be 0 or more, and finite")
    ratios = _as_ratios(llr)
    unary = np.stack([np.maximum(ratios, 0), np.maximum(-ratios, 0)], axis=-1)
    return Energy.grid(unary, potts(2, beta), neighbours=neighbours, weights=weights)


def greig_network(
    llr: ArrayLike, beta: float, neighbours: int | None = None, weights: GridWeights | None = None
) -> Network:
    """The network in which each labelling's cut has capacity C(x).

    The arguments are those of `restore`. A node is a pixel's index, such as (row, column). In a
    signal it is a plain number.

    Examples
    --------
    >>> gc.greig_network([3, -1], beta=2)
    {(0, 't'): 3.0, ('s', 1): 1.0, (0, 1): 2.0, (1, 0): 2.0}
    """
    return energy_network(greig_energy(llr, beta, neighbours, weights))[0]


def greig_constant(
    llr: ArrayLike,
    beta: float,
    k0: float = 0,
    neighbours: int | None = None,
    weights: GridWeights | None = None,
) -> float:
    """The constant k in -L(x) = C(x) + k, which links `log_posterior` to `greig_energy`.

    Examples
    --------
    >>> gc.greig_constant([[3, -1, 2, -4]], beta=1)
    -8.0
    """
    ratios = _as_ratios(llr)
    every_edge = np.ones(len(grid_edges(ratios.shape, neighbours)), dtype=bool)
    pairs = _total_weight(every_edge, ratios.shape, neighbours, weights)
    return -float(k0) - float(np.maximum(ratios, 0).sum()) - float(beta) * pairs


def restore(
    llr: ArrayLike, beta: float, neighbours: int | None = None, weights: GridWeights | None = None
) -> np.ndarray:
    """The most probable binary picture under an Ising prior (the MAP picture), by one cut.

    Parameters
    ----------
    llr : array
        ln f(y | 1) - ln f(y | 0) at each pixel of a signal, a picture or a volume.
        `flip_llr` and `gaussian_llr` compute it.
    beta : float
        The reward, 0 or more, for each pair of neighbours that agree.
    neighbours : int, optional
        2 in a signal, 4 or 8 in a picture, and 6, 18 or 26 in a volume. The smallest by default.
    weights : list or dict, optional
        A factor on beta for each direction, as in `Energy.grid`.

    Returns
    -------
    array of int
        0s and 1s, in the shape of `llr`. A pixel that could take either label takes 0.

    Examples
    --------
    >>> gc.restore([3, -1, 2, -4], beta=1)
    array([1, 1, 1, 0])
    >>> truth = gc.datasets.horse()
    >>> noisy = gc.flip_noise(truth, p=0.2)
    >>> gc.error_rate(gc.restore(gc.flip_llr(noisy, p=0.2), beta=1), truth) < 0.05
    True

    References
    ----------
    D. M. Greig, B. T. Porteous and A. H. Seheult, "Exact maximum a posteriori estimation for
        binary images", Journal of the Royal Statistical Society B 51, 1989.
    """
    return exact(greig_energy(llr, beta, neighbours, weights)).labels


class Line(NamedTuple):
    """One labelling's energy as a function of beta: data + beta * boundary."""

    data: float
    boundary: float

    def at(self, beta: float) -> float:
        """The energy at this beta."""
        return self.data + beta * self.boundary


def breakpoints(
    llr: ArrayLike, neighbours: int | None = None, weights: GridWeights | None = None
) -> list[float]:
    """Every beta > 0 at which the least energy changes slope.

    Between two breakpoints, one picture stays optimal. The arguments are those of `restore`.

    Returns
    -------
    list of float
        In increasing order. Values that differ by less than one part in 10^10 are merged.

    Notes
    -----
    Each labelling's energy is a straight line in beta. Take two lines that touch the least energy,
    and find a minimum cut at the beta where they cross. If nothing is lower there, the crossing is
    a breakpoint. Otherwise the cut gives a new line to try against both. So each breakpoint takes
    about two cuts.

    Examples
    --------
    >>> gc.breakpoints([[-3, 3, -1]])
    [1.0, 2.0]

    References
    ----------
    M. J. Eisner and D. G. Severance, "Mathematical techniques for efficient record segmentation
        in large shared databases", Journal of the ACM 23, 1976.
    """
    unit = greig_energy(llr, 1, neighbours, weights)

    def tangent(beta: float) -> Line:
        labels = restore(llr, beta, neighbours, weights)
        return Line(unit.data_term(labels), unit.prior_term(labels))

    blank = Line(min(unit.data_term(np.full(unit.shape, label)) for label in (0, 1)), 0)
    found, pending = [0.0], [(tangent(0), blank)]
    while pending:
        steep, flat = pending.pop()
        if steep.boundary <= flat.boundary:
            continue
        beta = max(0, (flat.data - steep.data) / (steep.boundary - flat.boundary))
        best = tangent(beta)
        if best.at(beta) < steep.at(beta) * (1 - 1e-13):
            pending += [(best, flat), (steep, best)]
        elif not math.isclose(beta, found[-1], rel_tol=1e-10):
            found.append(beta)
    return found[1:]


def _total_weight(
    chosen: np.ndarray, shape: tuple[int, ...], neighbours: int | None, weights: GridWeights | None
) -> float:
    """The total weight of the chosen edges of a grid."""
    if weights is None:
        return float(chosen.sum())
    return float(edge_weights(shape, neighbours, weights)[chosen].sum())


def _as_ratios(llr: ArrayLike) -> np.ndarray:
    ratios = as_costs(llr, "llr")
    if ratios.ndim == 0 or ratios.size == 0:
        raise ValueError(f"llr needs one number for each pixel, but its shape is {ratios.shape}")
    return ratios
