"""Lesson 6, exercise 5: the loop."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.random import Generator

import graphcuts as gc

from ...checking import read
from ...checking.exercise import Case, Exercise, Mistake, Wrong
from ..scales import NEAR, SMALL
from .shared import drawing


def dominoes(n: int) -> gc.Energy:
    """A row in which each site leaves label 0 only after the one before it: n / 2 sweeps."""
    unary = np.full((n, 3), 20.0)
    unary[:, 0] = [*[2.5] * (n - 1), 0.5]
    unary[np.arange(n), 2 - np.arange(n) % 2] = 0
    return gc.Energy(unary, gc.grid_edges((1, n)), gc.potts(3, 2))


def trail_cases(rng: Generator) -> Iterator[Case]:
    for unary, start in [
        ([[0, 3, 6], [6, 3, 0]], [1, 1]),  # the second move must build on the first
        ([[0, 4, 4], [4, 0, 4]], [0, 0]),  # the first label is idle
        ([[0, 2, 2], [0, 2, 2]], [0, 0]),  # nothing to do
        ([[1, 1, 1], [1, 1, 1]], [1, 1]),  # moves that change labels and gain nothing
        ([[2, 2, 1.5], [2, 2, 2]], [1, 1]),  # the last label gains a little
    ]:
        energy = gc.Energy(np.array(unary), [(0, 1)], gc.potts(3))
        yield {"energy": energy, "start": np.array(start)}
    for n in (2, 3, 5):
        yield {"energy": dominoes(n), "start": np.zeros(n, int)}
    for shape in [(1, 3), (2, 2), (2, 3), (3, 2), (3, 4), (4, 5)] * 2:
        n_labels = int(rng.integers(3, 6))
        costs, V = rng.integers(0, 16, (*shape, n_labels)) / 2, gc.truncated_absolute(n_labels, 2)
        yield {"energy": gc.Energy.grid(costs, V), "start": rng.integers(0, n_labels, shape)}
    yield {"energy": dominoes(24), "start": np.zeros(24, int)}
    slight = np.array([[2, 2, 1.5], [2, 2, 2]])
    for scaled, V in [(SMALL * slight, gc.potts(3, SMALL)), (8 * NEAR + slight, gc.potts(3))]:
        yield {"energy": gc.Energy(scaled, [(0, 1)], V), "start": np.array([1, 1])}
    tenths = gc.Energy([[0.2, 0.1, 0.4], [0.2, 0.3, 0]], [(0, 1)], gc.potts(3, 0.1))
    yield {"energy": tenths, "start": np.array([1, 0])}  # rounding lets a cut move a tied site


def read_trail(answer: Any, energy: gc.Energy) -> list[np.ndarray]:
    if isinstance(answer, np.ndarray) and answer.shape == energy.shape:
        raise read.wrong_type(answer, "The answer", "a list of labellings, from the start onwards")
    steps = read.items(answer, wanted="a list of labellings")
    return [read.labels(f, energy.shape, energy.n_labels, "Each labelling") for f in steps]


def judge_trail(answer: Any, energy: gc.Energy, start: np.ndarray) -> None:
    trail = read_trail(answer, energy)
    if not trail or not np.array_equal(trail[0], start):
        first = trail[0] if trail else "nothing"
        raise Wrong("The list must begin with the start.", yours=first, required=start)
    expect_best_moves(trail, energy)
    expect_local_minimum(trail, energy)


def expect_best_moves(trail: list[np.ndarray], energy: gc.Energy) -> None:
    for k, (f, g) in enumerate(pairwise(trail), start=1):
        step, panels = f"The step from entry {k - 1} to entry {k}", {"before": f, "yours": g}
        if not energy(g) < energy(f):
            change = f"from {energy(f):.10g} to {energy(g):.10g}"
            message = f"{step} takes the energy {change}. It must fall."
            raise Wrong(message, yours=trail)
        alpha, *others = np.unique(g[f != g]).tolist()
        if others:
            message = f"{step} gives sites both {alpha} and {others[0]}, so it is not an expansion."
            raise Wrong(message, yours=trail, picture=drawing(panels))
        best = gc.expansion_move(energy, f, alpha)
        if energy(best) < energy(g):
            message = (
                f"{step} reaches {energy(g):.10g}, but a {alpha}-expansion reaches "
                f"{energy(best):.10g}."
            )
            raise Wrong(message, yours=trail, picture=drawing({**panels, "the best move": best}))


def expect_local_minimum(trail: list[np.ndarray], energy: gc.Energy) -> None:
    for alpha in range(energy.n_labels):
        last, best = trail[-1], gc.expansion_move(energy, trail[-1], alpha)
        if energy(best) < energy(last):
            raise Wrong(
                f"You stop at energy {energy(last):.10g}, but expanding label {alpha} would still "
                f"lower it to {energy(best):.10g}.",
                yours=trail,
                picture=drawing({"your last labelling": last, f"after expanding {alpha}": best}),
            )


def loop(
    energy: gc.Energy,
    start: np.ndarray,
    again: Callable[[list[bool]], bool] = any,
    impatient: bool = False,
) -> list[np.ndarray]:
    """The loop, with its stop test open to mistakes. `again` sees which labels gained."""
    trail = [start]
    while True:
        gains = []
        for alpha in range(energy.n_labels):
            g = gc.expansion_move(energy, trail[-1], alpha)
            gains.append(energy(g) < energy(trail[-1]))
            if gains[-1]:
                trail.append(g)
            elif impatient:
                return trail
        if not again(gains):
            return trail


def aliased(answer: Any, energy: gc.Energy, start: np.ndarray) -> bool:
    """The moves were made, but the list holds one array over and over, or only a changed start."""
    trail = read_trail(answer, energy)
    moved = not np.array_equal(trail[0], start)
    repeated = trail if moved else trail[1:]
    return len(repeated) > (not moved) and all(np.array_equal(f, trail[-1]) for f in repeated)


def stale(answer: Any, energy: gc.Energy, start: np.ndarray) -> bool:
    """Some step is not the best move from the entry before it, but from an earlier one."""
    trail = read_trail(answer, energy)
    for k, alpha in product(range(2, len(trail)), range(energy.n_labels)):
        f, g = trail[k - 1], trail[k]
        if energy(g) < energy(f) and energy(g) != energy(gc.expansion_move(energy, f, alpha)):
            for earlier in trail[: k - 1]:
                old = gc.expansion_move(energy, earlier, alpha)
                if np.array_equal(g, old) or np.array_equal(g, np.where(old == alpha, alpha, f)):
                    return True
    return False


ALIAS = "After `g = f`, both names mean one array, and a change to g changes f. Make a new array."
STOP = "One idle label proves nothing. Stop only when every label is idle at the same labelling."

expansion_trail = Exercise(
    "expansion_trail",
    trail_cases,
    judge_trail,
    hints=[
        "np.where(mask, alpha, f) makes the candidate as a new array. Take f from the end of your "
        "list each time, so that it is never out of date.",
        "Put a loop over the labels inside a while loop. Repeat if the sweep added to the list.",
    ],
    mistakes=[
        Mistake(
            "a single sweep",
            "A later move can give an earlier label something new to gain. Sweep again.",
            partial(loop, again=lambda gains: False),
        ),
        Mistake("the stop test is inside the label loop", STOP, partial(loop, impatient=True)),
        Mistake(
            "only the last label decides when to stop", STOP, partial(loop, again=lambda g: g[-1])
        ),
        Mistake(
            "no move is ever accepted",
            f"Is the candidate being compared with itself? {ALIAS}",
            lambda energy, start: [start],
        ),
        Mistake("the candidate aliases the current labelling", ALIAS, symptom=aliased),
        Mistake(
            "a move is built from stale labels",
            "The pair terms depend on the labels. Make each move from the latest labelling.",
            symptom=stale,
        ),
    ],
    forbidden=[gc.expansion],
)
