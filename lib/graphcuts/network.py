"""Networks, cuts and flows, as plain dictionaries and sets.

A network maps each arc (u, v) to its capacity. The source is "s" and the sink is "t"; any other
hashable value can name a node. A cut is given by its source side, a set that holds "s" but not "t".
"""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from decimal import Decimal
from itertools import product
from numbers import Real

import numpy as np

Node = Hashable
Arc = tuple[Node, Node]
Network = dict[Arc, float]
Flow = dict[Arc, float]  # an arc that is left out carries nothing


def inner_nodes(network: Network) -> list[Node]:
    """Every node but "s" and "t", in order of first appearance.

    Examples
    --------
    >>> gc.inner_nodes({("s", "b"): 1, ("b", "a"): 1, ("a", "t"): 1})
    ['b', 'a']
    """
    return list(dict.fromkeys(v for arc in network for v in arc if v not in ("s", "t")))


def cut_capacity(network: Network, source_side: Collection[Node]) -> float:
    """The total capacity of the arcs that leave the source side. Arcs into it cost nothing.

    Examples
    --------
    >>> network = {("s", "a"): 3, ("a", "t"): 2}
    >>> gc.cut_capacity(network, {"s"}), gc.cut_capacity(network, {"s", "a"})
    (3, 2)
    """
    leaving = (c for (u, v), c in network.items() if u in source_side and v not in source_side)
    return sum(map(python_number, leaving))


def all_cuts(network: Network) -> Iterator[set[Node]]:
    """Yield the source side of each of the 2^n cuts of a network with n inner nodes.

    Examples
    --------
    >>> network = {("s", "a"): 3, ("a", "t"): 2}
    >>> [sorted(side) for side in gc.all_cuts(network)]
    [['a', 's'], ['s']]
    """
    nodes = inner_nodes(network)
    for labels in product((0, 1), repeat=len(nodes)):
        yield {"s"} | {v for v, label in zip(nodes, labels) if label == 0}


def flow_value(flow: Flow) -> float:
    """The value of a flow: what leaves the source, minus what returns to it.

    Examples
    --------
    >>> gc.flow_value({("s", "a"): 2, ("a", "t"): 2})
    2
    """
    leaving = sum(python_number(f) for (u, _), f in flow.items() if u == "s")
    returning = sum(python_number(f) for (_, v), f in flow.items() if v == "s")
    return leaving - returning


def flow_fault(network: Network, flow: Flow) -> str | None:
    """Why `flow` is not a flow in `network`, or None if it is one.

    Each arc must carry from 0 up to its capacity. What enters an inner node must also leave it.
    Floats may be off by one part in 10^9 of the largest amount.

    Examples
    --------
    >>> network = {("s", "a"): 3, ("a", "t"): 2}
    >>> gc.flow_fault(network, {("s", "a"): 3, ("a", "t"): 2})
    "3 enters node 'a' but 2 leaves it"
    """
    flow = {arc: python_number(f) for arc, f in flow.items()}
    inexact = (abs(f) for f in flow.values() if isinstance(f, float) and math.isfinite(f))
    slack = max((1e-9 * f for f in inexact), default=0)
    enters: dict[Node, float] = defaultdict(int)
    leaves: dict[Node, float] = defaultdict(int)
    for (u, v), f in flow.items():
        capacity = python_number(network.get((u, v), 0))
        if not -slack <= f <= capacity + slack or f == math.inf:
            return f"arc {(u, v)} carries {_show(f)}, which is outside 0 to {_show(capacity)}"
        leaves[u] += f
        enters[v] += f
    for v in inner_nodes(flow):
        if abs(enters[v] - leaves[v]) > slack:
            return f"{_show(enters[v])} enters node {v!r} but {_show(leaves[v])} leaves it"
    return None


def _show(number: float) -> str:
    return f"{number:.12g}" if isinstance(number, float) else str(number)


def as_network(network: Network) -> Network:
    """The network with Python numbers for capacities. Negative ones and NaN are refused."""
    numbers = {}
    for arc, capacity in network.items():
        if not (isinstance(arc, tuple) and len(arc) == 2):
            raise ValueError(f"the key {arc!r} is not an arc, such as ('s', 'a')")
        numbers[arc] = number = python_number(capacity)
        if not (isinstance(number, (float, int, Real, Decimal)) and number >= 0):
            raise ValueError(f"arc {arc} has capacity {number!r}, but it must be 0 or more")
    return numbers


def python_number(number: float) -> float:
    """A NumPy scalar as a Python number, so that sums of uint8 do not overflow."""
    return number.item() if isinstance(number, (np.generic, np.ndarray)) else number
