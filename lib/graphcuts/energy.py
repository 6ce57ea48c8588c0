"""The energy of a labelling:  E(f) = sum_p D_p(f_p) + sum_{p,q} w_pq V(f_p, f_q)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .grid import GridWeights, Site, edge_weights, edges_shape, grid_edges
from .numeric import LARGEST, as_costs, as_weights, blocks, refuse, tolerance

ALL = slice(None)


class Progress(NamedTuple):
    """The energy after one move. A history starts with sweep 0 and move None."""

    sweep: int
    move: Any
    energy: float


@dataclass(frozen=True, eq=False)
class Result:
    """What a minimiser returns.

    Attributes
    ----------
    labels : array of int
        The labelling that it found, in the shape of the sites.
    energy : float
        The energy of that labelling.
    history : sequence of (sweep, move, energy)
        The energy after each step of an iterative method. It is empty for an exact method.
    """

    labels: np.ndarray
    energy: float
    history: Sequence[Progress] = ()


class Energy:
    """E(f) = sum_p D_p(f_p) + sum_{p,q} w_pq V(f_p, f_q), on the sites and edges of any graph.

    Call it on a labelling to get a number. The labels are 0 to L - 1. It copies its arrays.
    For a signal, a picture or a volume, `Energy.grid` lists the edges for you.

    Parameters
    ----------
    unary : array of shape (..., L)
        The data costs D_p(label). The leading axes are the shape of a labelling.
    edges : array of shape (m, 2)
        The pairs (p, q), each once. Sites are numbered as in `labels.ravel()`.
    pairwise : array of shape (L, L) or (m, L, L)
        The table V that all edges share, or a table for each edge.
    weights : array of shape (m,), optional
        The weights w_pq, each 0 or more. They are 1 by default.

    Examples
    --------
    >>> energy = gc.Energy([[0, 3], [2, 0], [0, 1]], [(0, 1), (1, 2)], gc.potts(2), [5, 1])
    >>> energy([0, 1, 1])
    6.0
    >>> energy.data_term([0, 1, 1]), energy.prior_term([0, 1, 1])
    (1.0, 5.0)
    """

    def __init__(
        self,
        unary: ArrayLike,
        edges: ArrayLike,
        pairwise: ArrayLike,
        weights: ArrayLike | None = None,
    ) -> None:
        self.unary = as_costs(unary, "unary")
        if self.unary.ndim < 2 or self.unary.size == 0:
            raise ValueError(f"unary needs the shape (sites..., labels), not {self.unary.shape}")
        self.shape: tuple[int, ...] = self.unary.shape[:-1]
        self.n_sites, self.n_labels = math.prod(self.shape), self.unary.shape[-1]
        self.edges = _as_edges(edges, self.n_sites)
        self.weights = as_weights(weights, (len(self.edges),), "weights")
        self.pairwise = as_costs(pairwise, "pairwise")
        self.rounding = tolerance(pairwise)
        table = (self.n_labels, self.n_labels)
        if self.pairwise.shape not in (table, (len(self.edges), *table)):
            raise ValueError(
                f"pairwise needs the shape {table}, or one such table for each of the "
                f"{len(self.edges)} edges, not {self.pairwise.shape}. "
                f"The last axis of unary gives the number of labels, {self.n_labels}"
            )
        self._refuse_overflow()

    @classmethod
    def grid(
        cls,
        unary: ArrayLike,
        pairwise: ArrayLike,
        right: ArrayLike | None = None,
        down: ArrayLike | None = None,
        neighbours: int | None = None,
        weights: GridWeights | None = None,
    ) -> Energy:
        """The energy of a signal, a picture or a volume.

        Parameters
        ----------
        unary : array of shape (n, L), (H, W, L) or (D, H, W, L)
            The data costs. The last axis is always the label.
        pairwise : array of shape (L, L)
            The table V.
        right, down : number or array, optional
            For a picture: the weights of the edges to the right, (H, W - 1), and downwards,
            (H - 1, W). They do not set the diagonals, which keep weight 1. To set those too,
            use `weights` instead.
        neighbours : int, optional
            2 in a signal, 4 or 8 in a picture, and 6, 18 or 26 in a volume. The smallest by
            default.
        weights : list or dict, optional
            The weights of each direction: a list in the order of `grid_directions`, or a dict
            from directions, in which a missing one has weight 1. An entry is one number, or an
            array that is one shorter than the grid along each axis that the direction moves on.

        Returns
        -------
        Energy

        Examples
        --------
        >>> unary, corner = np.zeros((2, 2, 2)), [[1, 0], [0, 0]]
        >>> gc.Energy.grid(unary, gc.potts(2))(corner)
        2.0
        >>> gc.Energy.grid(unary, gc.potts(2), neighbours=8, weights=[1, 1, 0.7, 0.7])(corner)
        2.7

        A volume whose slices are far apart, so that the edges between them are weak:

        >>> gc.Energy.grid(np.zeros((3, 4, 5, 2)), gc.potts(2), weights={(1, 0, 0): 0.2})
        <Energy: shape (3, 4, 5), 2 labels, 133 edges>
        """
        if np.ndim(unary) < 2 or np.size(unary) == 0:
            raise ValueError(
                "unary needs the grid's shape and then the labels, such as "
                f"(rows, columns, labels), not {np.shape(unary)}"
            )
        shape = np.shape(unary)[:-1]
        if right is not None or down is not None:
            if len(shape) != 2:
                raise ValueError(f"right and down are for a 2-D grid, not {shape}: use weights")
            if weights is not None:
                raise ValueError("give either weights, or right and down, but not both")
            weights = {
                (0, 1): as_weights(right, edges_shape(shape, (0, 1)), "right"),
                (1, 0): as_weights(down, edges_shape(shape, (1, 0)), "down"),
            }
        each_edge = None if weights is None else edge_weights(shape, neighbours, weights)
        return cls(unary, grid_edges(shape, neighbours), pairwise, each_edge)

    def __call__(self, labels: ArrayLike) -> float:
        """The energy of a labelling: its data term plus its prior term."""
        f = self.flatten(labels)
        return float(self.site_costs(f).sum() + self.edge_costs(f).sum())

    def __repr__(self) -> str:
        return f"<Energy: shape {self.shape}, {self.n_labels} labels, {len(self.edges)} edges>"

    def data_term(self, labels: ArrayLike) -> float:
        """The sum of D_p(f_p) over the sites."""
        return float(self.site_costs(self.flatten(labels)).sum())

    def prior_term(self, labels: ArrayLike) -> float:
        """The sum of w_pq V(f_p, f_q) over the edges."""
        return float(self.edge_costs(self.flatten(labels)).sum())

    def edge_costs(self, f: np.ndarray) -> np.ndarray:
        """w_pq V(f_p, f_q) for each edge. `f` is a labelling as `flatten` gives it."""
        costs, (p, q) = np.empty(len(self.edges)), self.edges.T
        for block in blocks(len(costs)):
            costs[block] = self.pair_costs(f.take(p[block]), f.take(q[block]), block)
        return costs

    def site_costs(self, labels: np.ndarray | int) -> np.ndarray:
        """D_p(labels[p]) for each site p."""
        return self.unary.take(np.arange(0, self.unary.size, self.n_labels) + labels)

    def pair_costs(
        self, a: np.ndarray | int, b: np.ndarray | int, edges: np.ndarray | slice = ALL
    ) -> np.ndarray:
        """w_pq V(a, b) for each edge, or for some `edges` only: p has label a, q has b."""
        entry = a * self.n_labels + b
        if self.pairwise.ndim == 3:
            table = (
                np.arange(*edges.indices(len(self.edges))) if isinstance(edges, slice) else edges
            )
            entry = entry + table * self.n_labels**2
        return self.weights[edges] * self.pairwise.take(entry)

    def flatten(self, labels: ArrayLike, name: str = "labels") -> np.ndarray:
        """A labelling as one integer a site. Anything that is not a labelling is refused."""
        f = np.asarray(labels)
        if f.shape != self.shape:
            raise ValueError(f"{name} needs the sites' shape {self.shape}, not {f.shape}")
        rule = f"a label is a whole number from 0 to {self.n_labels - 1}"
        if f.dtype.kind not in "biuf":
            raise ValueError(f"{name} holds {f.dtype}, but {rule}")
        valid = (f >= 0) & (f < self.n_labels)
        if f.dtype.kind == "f":
            valid &= f == np.floor(f)
        refuse(~valid, f, name, rule)
        return f.astype(int, copy=False).ravel()

    def site(self, number: int) -> Site:
        """The position of a numbered site: (row, column) in a picture."""
        return tuple(int(i) for i in np.unravel_index(number, self.shape))

    def edge_name(self, number: int) -> str:
        """A numbered edge in words, for messages."""
        p, q = map(self.site, self.edges[number])
        return f"edge {number}, from site {list(p)} to site {list(q)}"

    def _refuse_overflow(self) -> None:
        _largest_sum(self.unary, self.n_sites, "unary")
        total_weight = _largest_sum(self.weights, len(self.edges), "weights")
        _largest_sum(self.pairwise, max(1.0, total_weight), "pairwise")


def _largest_sum(costs: np.ndarray, n_terms: float, name: str) -> float:
    """A bound on a sum of so many of these costs. A bound that could overflow is refused."""
    largest = float(max(costs.max(initial=0), -costs.min(initial=0)))
    if largest * n_terms > LARGEST:
        reason = "sums of such costs, with their weights, could overflow: scale them down"
        refuse(np.abs(costs) == largest, costs, name, reason)
    return largest * n_terms


def _as_edges(edges: ArrayLike, n_sites: int) -> np.ndarray:
    pairs = np.array(edges, order="F") if np.size(edges) else np.zeros((0, 2), dtype=int)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
        raise ValueError("edges must be pairs of site numbers, such as [(0, 1), (1, 2)]")
    refuse((pairs < 0) | (pairs >= n_sites), pairs, "edges", f"the sites are 0 to {n_sites - 1}")
    refuse(pairs[:, 0] == pairs[:, 1], pairs, "edges", "an edge joins two different sites")
    return pairs.astype(np.int32, copy=False)


def all_labellings(shape: tuple[int, ...], n_labels: int = 2) -> np.ndarray:
    """Every labelling of a few sites, stacked along a new first axis. The limit is 2^20 of them.

    Examples
    --------
    >>> gc.all_labellings((2,)).tolist()
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    """
    sites = math.prod(shape)
    if sites > 20 or n_labels**sites > 2**20:
        raise ValueError(f"{n_labels}^{sites} labellings are too many to list; the limit is 2^20")
    return np.indices((n_labels,) * sites).reshape(sites, -1).T.reshape(-1, *shape)


def all_energies(energy: Energy) -> np.ndarray:
    """The energy of each labelling, in the order of `all_labellings`."""
    f = all_labellings((energy.n_sites,), energy.n_labels)
    p, q = energy.edges.T
    return energy.site_costs(f).sum(axis=1) + energy.pair_costs(f[:, p], f[:, q]).sum(axis=1)


def brute_force(energy: Energy) -> Result:
    """The minimum of any tiny energy, found by trying every labelling.

    Parameters
    ----------
    energy : Energy
        With any tables, and at most 2^20 labellings.

    Returns
    -------
    Result
        Of tied labellings, the first in the order of `all_labellings`.

    Examples
    --------
    >>> must_differ = gc.Energy([[0, 1], [0, 2]], [(0, 1)], [[9, 0], [0, 9]])
    >>> best = gc.brute_force(must_differ)
    >>> best.labels, best.energy
    (array([1, 0]), 1.0)
    """
    labels = all_labellings(energy.shape, energy.n_labels)[np.argmin(all_energies(energy))].copy()
    return Result(labels, energy(labels))
