"""The maximum flow of a move's network.

This is Boykov and Kolmogorov's algorithm (PAMI 2004) with the sink's trees only. A tree grows from
each site with a deficit. When it meets a site with an excess, flow goes from there to the root.
So the search never visits the parts of the picture where no site wants alpha.
"""

import numpy as np

from .compiling import inlined
from .network import Move, add_node, in_network, push, residual
from .queues import append, is_empty, pop
from .state import CHILD, FREE, ORPHAN, ROOT, State, arcs_of

NO_ROOT = 2**32  # greater than any depth


@inlined
def max_flow(state: State, move: Move) -> None:
    """Send as much flow as possible. The trees are then the smallest sink side of a minimum cut."""
    _gather_deficits(state, move)
    for p in state.members[: state.n_members[0]]:
        node = state.nodes[p]
        if node.excess < 0:
            node.role, node.depth = ROOT, 0
            _activate(state, p)
    n_paths = 0
    while not is_empty(state.active):
        p = pop(state.active)
        state.nodes[p].active = False
        if state.nodes[p].role != FREE:
            n_paths = _grow(state, move, p, n_paths)


@inlined
def in_tree(state: State, move: Move, p: int) -> bool:
    return in_network(state, move, p) and state.nodes[p].role != FREE


@inlined
def _gather_deficits(state: State, move: Move) -> None:
    """Pass the deficits along the sites, forwards and then backwards.

    Most of them meet an excess on the way. The others add up to a few large ones. That helps the
    search, since a tree must be built again whenever its root has no deficit left.
    """
    for step in (1, -1):
        for p in state.members[: state.n_members[0]][::step]:
            if state.nodes[p].excess < 0:
                _pass_deficit_on(state, move, p, step > 0)


@inlined
def _pass_deficit_on(state: State, move: Move, p: int, forwards: bool) -> None:
    """Fill p's deficit from its neighbours' excess. Give what is left to the neighbours ahead."""
    for arc in arcs_of(state, p):
        q, e = state.neighbour[arc], state.edge[arc]
        if residual(state, move, q, p, e) > 0:
            if not in_network(state, move, q):
                add_node(state, move, q)
            if state.nodes[q].excess > 0 and _pull(state, move, q, p, e, state.nodes[q].excess):
                return
    for arc in arcs_of(state, p):
        q, e = state.neighbour[arc], state.edge[arc]
        is_open = (q > p) == forwards and residual(state, move, q, p, e) > 0
        if is_open and _pull(state, move, q, p, e, np.inf):
            return


@inlined
def _pull(state: State, move: Move, q: int, p: int, e: int, limit: float) -> bool:
    """Send flow from q into p's deficit, up to a limit. Say whether the deficit is gone."""
    amount = min(limit, -state.nodes[p].excess, residual(state, move, q, p, e))
    push(state, move, q, p, e, amount)
    state.nodes[q].excess -= amount
    state.nodes[p].excess += amount
    return state.nodes[p].excess >= 0


@inlined
def _grow(state: State, move: Move, p: int, n_paths: int) -> int:
    """Use up the excess of p's free neighbours, and add them to p's tree. Count the paths."""
    for arc in arcs_of(state, p):
        q, e = state.neighbour[arc], state.edge[arc]
        while residual(state, move, q, p, e) > 0 and not in_tree(state, move, q):
            if not in_network(state, move, q):
                add_node(state, move, q)
            if state.nodes[q].excess <= 0:
                _attach(state, q, p, e)
                _activate(state, q)
                break
            _augment(state, move, q, p, e)
            n_paths += 1
            while not is_empty(state.orphans):
                _adopt(state, move, pop(state.orphans), n_paths)
            if state.nodes[p].role == FREE:
                return n_paths
    return n_paths


@inlined
def _augment(state: State, move: Move, q: int, p: int, e: int) -> None:
    """Send as much as fits from q along edge e to p, and on to p's root."""
    amount = min(state.nodes[q].excess, residual(state, move, q, p, e), _bottleneck(state, move, p))
    state.nodes[q].excess -= amount
    push(state, move, q, p, e, amount)
    while state.nodes[p].role == CHILD:
        parent, e = state.nodes[p].parent, state.nodes[p].edge
        push(state, move, p, parent, e, amount)
        if residual(state, move, p, parent, e) <= 0:
            _make_orphan(state, p)
        p = parent
    state.nodes[p].excess += amount
    if state.nodes[p].excess >= 0:
        _make_orphan(state, p)


@inlined
def _bottleneck(state: State, move: Move, p: int) -> float:
    """The most that can flow from p into the deficit of its root."""
    amount = np.inf
    while state.nodes[p].role == CHILD:
        parent, e = state.nodes[p].parent, state.nodes[p].edge
        amount = min(amount, residual(state, move, p, parent, e))
        p = parent
    return min(amount, -state.nodes[p].excess)


@inlined
def _adopt(state: State, move: Move, p: int, n_paths: int) -> None:
    """Give an orphan the parent that is nearest to a root. If there is none, set it free."""
    least, parent, edge = NO_ROOT, p, p
    for arc in arcs_of(state, p):
        q, e = state.neighbour[arc], state.edge[arc]
        if residual(state, move, p, q, e) > 0 and in_tree(state, move, q):
            depth = _depth(state, q, n_paths)
            if depth < least:
                least, parent, edge = depth, q, e
    if least == NO_ROOT:
        _set_free(state, move, p)
    else:
        _attach(state, p, parent, edge)


@inlined
def _depth(state: State, p: int, n_paths: int) -> int:
    """The number of edges from p to its root, or NO_ROOT if the way ends at an orphan.

    The sites on the way remember their depth. It stays right until the next path is found.
    """
    top, steps = p, 0
    while state.nodes[top].role == CHILD and state.nodes[top].checked != n_paths:
        top, steps = state.nodes[top].parent, steps + 1
    if state.nodes[top].role not in (ROOT, CHILD):
        return NO_ROOT
    depth = state.nodes[top].depth + steps
    for step in range(steps):
        node = state.nodes[p]
        node.depth, node.checked = depth - step, n_paths
        p = node.parent
    return depth


@inlined
def _set_free(state: State, move: Move, p: int) -> None:
    """Take p out of its tree. Its children become orphans, and other trees may grow into it."""
    state.nodes[p].role = FREE
    for arc in arcs_of(state, p):
        q, e = state.neighbour[arc], state.edge[arc]
        if in_tree(state, move, q):
            if residual(state, move, p, q, e) > 0:
                _activate(state, q)
            if state.nodes[q].role == CHILD and state.nodes[q].parent == p:
                _make_orphan(state, q)


@inlined
def _attach(state: State, p: int, parent: int, e: int) -> None:
    node = state.nodes[p]
    node.role, node.parent, node.edge, node.checked = CHILD, parent, e, 0


@inlined
def _activate(state: State, p: int) -> None:
    if not state.nodes[p].active:
        state.nodes[p].active = True
        append(state.active, p)


@inlined
def _make_orphan(state: State, p: int) -> None:
    state.nodes[p].role = ORPHAN
    append(state.orphans, p)
