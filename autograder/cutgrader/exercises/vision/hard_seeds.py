"""Lesson 8, exercise 4: hard seeds."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import graphcuts as gc
from graphcuts.energy import all_energies
from graphcuts.vision import UNSEEDED

from ...checking import pictures, read
from ...checking.exercise import Case, Exercise, Mistake, Wrong

HUGE = 1e6  # the cases that defeat a fixed number have costs from here upwards


def problem(seeds: Any, unary: Any, right: Any = 0, down: Any = 0) -> Case:
    height, width = np.shape(seeds)
    return {
        "unary": np.array(unary, dtype=float),
        "right": np.full((height, width - 1), right, dtype=float),
        "down": np.full((height - 1, width), down, dtype=float),
        "seeds": np.array(seeds),
    }


def surrounded(label: int, data: float, right: Any, down: Any) -> Case:
    """A seed whose four neighbours all have the other label, which its own data prefer too."""
    seeds = np.full((3, 3), 1 - label)
    seeds[1, 1] = label
    unary = np.zeros((3, 3, 2))
    unary[1, 1, label] = data
    return problem(seeds, unary, right, down)


def seed_cases(rng: Generator) -> Iterator[Case]:
    yield problem([[1, -1]], [[[0, 9], [1, 3]]], right=0.5)  # against its data
    yield problem([[0, -1]], [[[9, 0], [3, 1]]], right=0.5)
    yield problem([[1, -1]], [[[0, 0], [0, 20]]], right=6)  # against a neighbour
    yield problem([[-1], [0]], [[[20, 0]], [[0, 0]]], down=6)
    yield problem([[1]], [[[0, 0]]])
    yield problem([[-1, -1]], [[[2, 0.5], [1, 3]]], right=1)
    yield problem([[1, 0]], [[[0, 9], [9, 0]]], right=4)
    yield problem([[1, 0]], [[[8, 9], [9, 8]]], right=4)
    yield problem([[1, -1]], [[[-9, 2], [-5, -1]]], right=2.5)
    for label in (0, 1):
        yield surrounded(label, 0, 5, 5)
        yield surrounded(label, 30, 2.5, 2.5)
        yield surrounded(label, 0, [[0, 0], [7.5, 7.5], [0, 0]], 0)
        yield surrounded(label, 0, 0, [[0, 7.5, 0], [0, 7.5, 0]])
        yield surrounded(label, 0, [[0, 0], [3, 3], [0, 0]], [[0, 3, 0], [0, 3, 0]])
    yield surrounded(1, 0, 2**15, 2**15)  # a margin of 1e-12 is lost in these sums
    for size in (HUGE, 1e100):  # each seed has a neighbour on its side, so rounding cannot matter
        yield problem([[1, -1]], [[[0, 5 * size], [3 * size, 0]]], right=size)
        yield problem([[0, 0, 1, 1]], np.zeros((1, 4, 2)), right=[[size, 4 * size, size]])
    for h, w in [(1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)] * 2:
        unary, seeds = rng.integers(-8, 20, (h, w, 2)) / 2, rng.integers(-1, 2, (h, w))
        right, down = (rng.integers(0, 16, shape) / 2 for shape in [(h, w - 1), (h - 1, w)])
        yield problem(seeds, unary, right, down)


def preference(unary: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """What a seed pays extra for defiance, and what any other pixel pays extra for label 1."""
    return np.where(seeds == 1, -1, 1) * (unary[..., 1] - unary[..., 0])


def judge_seeds(
    answer: Any, unary: np.ndarray, right: np.ndarray, down: np.ndarray, seeds: np.ndarray
) -> None:
    yours, free = read.array(answer, unary.shape), seeds == UNSEEDED
    if (moved := free & ~read.close(preference(yours, seeds), preference(unary, seeds))).any():
        y, x = np.argwhere(moved)[0]
        message = f"Pixel ({y}, {x}) is not a seed, but its preference between the labels changed."
        raise Wrong(message, yours=yours[y, x].tolist(), required=unary[y, x].tolist())

    # A constant a pixel changes no minimum, and without it a huge reward cannot swamp the sums.
    costs = np.minimum(yours - yours.min(axis=2, keepdims=True), 1e200)
    energies = all_energies(gc.Energy.grid(costs, gc.potts(2), right, down))
    labellings = gc.all_labellings(seeds.shape)
    obeys = ((labellings == seeds) | free).all(axis=(1, 2))
    rebel = int(np.argmin(np.where(obeys, np.inf, energies)))
    if not obeys.all() and energies[rebel] <= energies[obeys].min():
        labels, gap = labellings[rebel], energies[obeys].min() - energies[rebel]
        y, x = np.argwhere((labels != seeds) & ~free)[0]
        panels = {"seeds (-1 is none)": seeds, "a minimum, with your costs": labels}
        picture = pictures.images(panels, cmap="Blues", vmin=-1, vmax=1)
        how = f"is {gap:g} cheaper than" if gap else "ties with"
        message = (
            f"With your costs, the labelling {labels.tolist()} defies the seed at ({y}, {x}), and "
            f"{how} the best one that obeys every seed."
        )
        raise Wrong(message, yours=yours.tolist(), picture=picture)


def at_the_seeds(test: Callable[..., Any]) -> Callable[..., bool]:
    """A symptom from `test(new, old, around)`, if the other pixels are as they were.

    Each has a row a seed. `new` and `old` are its costs, as (obeying, defying), and `around` is
    the sum of its edges' weights.
    """

    def symptom(
        answer: Any, unary: np.ndarray, right: np.ndarray, down: np.ndarray, seeds: np.ndarray
    ) -> bool:
        yours, at = read.array(answer, unary.shape), seeds != UNSEEDED
        across, along = np.pad(right, ((0, 0), (1, 1))), np.pad(down, ((1, 1), (0, 0)))
        around = across[:, :-1] + across[:, 1:] + along[:-1] + along[1:]
        new, old = (np.where(seeds[..., None] == 1, D[..., ::-1], D)[at] for D in (yours, unary))
        return np.array_equal(yours[~at], unary[~at]) and bool(test(new, old, around[at]))

    return symptom


def margin(costs: np.ndarray) -> np.ndarray:
    return costs[:, 1] - costs[:, 0]


def tied_to_both(new: np.ndarray, old: np.ndarray, around: np.ndarray) -> bool:
    level = (margin(new) == 0) | read.close(margin(new), margin(old))
    return bool((level & (new > old).all(axis=1)).all())


def beats_only_its_edges(new: np.ndarray, old: np.ndarray, around: np.ndarray) -> bool:
    fine = np.maximum(new[:, 1], margin(new) - margin(old))  # whether it was set or added
    return bool(((fine > around) | read.close(fine, around)).all())


hard_seeds = Exercise(
    "hard_seeds",
    seed_cases,
    judge_seeds,
    hints=[
        "Take a labelling that defies a seed, and change that one pixel to obey. Which terms of "
        "the energy change, and by how much can they rise at the very most?",
        "Charge a fine for defiance that is strictly more than that. It need not be tight, so one "
        "fine for the whole picture will do. Remember both the data costs and the edges.",
    ],
    mistakes=[
        Mistake(
            "an infinite cost",
            "inf - inf is nan, and PyMaxflow can hang on either. Work out a finite fine.",
            symptom=lambda answer, **_: np.isinf(answer).any(),
        ),
        Mistake(
            "-1 is taken for a seed",
            "-1 means no seed. As an index it means the last label, and as a test it is True.",
            symptom=lambda answer, unary, seeds, **_: (
                np.shape(answer) == unary.shape
                and (np.asarray(answer) != unary)[seeds == UNSEEDED].any(axis=1).all()
                and UNSEEDED in seeds
            ),
        ),
        Mistake(
            "a fixed number",
            "Whatever number you choose, some costs or weights exceed it. Compute the fine from "
            "the input.",
            symptom=lambda answer, unary, right, **_: unary.max() + right.sum() >= HUGE,
        ),
        Mistake(
            "negative costs are not allowed for",
            "It goes wrong only where a cost is below 0. Such a cost shrinks a sum or a maximum, "
            "yet widens the gap between the labels. Use sizes or differences.",
            symptom=lambda answer, unary, **_: unary.min() < 0,
        ),
        Mistake(
            "a seed tied to both terminals",
            "Both labels are dear at the seed, so it has no new reason to prefer its own. Only "
            "the label that defies it should pay.",
            symptom=at_the_seeds(tied_to_both),
        ),
        Mistake(
            "the seeds are inverted",
            "These are costs. A seed of label 1 must find label 0 dear.",
            symptom=at_the_seeds(lambda new, old, around: (margin(new) < -around).all()),
        ),
        Mistake(
            "a seed can tie",
            "Defiance must cost more than it can save, or a minimum may still choose it. A margin "
            "of 1 will do, but rounding swallows a tiny one.",
            symptom=at_the_seeds(lambda new, old, around: (margin(new) >= around).all()),
        ),
        Mistake(
            "a seed too weak for the data term",
            "The seed outweighs its edges, but its own data costs still count against it.",
            symptom=at_the_seeds(beats_only_its_edges),
        ),
        Mistake(
            "a seed too weak for its neighbours",
            "The seed prefers its label, but all four of its edges can pull the other way at once.",
            symptom=at_the_seeds(lambda new, old, around: (margin(new) >= 0).all()),
        ),
    ],
    forbidden=[gc.hard_seeds],
)
