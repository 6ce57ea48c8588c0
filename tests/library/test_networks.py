import math
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

import graphcuts as gc
from graphcuts.mincut import sink_side

CAPACITIES = {
    "integers": lambda rng: int(rng.integers(0, 10)),
    "floats": lambda rng: rng.random(),
    "fractions": lambda rng: Fraction(int(rng.integers(0, 30)), 7),
    "uint8": lambda rng: np.uint8(rng.integers(100, 256)),
    "float32": lambda rng: np.float32(rng.random()),
    "bool": lambda rng: np.bool_(rng.integers(2)),
    "tiny": lambda rng: 1e-300 * rng.random(),
    "huge": lambda rng: 1e300 * rng.random(),
    "mixed": lambda rng: rng.random() * 10.0 ** rng.choice([-200, -20, 0, 20, 200]),
    "some infinite": lambda rng: math.inf if rng.random() < 0.2 else rng.random(),
}


def networks(kind, count=60):
    """With loops, opposite arcs, arcs into the source and out of the sink, and a finite cut."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        nodes = ["s", "t", *[0, 1, "a", (0, 1), (1, 0)][: rng.integers(6)]]
        arcs = [arc for arc in product(nodes, nodes) if rng.random() < 0.5]
        network = {arc: CAPACITIES[kind](rng) for arc in arcs}
        if least_cut(network) < math.inf:
            yield network


def least_cut(network):
    return min(
        math.fsum(float(c) for (u, v), c in network.items() if u in side and v not in side)
        for side in gc.all_cuts(network)
    )


def close(number):
    return pytest.approx(number, rel=1e-12, abs=0)


@pytest.mark.parametrize("kind", CAPACITIES)
def test_min_cut_is_the_least_of_all_cuts(kind):
    for network in networks(kind):
        cut = gc.min_cut(network)
        assert float(cut.value) == close(least_cut(network))
        assert "s" in cut.source_side and "t" not in cut.source_side
        assert gc.cut_capacity(network, cut.source_side) == cut.value


@pytest.mark.parametrize("kind", CAPACITIES)
def test_max_flow_is_a_flow_that_fills_the_least_cut(kind):
    for network in networks(kind):
        flow = gc.max_flow(network)
        assert flow.keys() == network.keys()
        assert gc.flow_fault(network, flow) is None
        assert all(0 <= flow[arc] <= network[arc] for arc in network)
        assert float(gc.flow_value(flow)) == close(least_cut(network))


@pytest.mark.parametrize("kind", CAPACITIES)
def test_the_steps_and_the_last_flow_are_those_of_the_textbook_loop(kind):
    for network in networks(kind):
        flow, steps = dict.fromkeys(network, 0), []
        while path := gc.shortest_path(room := gc.residual(network, flow)):
            flow = gc.augment(network, flow, path)
            steps.append((path, min(room[arc] for arc in pairwise(path)), flow))
        assert list(gc.edmonds_karp(network)) == steps
        assert gc.max_flow(network) == flow


def test_max_flow_of_a_picture_fills_the_cut_that_pymaxflow_finds():
    network = gc.greig_network(np.random.default_rng(0).normal(size=(24, 24)), 0.7)
    flow = gc.max_flow(network)
    assert gc.flow_fault(network, flow) is None
    assert gc.flow_value(flow) == pytest.approx(gc.min_cut(network).value)


def test_ties_go_to_the_source_side():
    for network in networks("bool"):
        cut = gc.min_cut(network)
        tied = [s for s in gc.all_cuts(network) if gc.cut_capacity(network, s) == cut.value]
        assert cut.source_side == set().union(*tied)


def test_each_step_adds_its_amount_along_a_path_no_shorter_than_the_last():
    for network in networks("integers"):
        steps = list(gc.edmonds_karp(network))
        totals = np.cumsum([step.amount for step in steps]).tolist()
        assert [gc.flow_value(step.flow) for step in steps] == totals
        assert all(len(a.path) <= len(b.path) for a, b in pairwise(steps))


def test_the_residual_graph_of_a_maximum_flow_gives_a_minimum_cut():
    for network in networks("integers"):
        side = gc.reachable(gc.residual(network, gc.max_flow(network)))
        assert gc.cut_capacity(network, side) == least_cut(network)


def test_augment_sends_flow_back_and_leaves_its_input_alone():
    network = dict.fromkeys([("s", "a"), ("a", "b"), ("b", "t"), ("s", "b"), ("a", "t")], 1)
    flow = {("s", "a"): 1, ("a", "b"): 1, ("b", "t"): 1}
    assert gc.augment(network, flow, ["s", "b", "a", "t"]) == {**network, ("a", "b"): 0}
    assert flow["a", "b"] == 1


def test_uint8_does_not_wrap_round_in_a_residual_graph():
    big = np.uint8(200)
    assert gc.residual({(0, 1): big, (1, 0): big}, {(1, 0): big}) == {(0, 1): 400}


def test_augment_names_a_step_with_no_room():
    with pytest.raises(ValueError, match=r"\('a', 't'\)"):
        gc.augment({("s", "a"): 2, ("a", "t"): 1}, {("s", "a"): 1, ("a", "t"): 1}, ["s", "a", "t"])


@pytest.mark.parametrize("solver", [gc.min_cut, gc.max_flow])
@pytest.mark.parametrize("capacity", [-1, math.nan, -math.inf, "3", None, 1j])
def test_a_bad_capacity_is_refused_with_its_arc(solver, capacity):
    with pytest.raises(ValueError, match=r"arc \('a', 'b'\)"):
        solver({("s", "a"): 1, ("a", "b"): capacity, ("b", "t"): 1})


@pytest.mark.parametrize("solver", [gc.min_cut, gc.max_flow])
@pytest.mark.parametrize("key", ["st", ("s", "a", "t"), 3])
def test_a_key_that_is_not_an_arc_is_refused(solver, key):
    with pytest.raises(ValueError, match="is not an arc"):
        solver({key: 1})


@pytest.mark.parametrize("solver", [gc.min_cut, gc.max_flow])
def test_an_infinite_path_is_named(solver):
    with pytest.raises(ValueError, match=r"\['s', 'a', 't'\]"):
        solver({("s", "a"): math.inf, ("a", "t"): math.inf, ("s", "t"): 1})


@pytest.mark.parametrize("solver", [gc.min_cut, gc.max_flow])
def test_a_total_that_overflows_is_refused(solver):
    network = {("s", "a"): math.inf, ("a", "t"): 1e308, ("a", "b"): 1e308, ("b", "t"): 1e308}
    with pytest.raises(ValueError, match=r"arc \(.*scale"):
        solver(network)


@pytest.mark.parametrize("big", [2**53 + 1, 10**400])
def test_integers_beyond_floats_are_exact_in_max_flow_and_refused_by_min_cut(big):
    network = {("s", "a"): big, ("a", "t"): big + 1}
    flow = gc.max_flow(network)
    assert gc.flow_value(flow) == big and gc.flow_fault(network, flow) is None
    with pytest.raises(ValueError, match=r"arc \('s', 'a'\)"):
        gc.min_cut(network)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (3, 2, "3 enters node 'a' but 2 leaves"),
        (-1, -1, "arc ('s', 'a') carries -1"),
        (math.nan, 1, "arc ('s', 'a') carries nan"),
        (1, math.inf, "arc ('a', 't') carries inf"),
        (10**12, 10**12 - 1, "1000000000000 enters node 'a' but 999999999999 leaves"),
        (Fraction(1, 2), Fraction(1, 4), "node 'a'"),
    ],
)
def test_flow_fault_says_what_is_wrong(first, second, words):
    network = {("s", "a"): 10**13, ("a", "t"): 10**13}
    assert words in gc.flow_fault(network, {("s", "a"): first, ("a", "t"): second})


def test_flow_fault_forgives_rounding():
    network = {("s", "a"): 0.3, ("a", "t"): 0.3}
    assert gc.flow_fault(network, {("s", "a"): 0.1 + 0.2, ("a", "t"): 0.3}) is None


@pytest.mark.parametrize(
    ("extra", "forward", "backward"),
    [(math.nan, 1, 1), (-math.inf, 1, 1), (1, -1, 1), (1, 1, math.nan), (1, math.inf, 1)],
)
def test_nothing_that_misleads_pymaxflow_reaches_it(extra, forward, backward):
    arrays = [1, extra], [0], [1], [forward], [backward]
    with pytest.raises(ValueError, match="must be finite"):
        sink_side(*map(np.array, arrays))
