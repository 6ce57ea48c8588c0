"""The network of one move. A site on the sink side takes alpha.

The t-links are not stored as arcs. Each site has one number, its excess: what it pays more for
alpha than for its own label, plus the flow that comes in, minus the flow that goes out. A negative
excess is called a deficit. Any flow within the capacities leaves the minimum cuts the same, so the
flow of an earlier move is a valid start (Kohli and Torr, PAMI 2007).
"""

from typing import NamedTuple

import numpy as np

from .compiling import inlined
from .state import ANY_LABEL, FREE, State, arcs_of, penalty


class Move(NamedTuple):
    """An expansion of `alpha` into the sites of label `donor`, which may be ANY_LABEL."""

    alpha: np.uint32
    donor: int
    now: np.uint32
    flow: np.ndarray  # alpha's row of `State.flows`


@inlined
def may_change(move: Move, label: int) -> bool:
    """Does the move offer alpha to a site with this label?"""
    return label != move.alpha if move.donor == ANY_LABEL else label == move.donor


@inlined
def in_network(state: State, move: Move, p: int) -> bool:
    return state.nodes[p].added == move.now


@inlined
def add_node(state: State, move: Move, p: int) -> None:
    """Put site p into the network: work out its excess, and the capacities of its edges.

    An edge costs A now, B if only its other end takes alpha, C if only p does, and 0 if both do.
    """
    alpha, own = move.alpha, state.labels[p]
    excess = state.D[alpha, p] - state.data_cost[p]
    for arc in arcs_of(state, p):
        q, e = state.neighbour[arc], state.edge[arc]
        other, weight = state.labels[q], state.weight[e]
        A = penalty(state, e, own, other)
        B = penalty(state, e, alpha, own)
        C = penalty(state, e, alpha, other)
        if may_change(move, other):
            capacity, share = weight * max(B + C - A, 0.0) / 2, weight * (C - B - A) / 2
        else:
            capacity, share = 0.0, weight * (C - A)
        state.capacity[e] = capacity
        move.flow[e] = min(capacity, max(-capacity, move.flow[e]))
        excess += share - _directed(p, q, move.flow[e])
    node = state.nodes[p]
    node.excess, node.added, node.role, node.checked = excess, move.now, FREE, 0
    state.members[state.n_members[0]] = p
    state.n_members[0] += 1


@inlined
def residual(state: State, move: Move, p: int, q: int, e: int) -> float:
    """How much more can flow from p to q along edge e. One of the two must be in the network."""
    return state.capacity[e] - _directed(p, q, move.flow[e])


@inlined
def push(state: State, move: Move, p: int, q: int, e: int, amount: float) -> None:
    """Add to the flow from p to q. An edge that becomes full is exactly full, despite rounding."""
    if amount >= residual(state, move, p, q, e):
        move.flow[e] = _directed(p, q, state.capacity[e])
    else:
        move.flow[e] += _directed(p, q, amount)


@inlined
def _directed(p: int, q: int, flow: float) -> float:
    """Convert between an edge's stored flow and its flow from p to q."""
    return flow if p < q else -flow
