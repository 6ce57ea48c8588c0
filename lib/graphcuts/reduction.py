"""From a regular binary energy to a network (Kolmogorov and Zabih 2004), and so to its minimum."""

import numpy as np

from .energy import Energy, Result
from .mincut import sink_side
from .network import Network, Node
from .numeric import first_index
from .penalties import is_regular


def split(
    A: np.ndarray, B: np.ndarray, C: np.ndarray, D: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Write the regular table [[A, B], [C, D]] of labels x and y as

        A + on_x * x + on_y * y + forward * (1 - x) y + backward * x (1 - y).

    The two arcs add up to B + C - A - D. Lesson 4 puts it all on one of them. Here as little as
    possible goes to the unary terms, so that a huge B or C does not round small data costs away.
    """
    forward, backward = B - A, C - D
    on_y = np.minimum(forward, 0) - np.minimum(backward, 0)
    # In a regular table only rounding can leave an arc below zero.
    return D - A - on_y, on_y, np.maximum(forward - on_y, 0), np.maximum(backward + on_y, 0)


def capacities(energy: Energy) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What each site pays extra for label 1, and the forward and backward arc of each edge."""
    require_regular(energy)
    V, w, (p, q) = energy.pairwise, energy.weights, energy.edges.T
    on_p, on_q, forward, backward = split(V[..., 0, 0], V[..., 0, 1], V[..., 1, 0], V[..., 1, 1])
    extra = (energy.unary[..., 1] - energy.unary[..., 0]).ravel()
    for ends, share in ((p, on_p), (q, on_q)):
        if share.any():
            extra += np.bincount(ends, w * share, energy.n_sites)
    if np.array_equal(forward, backward):
        both_ways = w * forward  # one array serves both directions, which saves memory
        return extra, both_ways, both_ways
    return extra, w * forward, w * backward


def exact(energy: Energy) -> Result:
    """The global minimum of a regular energy with two labels, by one cut.

    Parameters
    ----------
    energy : Energy
        With two labels. Each table must be regular: V(0, 0) + V(1, 1) <= V(0, 1) + V(1, 0).

    Returns
    -------
    Result
        Its `labels` and their `energy`. A site that could take either label takes 0.

    See Also
    --------
    layered, expansion, swap : For more than two labels.

    Examples
    --------
    The middle site prefers 1, but not enough to disagree with both its neighbours.

    >>> energy = gc.Energy.grid([[0, 5], [3, 0], [0, 5]], gc.potts(2, 2))
    >>> result = gc.exact(energy)
    >>> result.labels, result.energy
    (array([0, 0, 0]), 3.0)

    References
    ----------
    D. M. Greig, B. T. Porteous and A. H. Seheult, "Exact maximum a posteriori estimation for
        binary images", Journal of the Royal Statistical Society B 51, 1989.
    V. Kolmogorov and R. Zabih, "What energy functions can be minimized via graph cuts?", IEEE
        Transactions on Pattern Analysis and Machine Intelligence 26, 2004.
    """
    extra, forward, backward = capacities(energy)
    p, q = energy.edges.T
    labels = sink_side(extra, p, q, forward, backward).astype(int).reshape(energy.shape)
    return Result(labels, energy(labels))


def energy_network(energy: Energy) -> tuple[Network, float]:
    """The network that `exact` cuts, as a dictionary, and a constant.

    Parameters
    ----------
    energy : Energy
        With two labels and regular tables.

    Returns
    -------
    network : dict
        A node is a site's index, such as (row, column). If the sites have one axis, it is a number.
    constant : float
        Each labelling's energy is its cut's capacity plus this.

    Examples
    --------
    >>> gc.energy_network(gc.Energy([[1, 5], [3, 0]], [(0, 1)], gc.potts(2, 2)))
    ({('s', 0): 4.0, (1, 't'): 3.0, (0, 1): 2.0, (1, 0): 2.0}, 1.0)

    References
    ----------
    V. Kolmogorov and R. Zabih, "What energy functions can be minimized via graph cuts?", IEEE
        Transactions on Pattern Analysis and Machine Intelligence 26, 2004.
    """
    extra, forward, backward = capacities(energy)
    nodes: list[Node] = list(
        np.ndindex(energy.shape) if len(energy.shape) > 1 else range(len(extra))
    )
    network: Network = {}
    for node, cost in zip(nodes, extra.tolist()):
        network[("s", node) if cost >= 0 else (node, "t")] = abs(cost)
    for p, q, there, back in zip(*energy.edges.T.tolist(), forward.tolist(), backward.tolist()):
        for arc, capacity in (((nodes[p], nodes[q]), there), ((nodes[q], nodes[p]), back)):
            if capacity > 0:
                network[arc] = network.get(arc, 0) + capacity
    # Any labelling gives the constant. This one cuts no t-link, so a huge t-link does no harm.
    x = extra < 0
    x_p, x_q = x[energy.edges.T]
    capacity = forward[~x_p & x_q].sum() + backward[x_p & ~x_q].sum()
    return network, energy(x.reshape(energy.shape)) - float(capacity)


def require_regular(energy: Energy) -> None:
    """Raise a ValueError, naming the edge, unless one cut can minimise the energy."""
    if energy.n_labels != 2:
        raise ValueError(f"one cut handles 2 labels, not {energy.n_labels}: try expansion or swap")
    regular = is_regular(energy.pairwise, energy.rounding)
    if not regular.all() and (faulty := ~regular & (energy.weights > 0)).any():
        (e,) = first_index(faulty)
        (A, B), (C, D) = energy.pairwise[e] if energy.pairwise.ndim == 3 else energy.pairwise
        raise ValueError(
            f"{energy.edge_name(e)}, is not regular: "
            f"V(0, 0) + V(1, 1) = {A + D:g} is more than V(0, 1) + V(1, 0) = {B + C:g}"
        )
