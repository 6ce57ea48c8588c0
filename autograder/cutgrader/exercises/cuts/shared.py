"""What several exercises of lesson 2 share."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from numpy.random import Generator

import graphcuts as gc
from graphcuts.network import Node

from ...checking import pictures, read
from ...checking.exercise import Case, Mistake, Wrong
from ...checking.wording import show
from ..scales import LARGE, SMALL, times


def arcs(**capacities: float) -> gc.Network:
    """`arcs(sa=3)` has one arc, from "s" to "a"."""
    return {(name[0], name[1]): c for name, c in capacities.items()}


CHAIN = arcs(sa=5, at=2)
EQUAL_CHAIN = arcs(sa=2, ab=2, bt=2)
HEAVY_OR_LIGHT = arcs(sa=9, ab=1, ac=1.5, bt=4, ct=4, at=0.5)
TRAP = arcs(sa=1, ab=1, bt=1, sc=1, cd=1, db=1, ae=1, ef=1, ft=1)
BEHIND_A_FULL_ARC = arcs(sa=1, ab=1, bt=1, sc=2, cb=2)  # only a reverse arc leads to "a"
BOTH_WAYS = [arcs(sa=5, ab=3, ba=1, bt=4), arcs(sa=5, ba=1, ab=3, bt=4)]


def shuffled(network: gc.Network, rng: Generator) -> gc.Network:
    items = list(network.items())
    return dict(items[i] for i in rng.permutation(len(items)))


def networks(rng: Generator) -> Iterator[gc.Network]:
    """Hand-built networks, then random ones. Only the later random ones have antiparallel arcs."""
    yield from [CHAIN, EQUAL_CHAIN, HEAVY_OR_LIGHT, TRAP, BEHIND_A_FULL_ARC, *BOTH_WAYS]
    yield from [arcs(st=1.5), arcs(sa=3, bt=2), arcs(sa=0, at=1, st=2)]
    for both_ways in (False, True):
        for size in (2, 3, 3, 4, 5, 6, 8):
            yield random_network(rng, list("abcdefgh")[:size], both_ways)
    yield random_network(rng, [0, 1, 2, 3], True)
    yield random_network(rng, [(0, 0), (0, 1), (1, 0), (1, 1)], True)
    for factor in (SMALL, LARGE):
        yield from (times(factor, network) for network in (HEAVY_OR_LIGHT, BEHIND_A_FULL_ARC))


def two_way_pairs() -> Iterator[Case]:
    """Maximum flows in networks that have both arcs a -> b and b -> a.

    Each of the two is empty, partly full, full or of capacity 0, and they come in both orders.
    Together they decide which side of the minimum cut b is on.
    """
    states = [(1, 0), (2, 1), (1, 1), (0, 0)]  # (capacity, flow)
    for (ab, there), (ba, back) in product(states, repeat=2):
        out, is_reached = 1 + there - back, ab - there + back > 0
        network = arcs(sa=4, sb=1, ab=ab, ba=ba, at=1, bt=out if is_reached else out + 1)
        flow = arcs(sa=out, sb=1, ab=there, ba=back, at=1, bt=out)
        yield {"network": network, "flow": flow}
        yield {"network": dict(reversed(network.items())), "flow": dict(reversed(flow.items()))}


def random_network(rng: Generator, inner: Sequence[Node], both_ways: bool) -> gc.Network:
    network: gc.Network = {("s", inner[0]): 6, (inner[-1], "t"): 5}
    pairs = list(permutations(["s", *inner, "t"], 2))
    for u, v in (pairs[i] for i in rng.permutation(len(pairs))):
        chance = 0.1 if v == "s" or u == "t" or (u, v) == ("s", "t") else 0.5
        if rng.random() < chance and (both_ways or (v, u) not in network):
            network[u, v] = int(rng.integers(1, 12)) / 2
    return shuffled(network, rng)


def spare(network: gc.Network, flow: gc.Flow) -> gc.Network:
    """The residual graph without its reverse arcs."""
    return {arc: c - flow.get(arc, 0) for arc, c in network.items()}


def drawing(network: gc.Network, **options: Any) -> pictures.Drawing | None:
    """No picture for a large network, which is slow to lay out and too dense to read."""
    return pictures.network(network, **options) if len(gc.inner_nodes(network)) <= 12 else None


def read_flow(answer: Any, network: gc.Network) -> gc.Flow:
    """The answer as a flow. It must obey the capacities and conserve flow at each node."""
    flow = read.network(answer, gc.inner_nodes(network), "The flow")
    if math.inf in flow.values():
        raise read.wrong_type(answer, "The flow", "finite")
    if unknown := [arc for arc in flow if arc not in network]:
        raise Wrong(f"Your flow uses {unknown[0]}, which is not an arc of the network.", yours=flow)
    if fault := gc.flow_fault(network, flow):
        picture = drawing(network, flow=flow, title="Your flow/capacity")
        raise Wrong(f"That is not a flow: {fault}.", yours=flow, picture=picture)
    return flow


def read_side(answer: Any, network: gc.Network) -> set[Node]:
    """The answer as the source side of a cut."""
    side = read.nodes(answer, ["s", "t", *gc.inner_nodes(network)])
    if "s" not in side or "t" in side:
        raise Wrong('A source side must hold "s", and must not hold "t".', yours=side)
    return side


def judge_cut(answer: Any, network: gc.Network, flow: gc.Flow) -> None:
    side = read_side(answer, network)
    capacity, value = gc.cut_capacity(network, side), gc.flow_value(flow)
    if not read.close(capacity, value):
        raise Wrong(
            f"Your cut, with source side {show(side)}, has a capacity above the value of the "
            "maximum flow. So it is not a minimum cut.",
            yours=capacity,
            required=value,
            picture=drawing(
                network, flow=flow, source_side=side, title="Your cut, on flow/capacity"
            ),
        )


FORWARD_ONLY = (
    "reachability along forward arcs only",
    "Search the residual graph. It also leads backwards along any arc that carries flow.",
)

ANTIPARALLEL = Mistake(
    "one of two antiparallel arcs dropped",
    "Your function goes wrong only when u -> v and v -> u both exist. The residual capacity from "
    "u to v is the unused capacity of u -> v plus the flow on v -> u. Do not let one part "
    "overwrite the other.",
    symptom=lambda answer, network, **_: any((v, u) in network for u, v in network),
)
