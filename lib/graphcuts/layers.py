"""The exact minimum for a convex penalty, by one cut in a layered graph (Ishikawa 2003).

Each site has a node in each of the layers 1 to L - 1. Node k is on the sink side when the label is
k or more. So |a - b| is the number of layers in which two sites lie on different sides, and it
needs arcs only within each layer. Any other convex penalty also needs arcs between layers.
"""

import numpy as np

from .energy import Energy, Result
from .memory import require_memory
from .mincut import sink_side
from .numeric import exceeds, first_index
from .reduction import split

ARRAY_BYTES = 40  # for each edge of the network, in the arrays that describe it


def layered(energy: Energy) -> Result:
    """The global minimum of an energy whose penalty is a convex function of a - b, by one cut.

    Parameters
    ----------
    energy : Energy
        With a penalty such as |a - b|, (a - b)^2 or Huber's. More generally, every 2x2 block of
        adjacent entries in each table must be regular. A truncated penalty is not convex.

    Returns
    -------
    Result
        A labelling of least energy.

    Notes
    -----
    The network has L - 1 nodes for each site. Each pair of neighbours needs L - 1 edges under
    |a - b|, and (L - 1)^2 under (a - b)^2. A network too large for the memory raises MemoryError.

    Examples
    --------
    |a - b| keeps a step, and (a - b)^2 smooths it.

    >>> unary = (np.array([0, 0, 0, 5, 5, 5])[:, None] - np.arange(6)) ** 2
    >>> gc.layered(gc.Energy.grid(unary, 2 * gc.truncated_absolute(6))).labels
    array([0, 0, 0, 5, 5, 5])
    >>> gc.layered(gc.Energy.grid(unary, 2 * gc.truncated_quadratic(6))).labels
    array([1, 1, 2, 3, 4, 4])

    References
    ----------
    H. Ishikawa, "Exact optimization for Markov random fields with convex priors", IEEE
        Transactions on Pattern Analysis and Machine Intelligence 25, 2003.
    """
    n, layers = energy.n_sites, energy.n_labels - 1
    on_p, on_q, forward, backward = _split_tables(energy)

    # Layer i at p is joined to layer j at q, if any table needs that.
    needed = (forward + backward > 0).any(axis=0)
    i, j = np.nonzero(needed)
    n_edges = n * max(layers - 1, 0) + len(energy.edges) * len(i)
    require_memory(n * layers, n_edges, ARRAY_BYTES * n_edges)

    (p, q), w = energy.edges.T, energy.weights[:, None]
    D = energy.unary.reshape(n, -1).copy()
    for ends, share in ((p, on_p), (q, on_q)):
        if share.any():
            np.add.at(D[:, 1:], ends, w * share.cumsum(axis=1))
    D -= D.min(axis=1, keepdims=True)

    # Each site's chain s -> L-1 -> ... -> 1 -> t carries its data costs, one label on each arc.
    # Arcs back up the chain, too heavy to cut, make sure that it is cut just once.
    node = np.arange(n * layers, dtype=np.int32).reshape(n, layers)
    extra = np.zeros((n, layers))
    extra[:, -1:] += D[:, -1:]
    extra[:, :1] -= D[:, :1]
    down = D[:, 1:-1]
    too_heavy = np.full_like(down, 2 * D[:, 0].sum() or 1)  # more than the cut of all 0s
    at_least = sink_side(
        extra.ravel(),
        np.concatenate([node[:, 1:], node[p].take(i, axis=1)], axis=None),
        np.concatenate([node[:, :-1], node[q].take(j, axis=1)], axis=None),
        np.concatenate([down, w * forward[:, i, j]], axis=None),
        np.concatenate([too_heavy, w * backward[:, i, j]], axis=None),
    )
    labels = at_least.reshape(n, layers).sum(axis=1).reshape(energy.shape)
    return Result(labels, energy(labels))


def _split_tables(energy: Energy) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Each table as a cost on each layer of p and of q, and arcs [i, j] between their layers.

    The 2x2 block [[A, B], [C, D]] at [i, j] needs arcs that add up to B + C - A - D. Within a layer
    it is split as a binary table is. Between layers there is one arc, from the lower to the higher.
    Each result has a first axis for the tables, even if all the edges share one.
    """
    V = energy.pairwise.reshape(-1, energy.n_labels, energy.n_labels)
    A, B, C, D = V[:, :-1, :-1], V[:, :-1, 1:], V[:, 1:, :-1], V[:, 1:, 1:]
    size = abs(A) + abs(B) + abs(C) + abs(D)
    _require_convex(energy, exceeds(A + D, B + C, size, energy.rounding))

    margin = np.where(exceeds(B + C, A + D, size, energy.rounding), B + C - A - D, 0)
    forward, backward = np.triu(margin, 1), np.tril(margin, -1)
    k = np.arange(energy.n_labels - 1)
    on_p, on_q, forward[:, k, k], backward[:, k, k] = split(*(x[:, k, k] for x in (A, B, C, D)))
    return on_p, on_q, forward, backward


def _require_convex(energy: Energy, irregular: np.ndarray) -> None:
    """Raise a ValueError, naming the labels, if an edge with some weight has an irregular block."""
    shared = energy.pairwise.ndim == 2
    in_use = energy.weights.any() if shared else energy.weights[:, None, None] > 0
    if (faulty := irregular & in_use).any():
        e, a, b = first_index(faulty)
        V = energy.pairwise if shared else energy.pairwise[e]
        where = "" if shared else f"on {energy.edge_name(e)}, "
        raise ValueError(
            f"layered needs a convex penalty, but {where}"
            f"V({a}, {b}) + V({a + 1}, {b + 1}) = {V[a, b] + V[a + 1, b + 1]:g} is more than "
            f"V({a}, {b + 1}) + V({a + 1}, {b}) = {V[a, b + 1] + V[a + 1, b]:g}: "
            "try expansion or swap"
        )
