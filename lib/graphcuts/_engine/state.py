"""The arrays that the compiled code works on.

Throughout the engine, p and q are sites and e is an edge. Their numbers are unsigned, so that
numba adds no test for a negative index. Time is counted in moves.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..energy import Energy
from ..numeric import blocks
from .compiling import compiled, inlined
from .queues import Queue, new_queue

BLOCK = 32  # sites are marked in blocks of this size, so that a move can skip a whole block
ANY_LABEL = -1

# A site in the network of the present move.
NODE = np.dtype(
    [
        ("excess", np.float64),  # see network.py
        ("added", np.uint32),  # when it last joined a network; the rest is valid if that is now
        ("parent", np.uint32),  # the next site on its way to the root of its tree
        ("edge", np.uint32),  # the edge to the parent
        ("depth", np.uint32),  # the number of edges to the root
        ("checked", np.uint32),  # the number of paths found when `depth` was last right
        ("role", np.uint8),  # one of the four below
        ("active", np.bool_),  # whether it is in the queue `active`
    ],
    align=True,
)
FREE, ROOT, CHILD, ORPHAN = range(4)  # a free site is in no tree


class State(NamedTuple):
    # The graph. Each edge is listed twice, as an arc from each of its ends.
    first_arc: np.ndarray  # site p has the arcs from first_arc[p] to first_arc[p + 1] - 1
    neighbour: np.ndarray  # [arc]: the site at its other end
    edge: np.ndarray  # [arc]

    # The energy.
    D: np.ndarray  # [label, site]
    V: np.ndarray  # [table, label, label]: one table, or one for each edge
    weight: np.ndarray  # [edge]
    total_weight: np.ndarray  # [site]: the sum over its edges
    most_saved: np.ndarray  # [new, old]: the most that this change saves on an edge of weight 1

    # What lasts from move to move.
    labels: np.ndarray  # [site]
    data_cost: np.ndarray  # [site]: D at its label
    flows: np.ndarray  # [label, edge]: from the end with the lower number to the other
    changed: np.ndarray  # [site]: when it or a neighbour last took a new label
    block_changed: np.ndarray  # [label, block]: the latest such time; a last row for ANY_LABEL

    # The network of the present move.
    nodes: np.ndarray  # [site]: a NODE
    capacity: np.ndarray  # [edge]: the same in both directions
    members: np.ndarray  # the sites in the network, in the order in which they were added
    n_members: np.ndarray  # one number
    active: Queue  # sites in a tree that may be able to grow
    orphans: Queue  # sites in a tree that have lost their way to its root


def new_state(energy: Energy, f: np.ndarray) -> State:
    """The state at labelling f, with no flow. Every site counts as changed at time 1."""
    n_sites, n_edges, n_labels = energy.n_sites, len(energy.edges), energy.n_labels
    tables = energy.pairwise.reshape(-1, n_labels, n_labels)
    V = np.ascontiguousarray((tables + tables.mT) / 2)  # the given ones may differ by rounding
    block_changed = np.zeros((n_labels + 1, -(-n_sites // BLOCK)), np.uint32)
    block_changed[f, np.arange(n_sites) // BLOCK] = block_changed[ANY_LABEL] = 1
    state = State(
        first_arc=np.zeros(n_sites + 1, np.uint32),
        neighbour=np.empty(2 * n_edges, np.uint32),
        edge=np.empty(2 * n_edges, np.uint32),
        D=np.empty((n_labels, n_sites)),
        V=V,
        weight=np.ascontiguousarray(energy.weights),
        total_weight=np.zeros(n_sites),
        most_saved=_most_saved(V),
        labels=f.astype(np.uint32),
        data_cost=energy.site_costs(f),
        flows=np.zeros((n_labels, n_edges)),
        changed=np.ones(n_sites, np.uint32),
        block_changed=block_changed,
        nodes=np.zeros(n_sites, NODE),
        capacity=np.empty(n_edges),
        members=np.empty(n_sites, np.uint32),
        n_members=np.zeros(1, np.uint32),
        active=new_queue(n_sites),
        orphans=new_queue(n_sites),
    )
    _list_arcs(state, np.ascontiguousarray(energy.edges.T, np.uint32))
    unary = energy.unary.reshape(n_sites, n_labels)
    for block in blocks(n_sites, 1024):  # NumPy transposes much faster in small pieces
        state.D[:, block] = unary[block].T
    return state


def _most_saved(V: np.ndarray) -> np.ndarray:
    """[new, old]: a bound on V(old, c) - V(new, c), over every label c and every table."""
    highest, lowest = V.max(axis=0, initial=0), V.min(axis=0, initial=V.max(initial=0))
    return np.array([(highest - row).max(axis=1) for row in lowest])


@compiled
def _list_arcs(state: State, ends: np.ndarray) -> None:
    """Sort the arcs by site: count them, then fill each site's part of the list from its end."""
    first_arc = state.first_arc
    for p in ends.flat:
        first_arc[p] += 1
    for p in range(1, len(first_arc)):
        first_arc[p] += first_arc[p - 1]
    for e in range(ends.shape[1] - 1, -1, -1):
        for p, q in ((ends[0, e], ends[1, e]), (ends[1, e], ends[0, e])):
            first_arc[p] -= 1
            state.neighbour[first_arc[p]], state.edge[first_arc[p]] = q, e
            state.total_weight[p] += state.weight[e]


@inlined
def arcs_of(state: State, p: int) -> Iterable[int]:
    return range(np.uint64(state.first_arc[p]), np.uint64(state.first_arc[p + 1]))


@inlined
def penalty(state: State, e: int, a: int, b: int) -> float:
    """V(a, b) on edge e, without its weight."""
    return state.V[e if len(state.V) > 1 else np.uint32(0), a, b]
