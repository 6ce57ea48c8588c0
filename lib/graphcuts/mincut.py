"""Fast minimum cuts, by PyMaxflow's Boykov-Kolmogorov solver.

Given a negative, infinite or NaN capacity, PyMaxflow hangs or gives a wrong answer, with no
error. So every call to it goes through `sink_side`, which refuses those capacities.
"""

import math
from typing import NamedTuple

import maxflow
import numpy as np

from .flow import refuse_overflow, refuse_unbounded
from .memory import require_memory
from .network import Network, Node, as_network, cut_capacity, inner_nodes
from .numeric import blocks, refuse


class Cut(NamedTuple):
    """A minimum cut: its capacity `value`, and the set of nodes on its `source_side`."""

    value: float
    source_side: set[Node]


def sink_side(
    extra: np.ndarray, p: np.ndarray, q: np.ndarray, forward: np.ndarray, backward: np.ndarray
) -> np.ndarray:
    """Which nodes take label 1 in a minimum cut. A node that could go either way takes 0.

    Node i pays `extra[i]` more for label 1 than for label 0: that is an arc s->i if positive, and
    an arc i->t if negative. Edge e is the pair of arcs p[e]->q[e] and q[e]->p[e], with capacities
    `forward[e]` and `backward[e]`.
    """
    refuse(~np.isfinite(extra), extra, "the t-link of node ", "it must be finite")
    for arcs in (forward,) if backward is forward else (forward, backward):
        if not 0 <= arcs.min(initial=0) <= arcs.max(initial=0) < np.inf:
            faulty = ~((arcs >= 0) & (arcs < np.inf))
            refuse(faulty, arcs, "arc ", "it must be finite and 0 or more")
    if len(extra) == 0:
        return np.zeros(0, dtype=bool)
    require_memory(len(extra), len(p))
    graph = maxflow.Graph[float](len(extra), len(p))
    nodes = graph.add_grid_nodes(len(extra))
    graph.add_grid_tedges(nodes, extra, 0.0)  # t-links, unlike other arcs, may be negative
    # The solver is faster when the edges of nearby nodes are close together in memory.
    for block in sorted(blocks(len(p)), key=lambda block: p[block.start]):
        graph.add_edges(p[block], q[block], forward[block], backward[block])
    graph.maxflow()
    return graph.get_grid_segments(nodes)


def min_cut(network: Network) -> Cut:
    """A minimum cut of a network, by the Boykov-Kolmogorov algorithm.

    Parameters
    ----------
    network : dict
        The capacity of each arc (u, v), 0 or more. The source is "s" and the sink is "t". An arc of
        infinite capacity is never cut.

    Returns
    -------
    Cut
        Its `value` and its `source_side`. Of tied cuts, it is the one with the largest source side.

    Examples
    --------
    >>> network = {("s", "a"): 3, ("a", "t"): 2}
    >>> cut = gc.min_cut(network)
    >>> cut.value, sorted(cut.source_side)
    (2, ['a', 's'])

    References
    ----------
    Y. Boykov and V. Kolmogorov, "An experimental comparison of min-cut/max-flow algorithms for
        energy minimization in vision", IEEE Transactions on Pattern Analysis and Machine
        Intelligence 26, 2004.
    """
    network = as_network(network)
    nodes = inner_nodes(network)
    index = {v: i for i, v in enumerate(nodes)}
    extra = np.zeros(len(nodes))
    p, q, capacities = [], [], []
    for (u, v), capacity in _as_floats(network).items():
        if u == "s" and v in index:
            extra[index[v]] += capacity
        elif u in index and v == "t":
            extra[index[u]] -= capacity
        elif u in index and v in index and u != v:
            p.append(index[u])
            q.append(index[v])
            capacities.append(capacity)
    labels = sink_side(extra, np.array(p), np.array(q), np.array(capacities), np.zeros(len(p)))
    source_side = {"s"} | {v for v, label in zip(nodes, labels) if not label}
    return Cut(cut_capacity(network, source_side), source_side)


def _as_floats(network: Network) -> Network:
    """A network with the same minimum cuts, in which each infinity is a large finite float."""
    refuse_unbounded(network)
    refuse_overflow(network)
    finite = {arc: c for arc, c in network.items() if c != math.inf}
    for arc, capacity in finite.items():
        if isinstance(capacity, int) and float(capacity) != capacity:
            raise ValueError(f"a float cannot hold the capacity of arc {arc}: use max_flow instead")
    total = sum(map(float, finite.values()))
    return {arc: float(finite.get(arc, 2 * total or 1)) for arc in network}
