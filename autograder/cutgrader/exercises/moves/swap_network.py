"""Lesson 6, exercise 2: the swap network."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import graphcuts as gc

from ...checking import read
from ...checking.exercise import Case, Exercise, Mistake
from .shared import (
    AFTER,
    COMMON,
    CURRENT,
    EQUAL_ONLY,
    Move,
    behaviour,
    both_free,
    current_penalty,
    held_by,
    judge_move,
    model,
    no_arcs,
    one_fixed,
    pair_arcs,
    random_cases,
    third_label_sites,
    traps,
    unlike,
    unusual_numbers,
)

SEMIMETRIC = np.array([[0, 2, 7], [2, 0, 3.5], [7, 3.5, 0]])


def swap_cases(rng: Generator) -> Iterator[Case]:
    labellings = [[0], [0, 0], [0, 1], [1, 1], [0, 2], [2, 1], [2, 2], [1, 2, 2], [2, 0, 1]]
    yield from traps(SEMIMETRIC, labellings, alpha=0, beta=1)
    yield from traps(SEMIMETRIC, [[1, 2, 0]], alpha=2, beta=0)
    yield from random_cases(rng, swap=True)
    yield from unusual_numbers(SEMIMETRIC, alpha=0, beta=1)


swap_network = Exercise(
    "swap_network",
    swap_cases,
    judge_move,
    behaviour=behaviour,
    hints=[
        "Give each free site two running totals: its cost as alpha and its cost as beta. The first "
        "is paid on the source side, so it goes on the arc to t.",
        "An edge has two free ends, one or none. With one, what does the free end pay to its fixed "
        "neighbour as alpha, and as beta? The free end may be p or q.",
    ],
    mistakes=[
        Mistake(
            "the swap touches a third label",
            "Only the sites that are alpha or beta take part. The others are constants.",
            symptom=lambda answer, **case: bool(
                third_label_sites(read.network(answer), Move(**case))
            ),
        ),
        Mistake(
            "fixed neighbours are ignored",
            "A neighbour with a third label stays put, but it may be nearer to alpha than to beta.",
            model(no_arcs, one_fixed),
        ),
        Mistake(
            "fixed neighbours are seen from one end only",
            "Each edge is listed once, and its fixed end may be p as well as q.",
            model(held_by, one_fixed),
        ),
        Mistake(CURRENT, AFTER, model(current_penalty, both_free)),
        Mistake(
            EQUAL_ONLY,
            "Two free neighbours have the same four choices, whatever their labels are now.",
            model(no_arcs, lambda *pair: both_free(*pair) and unlike(*pair)),
        ),
        Mistake(
            "n-links in one direction only",
            "A cut pays only for arcs towards the sink side, and either site may be the one there.",
            model(lambda *pair: pair_arcs(*pair)[:1], both_free),
        ),
        *COMMON,
    ],
    forbidden=[gc.energy_network],
)
