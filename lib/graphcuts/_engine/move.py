"""One move: build the network, cut it, and change the labels if that lowers the energy."""

import numpy as np

from .compiling import compiled, inlined
from .network import Move, add_node, may_change
from .search import in_tree, max_flow
from .state import ANY_LABEL, BLOCK, State, arcs_of, penalty

EPSILON = float(np.finfo(float).eps)


@compiled
def expand(state: State, alpha: int, donor: int, now: int, last_try: int) -> float:
    """Make the best expansion of alpha into the sites of label `donor`. Give the energy saved.

    `last_try` is when the same move was last made, or 0. It left no deficit behind. So a site can
    have a deficit now only if it, or a neighbour, has changed since then.
    """
    move = Move(np.uint32(alpha), donor, np.uint32(now), state.flows[alpha])
    state.n_members[0] = 0
    _add_changed_sites(state, move, last_try)
    max_flow(state, move)
    gain = _gain(state, move)
    if gain > 0:
        _relabel(state, move)
    return gain


@inlined
def _add_changed_sites(state: State, move: Move, since: int) -> None:
    """Start the network with every site that may have a deficit."""
    for block, time in enumerate(state.block_changed[move.donor]):
        if time > since:
            end = min((block + 1) * BLOCK, len(state.labels))
            for p in range(np.uint32(block * BLOCK), np.uint32(end)):
                is_new = may_change(move, state.labels[p]) and state.changed[p] > since
                if is_new and _may_gain(state, move, p):
                    add_node(state, move, p)


@inlined
def _may_gain(state: State, move: Move, p: int) -> bool:
    """Could p's edges save more than alpha adds to its data cost?"""
    most_saved = state.total_weight[p] * state.most_saved[move.alpha, state.labels[p]]
    return state.D[move.alpha, p] - state.data_cost[p] < most_saved


@inlined
def _gain(state: State, move: Move) -> float:
    """The energy saved if the sites in the trees take alpha, or 0 if rounding could explain it.

    It comes from the costs and not from the flow. So every change really lowers the energy, and
    the loop must end.
    """
    gain, size, n_terms = 0.0, 0.0, 0
    for p in state.members[: state.n_members[0]]:
        if in_tree(state, move, p):
            term = state.data_cost[p] - state.D[move.alpha, p]
            gain, size, n_terms = gain + term, size + abs(term), n_terms + 1
            for arc in arcs_of(state, p):
                term = _edge_gain(state, move, p, state.neighbour[arc], state.edge[arc])
                gain, size, n_terms = gain + term, size + abs(term), n_terms + 1
    return gain if gain > n_terms * EPSILON * size else 0.0


@inlined
def _edge_gain(state: State, move: Move, p: int, q: int, e: int) -> float:
    """What the edge saves when p takes alpha. If q takes alpha too, each end counts half."""
    before = penalty(state, e, state.labels[p], state.labels[q])
    if in_tree(state, move, q):
        return state.weight[e] * before / 2
    return state.weight[e] * (before - penalty(state, e, move.alpha, state.labels[q]))


@inlined
def _relabel(state: State, move: Move) -> None:
    for p in state.members[: state.n_members[0]]:
        if in_tree(state, move, p):
            state.labels[p], state.data_cost[p] = move.alpha, state.D[move.alpha, p]
            _mark_changed(state, p, move.now)
            for arc in arcs_of(state, p):
                _mark_changed(state, state.neighbour[arc], move.now)


@inlined
def _mark_changed(state: State, p: int, now: int) -> None:
    state.changed[p] = now
    state.block_changed[state.labels[p], p // BLOCK] = now
    state.block_changed[ANY_LABEL, p // BLOCK] = now
