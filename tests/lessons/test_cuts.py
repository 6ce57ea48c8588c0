"""The numbers and claims in lesson 2's prose, and the strength of its trap."""

import random
from itertools import pairwise

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.checking.notebook import assess
from cutgrader.exercises.cuts.shared import networks, spare
from graphcuts.viz.cuts import DIAMOND, PIPES, TRAP
from graphcuts.viz.cuts_widgets import RUNS, stages
from tests import course


def example(name):
    """A variable that one of the lesson's worked examples defines."""
    (cell,) = [c for c in course.source("02_cuts").cells if c.source.startswith(f"{name} = ")]
    exec(cell.source.rpartition("\n")[0], space := {})
    return space[name]


def test_the_pipes_have_one_cheapest_cut():
    cuts = list(gc.all_cuts(PIPES.network))
    assert len(cuts) == 16
    assert [S for S in cuts if gc.cut_capacity(PIPES.network, S) <= 8] == [{"s", "a", "b"}]
    assert gc.min_cut(PIPES.network).value == 8
    assert {u for u, v in PIPES.network if v == "b"} == {"s", "a", "c"}


def test_the_same_net_flow_crosses_every_cut():
    flow = example("some_flow")
    assert gc.flow_fault(PIPES.network, flow) is None
    assert (flow["a", "c"], flow["b", "d"], flow["c", "b"]) == (3, 3, 1)
    back = {(v, u): f for (u, v), f in flow.items()}
    cuts = gc.all_cuts(PIPES.network)
    assert {gc.cut_capacity(flow, S) - gc.cut_capacity(back, S) for S in cuts} == {5}


def test_the_trap_blocks_at_half_its_maximum():
    flow = example("blocked")
    assert list(pairwise(gc.shortest_path(TRAP.network))) == list(flow)
    assert gc.shortest_path(spare(TRAP.network, flow)) is None
    assert gc.shortest_path(gc.residual(TRAP.network, flow)) == list("scdbaeft")
    assert (gc.flow_value(flow), gc.min_cut(TRAP.network).value) == (1, 2)


def test_the_steppers_predictions():
    flow, _ = stages("the pipes")[-1]
    assert {u + v for (u, v), c in PIPES.network.items() if flow[u, v] == c} == {
        "sb", "ac", "bd", "dt",
    }  # fmt: skip
    assert [len(stages(run)) - 1 for run in RUNS if "diamond" in run] == [8, 2]
    for run, (drawing, _) in RUNS.items():
        assert gc.flow_value(stages(run)[-1][0]) == gc.min_cut(drawing.network).value


@pytest.mark.parametrize("M", [2, 7, 100])
def test_the_diamond_takes_2M_unlucky_pushes(M):
    network, flow = {arc: M if c > 1 else 1 for arc, c in DIAMOND.network.items()}, {}
    for pushes, path in enumerate(["sabt", "sbat"] * M, start=1):
        flow = gc.augment(network, flow, list(path))
        assert gc.flow_value(flow) == pushes
    assert gc.min_cut(network).value == 2 * M
    assert len(list(gc.edmonds_karp(network))) == 2


def test_the_search_finds_the_smallest_side_and_the_library_the_largest():
    for network in networks(np.random.default_rng(1)):
        value, largest = gc.min_cut(network)
        smallest = gc.reachable(gc.residual(network, gc.max_flow(network)))
        tied = [S for S in gc.all_cuts(network) if gc.cut_capacity(network, S) == value]
        assert (smallest, largest) == (set.intersection(*tied), set.union(*tied))


ORDERS = {
    "as given": list,
    "reversed": lambda heads: heads[::-1],
    "sorted": lambda heads: sorted(heads, key=str),
    "sorted downwards": lambda heads: sorted(heads, key=str, reverse=True),
    "as a set": set,
    "shuffled": lambda heads: random.Random(str(heads)).sample(heads, len(heads)),
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("take", [0, -1], ids=["breadth-first", "depth-first"])
def test_no_search_without_reverse_arcs_escapes(order, take):
    def find_path(left):
        waiting, seen = [["s"]], set()
        while waiting:
            *_, u = path = waiting.pop(take)
            if u == "t":
                return path
            seen.add(u)
            heads = [v for (tail, v), c in left.items() if tail == u and c > 0 and v not in seen]
            waiting += [[*path, v] for v in ORDERS[order](heads)]

    def greedy(network):
        flow, left = dict.fromkeys(network, 0), dict(network)
        while path := find_path(left):
            amount = min(left[arc] for arc in pairwise(path))
            for arc in pairwise(path):
                flow[arc], left[arc] = flow[arc] + amount, left[arc] - amount
        return flow, gc.reachable(gc.residual(network, flow))

    assert assess("max_flow", greedy).mistake == "stops at a blocking flow"
