"""Lesson 4, exercise 2: any regular energy."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

import graphcuts as gc
from graphcuts.network import Node
from graphcuts.reduction import capacities

from ...checking import read
from ...checking.cuts import cut_table, expect_cuts
from ...checking.exercise import Case, Exercise, Mistake
from ..common import has_negative, invert_t_link, read_representation, reverse_n_link
from ..scales import both_scales
from .shared import is_linear, margin

Tables = dict[tuple[int, int], np.ndarray]


def network_cases(rng: Generator) -> Iterator[Case]:
    traps: list[tuple[list, dict]] = [
        ([[1, 4]], {}),
        ([[5, 2]], {}),
        ([[-1, -3]], {}),
        ([[1, 0.5]], {}),  # label 1 is cheaper, but by less than 1
        ([[0, 0], [0, 0]], {(0, 1): [[0, 2], [5, 0]]}),
        ([[0, 0], [0, 0]], {(0, 1): [[2, 1], [6, 3]]}),
        ([[0, 1], [2, 0]], {(1, 0): [[3, 7], [1, 2]]}),
        ([[0, 0], [0, 0.5]], {(0, 1): [[1, 2], [4, 5]]}),
        ([[0, 0], [0, 0]], {(0, 1): [[0, 2], [5, 0]], (1, 0): [[0, 1], [3, 0]]}),
    ]
    for unary, tables in traps:
        floats = {pair: np.array(table, dtype=float) for pair, table in tables.items()}
        yield {"unary": np.array(unary, dtype=float), "tables": floats}
    for n in (2, 3, 3, 3, 4, 4, 5, 5, 6, 7):
        tables = {}
        for pair in combinations(rng.permutation(n).tolist(), 2):
            if rng.random() < 0.7:
                table = rng.integers(-8, 9, (2, 2)) / 2
                tables[pair] = table if margin(table) >= 0 else table[::-1].copy()
        yield {"unary": rng.integers(-8, 9, (n, 2)) / 2, "tables": tables}
    table = np.array([[2.0, 1.0], [6.0, 3.0]])
    yield from both_scales({"unary": np.array([[0.0, 1.0], [2.0, 0.0]]), "tables": {(0, 1): table}})


def energies(unary: np.ndarray, tables: Tables) -> np.ndarray:
    f = gc.all_labellings((len(unary),))
    data = unary[np.arange(len(unary)), f].sum(axis=1)
    return data + sum(table[f[:, p], f[:, q]] for (p, q), table in tables.items())


def judge_network(answer: Any, unary: np.ndarray, tables: Tables) -> None:
    network, constant = read_representation(answer)
    expect_cuts(network, range(len(unary)), energies(unary, tables), constant)


def overcharge(answer: Any, unary: np.ndarray, tables: Tables) -> np.ndarray:
    network, constant = read_representation(answer)
    return cut_table(network, range(len(unary))) + constant - energies(unary, tables)


def right_shape_with(turn: Callable[[Node, Node], tuple[Node, Node]]) -> Callable[..., bool]:
    """The symptom of a network that is right up to a constant, once each arc has been turned."""

    def symptom(answer: Any, **case: Any) -> bool:
        arcs = [(*turn(u, v), c) for (u, v), c in read_representation(answer)[0].items()]
        return bool(read.close(np.ptp(overcharge((arcs, 0), **case)), 0))

    return symptom


def clipped(answer: Any, unary: np.ndarray, tables: Tables) -> bool:
    """Clipping only ever overcharges: on t-links, or on an n-link that could have been negative."""
    over = overcharge(answer, unary, tables)
    tempting = any(min(V[0, 1], V[1, 0]) < max(V[0, 0], V[1, 1], 0) for V in tables.values())
    return bool(over.min() > -1e-6 and (is_linear(over, len(unary)) or tempting))


regular_network = Exercise(
    "regular_network",
    network_cases,
    judge_network,
    hints=[
        "Keep an array of what each site pays extra for label 1. Start it, and the constant, from "
        "`unary`. Each table then adds to both, and to two arcs.",
        "Make the t-links last. If the extra e is negative, write e x as -e (1 - x) + e: an arc "
        "to t, and a little more for the constant.",
    ],
    mistakes=[
        Mistake(
            "a negative capacity is kept",
            "A negative price for label 1 is a positive price for label 0, plus a constant.",
            symptom=has_negative,
        ),
        Mistake(
            "the constant is dropped or wrong",
            "Your network is right. The constant must collect all that you took out of the costs: "
            "from the sites, from each table, and from turning a negative t-link round.",
            symptom=right_shape_with(lambda u, v: (u, v)),
        ),
        Mistake(
            "t-links inverted",
            "The arc s -> p is cut when p is on the sink side, so it is the price of label 1.",
            symptom=right_shape_with(invert_t_link),
        ),
        Mistake(
            "n-links reversed",
            "The arc p -> q is cut when p has label 0 and q has label 1.",
            symptom=right_shape_with(reverse_n_link),
        ),
        Mistake(
            "a negative capacity is clipped",
            "Your cuts cost too much, as they do when a negative number is dropped or made "
            "positive. Move it to the other t-link, and to the constant.",
            symptom=clipped,
        ),
        Mistake(
            "an arc is overwritten",
            "The tables of (p, q) and (q, p) use the same two arcs. Add to a capacity.",
            symptom=lambda answer, unary, tables: any((q, p) in tables for p, q in tables),
        ),
    ],
    forbidden=[gc.energy_network, gc.cubic_network, capacities],
)
