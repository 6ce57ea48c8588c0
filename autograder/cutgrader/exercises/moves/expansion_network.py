"""Lesson 6, exercise 4: the expansion network."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import graphcuts as gc
from graphcuts.network import Node

from ...checking import read
from ...checking.exercise import Case, Exercise, Mistake
from ..common import invert_t_link, reverse_n_link
from .shared import (
    AFTER,
    COMMON,
    CURRENT,
    EQUAL_ONLY,
    INVERTED,
    Arcs,
    Move,
    any_pair,
    behaviour,
    current_penalty,
    judge_move,
    model,
    no_arcs,
    one_fixed,
    random_cases,
    through_auxiliary,
    traps,
    unlike,
    unusual_numbers,
)

METRIC = np.array([[0, 2, 3], [2, 0, 4.5], [3, 4.5, 0]])


def expansion_cases(rng: Generator) -> Iterator[Case]:
    labellings = [[0], [0, 0], [0, 1], [1, 0], [0, 2], [2, 1], [2, 2], [0, 1, 1], [1, 1, 0]]
    yield from traps(METRIC, labellings, alpha=2)
    yield from traps(METRIC, [[1, 2, 0]], alpha=0)
    yield from random_cases(rng, swap=False)
    yield from unusual_numbers(METRIC, alpha=2)
    f = [2, 0, 1, *[2] * 8, 0, 1]  # the digits of both pairs read 112
    yield {"y": [1.0] * 13, "V": METRIC, "edges": [(1, 12, 1.0), (11, 2, 2.0)], "f": f, "alpha": 2}


def t_link_to_alpha(move: Move, p: int, q: int, w: float) -> Arcs:
    return through_auxiliary(move, p, q, w, ((p, q), "t", w * move.V[move.f[p], move.alpha]))


def t_link_from_source(move: Move, p: int, q: int, w: float) -> Arcs:
    return through_auxiliary(move, p, q, w, ("s", (p, q), w * move.V[move.f[p], move.f[q]]))


def shared_auxiliary(answer: Any, f: list[int], **_: Any) -> bool:
    """Arcs of capacity 0 count too, since one may have overwritten another pair's arc."""
    arcs = dict.fromkeys(answer, 1) if isinstance(answer, dict) else answer
    network, sites = read.network(arcs), range(len(f))
    spare = [v for v in gc.inner_nodes(network) if v not in sites]
    return any(sum((v, p) in network or (p, v) in network for p in sites) > 2 for v in spare)


def by_splitting(slip: str, **case: Any) -> Arcs:
    """Lesson 4's construction, with one slip: "transposed", "both ways" or "clipped"."""
    move, arcs = Move(**case), Arcs()
    extra = [(y - move.alpha) ** 2 - (y - label) ** 2 for y, label in zip(move.y, move.f)]
    for p, q, w in move.edges:
        table = w * move.V[list(move.choices(p))][:, list(move.choices(q))]
        (A, B), (C, D) = table.T if slip == "transposed" else table
        extra[p] += C - A
        extra[q] += D - C
        arcs += [(p, q, B + C - A - D), (q, p, (B + C - A - D) * (slip == "both ways"))]
    for p, cost in enumerate(extra):
        arcs += [("s", p, max(cost, 0)), (p, "t", max(-cost, 0) * (slip != "clipped"))]
    return arcs


def right_with(turn: Callable[[Node, Node], tuple[Node, Node]]) -> Callable[..., bool]:
    """The symptom of a network that is right once each arc has been turned."""

    def symptom(answer: Any, **case: Any) -> bool:
        judge_move([(*turn(u, v), c) for (u, v), c in read.network(answer).items()], **case)
        return True

    return symptom


expansion_network = Exercise(
    "expansion_network",
    expansion_cases,
    judge_move,
    behaviour=behaviour,
    hints=[
        "Start with the data: a site pays D(f[p]) on the source side and D(alpha) on the sink "
        "side. Several terms can land on one t-link, so add to it and do not overwrite it.",
        "The paper's way: name an auxiliary node after its pair, as (p, q). In the figure, match "
        "each of its three capacities to an entry of V, and remember w.",
        "Lesson 4's way: with x = 1 for the sink side, a table is A + (C - A) x_p + (D - C) x_q + "
        "(B + C - A - D) (1 - x_p) x_q. Total each site's share before you choose its t-link.",
    ],
    mistakes=[
        Mistake(CURRENT, AFTER, model(current_penalty, any_pair)),
        Mistake(
            "a pair with equal labels pays nothing",
            "It costs nothing now, so V of the current labels is 0. But what does it cost if just "
            "one of the two takes alpha?",
            model(no_arcs, lambda *pair: not unlike(*pair)),
        ),
        Mistake(
            EQUAL_ONLY,
            "A pair that differs has a term too. It is saved if both sites take alpha.",
            model(no_arcs, unlike),
        ),
        Mistake(
            "the auxiliary t-link uses V(f_p, alpha)",
            "That arc is cut when both sites keep their labels. What does the pair cost then?",
            model(t_link_to_alpha, unlike),
        ),
        Mistake(
            "the auxiliary t-link is at the wrong terminal",
            "It must be cut when the node is with the sites that keep their labels, at the source.",
            model(t_link_from_source, unlike),
        ),
        *COMMON,
        Mistake(
            "pairs with an alpha site are skipped",
            "That site cannot change, but its neighbour pays for their pair unless it takes alpha.",
            model(no_arcs, one_fixed),
        ),
        Mistake(
            "t-links inverted",
            INVERTED,
            symptom=right_with(invert_t_link),
        ),
        Mistake(
            "n-links reversed",
            "The arc p -> q is cut when p keeps its label and q takes alpha.",
            symptom=right_with(reverse_n_link),
        ),
        Mistake(
            "B and C are exchanged",
            "B is the cost when p keeps its label and q takes alpha. C is the other way round.",
            partial(by_splitting, "transposed"),
        ),
        Mistake(
            "the margin is on both arcs",
            "With these t-links, B + C - A - D is paid only when p keeps its label and q moves.",
            partial(by_splitting, "both ways"),
        ),
        Mistake(
            "a negative t-link is dropped",
            "A site that gains by taking alpha pays that much for staying, on its arc to t.",
            partial(by_splitting, "clipped"),
        ),
        Mistake(
            "two pairs share an auxiliary node",
            "An auxiliary node picks the cheaper side for one pair. Give each a name that no other "
            "pair can have, such as (p, q).",
            symptom=shared_auxiliary,
        ),
    ],
    forbidden=[gc.energy_network],
)
