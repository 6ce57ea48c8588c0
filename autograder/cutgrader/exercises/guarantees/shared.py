"""The judge of `tight_family` and `swap_trap`: families of problems with a bad local minimum.

Every condition is an inequality between polynomials in the parameter, which is decided exactly. The
judge does not test that `best` is optimal. A lower energy would only make the gap larger.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations, product
from typing import Any

import numpy as np

from ...checking import read
from ...checking.exercise import Mistake, Wrong
from ...checking.proofs import Parameter

MOST_SITES, MOST_LABELS = 4, 5
Labels = list[int]
Moves = list[tuple[str, Labels]]


@dataclass(frozen=True)
class RowProblem:
    """A problem on a row of sites, with two of its labellings."""

    D: list[list[Any]]
    V: list[list[Any]]
    stuck: Labels
    best: Labels

    def energy(self, f: Labels) -> Any:
        return sum(D[a] for D, a in zip(self.D, f)) + sum(self.V[a][b] for a, b in pairwise(f))

    def expansions(self) -> Moves:
        return [
            (f"Expanding label {alpha}", list(g))
            for alpha in range(len(self.V))
            for g in product(*[{a, alpha} for a in self.stuck])
        ]

    def swaps(self) -> Moves:
        return [
            (f"Swapping labels {pair[0]} and {pair[1]}", list(g))
            for pair in combinations(range(len(self.V)), 2)
            for g in product(*[pair if a in pair else [a] for a in self.stuck])
        ]


def read_table(answer: Any, name: str, most_rows: int, parameter: Parameter) -> list[list[Any]]:
    rows = [read.items(row, f"Each row of {name}") for row in read.items(answer, name)]
    if not 1 <= len(rows) <= most_rows:
        raise Wrong(f"{name} has {len(rows)} rows, but it must have from 1 to {most_rows}.")
    return [[parameter.read(x, f"Each entry of {name}") for x in row] for row in rows]


def read_row(answer: Any, parameter: Parameter) -> RowProblem:
    D, V, stuck, best = read.parts(answer, "D", "V", "stuck", "best")
    D, V = read_table(D, "D", MOST_SITES, parameter), read_table(V, "V", MOST_LABELS, parameter)
    if any(len(row) != len(V) for row in D + V):
        raise Wrong(
            f"V has {len(V)} rows, one for each label. So each row of D and of V must have "
            "that many entries."
        )
    stuck = read.labels(stuck, (len(D),), len(V), "`stuck`").tolist()
    return RowProblem(D, V, stuck, read.labels(best, (len(D),), len(V), "`best`").tolist())


def expect_hypotheses(row: RowProblem, c: Any, parameter: Parameter) -> None:
    """Raise `Wrong` unless D >= 0, and V is a metric whose factor is at most c."""
    V, labels, at_least = row.V, range(len(row.V)), parameter.at_least
    for (p, D), a in product(enumerate(row.D), labels):
        at_least(D[a], 0, f"D[{p}][{a}] = {{left}} is negative.")
    for a, sign in product(labels, (1, -1)):
        at_least(sign * V[a][a], 0, f"V is not a metric: V({a}, {a}) is not 0.")
    pairs = list(combinations(labels, 2))
    for a, b in permutations(labels, 2):
        entry = f"V is not a metric: V({a}, {b}) = {{left}}"
        at_least(V[a][b], 0, f"{entry}, but different labels must cost more than 0.", strict=True)
        at_least(V[a][b], V[b][a], f"{entry}, but V({b}, {a}) = {{right}}.")
    for (a, b), via in product(pairs, labels):
        detour = f"V({a}, {b}) = {{right}}, but the detour through {via} costs only {{left}}"
        at_least(V[a][via] + V[via][b], V[a][b], f"V is not a metric: {detour}.")
    for (a, b), (x, y) in product(pairs, pairs):
        spread = f"V({a}, {b}) = {{right}}, but V({x}, {y}) allows no entry above {{left}}"
        at_least(c * V[x][y], V[a][b], f"The factor of V is too large: {spread}.")


def expect_gap(row: RowProblem, moves: Moves, ratio: Any, name: str, parameter: Parameter) -> None:
    """Raise `Wrong` unless no move improves `stuck`, and E(stuck) >= ratio * E(best)."""
    stuck, best = row.energy(row.stuck), row.energy(row.best)
    for move, g in moves:
        lower = f"{move} gives {g}, and lowers the energy from {{right}} to {{left}}"
        parameter.at_least(row.energy(g), stuck, f"{row.stuck} is not stuck. {lower}.")
    parameter.at_least(best, 0, "E(best) is {left}, but a ratio needs it above 0.", strict=True)
    too_small = (
        f"The gap is too small: E(stuck) is {{left}}, but {name} times E(best) is {{right}}."
    )
    parameter.at_least(stuck, ratio * best, too_small)


def read_numeric_row(answer: Any) -> RowProblem:
    return read_row(answer, Parameter("", 0.0, low=0))


def only_large_moves_improve(moves: Callable[[RowProblem], Moves], answer: Any, **_: float) -> bool:
    row = read_numeric_row(answer)
    lower = [g for _, g in moves(row) if row.energy(g) < row.energy(row.stuck)]
    return bool(lower) and all(np.not_equal(g, row.stuck).sum() > 1 for g in lower)


NEGATIVE = Mistake(
    "a negative data cost",
    "With negative data costs you could get any ratio. That is why the theorem needs D >= 0.",
    symptom=lambda answer, **_: np.min(read_numeric_row(answer).D) < 0,
)
ONE_SITE = "it resists one-site moves only"
