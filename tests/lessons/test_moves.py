"""The numbers and claims in lesson 6's prose, and the algebra that its proofs rest on."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.checking.algebra import symbols
from cutgrader.checking.cuts import cut_table
from cutgrader.checking.notebook import assess
from cutgrader.checking.registry import find
from cutgrader.checking.signs import failing_point
from cutgrader.exercises.moves.shared import Move, build
from cutgrader.grading.roles import role
from graphcuts.runs import steps
from graphcuts.viz.moves import PAIR_NETWORKS, SWAP_EXAMPLE
from tests import course

PROSE = course.prose("06_moves")


def run_solved(lesson):
    """The names that the solved lesson binds, without its checks."""
    names = {"__name__": "__main__", "display": lambda picture: None}
    for cell in course.source(lesson).cells:
        if cell.cell_type == "code" and role(cell) != "check":
            exec(cell.source, names)
    return names


@pytest.fixture(scope="module")
def lesson():
    return run_solved("06_moves")


def test_icm_stops_above_the_truth(lesson):
    icm, truth = lesson["by_icm"].energy, lesson["tile_energy"](lesson["truth"])
    assert f"ICM stops at energy {icm:,.0f}, though the truth has only {truth:,.0f}" in PROSE


def test_the_swap_example():
    data = (np.array([-1, 2, 2])[:, None] - np.arange(3)) ** 2
    energy = gc.Energy(data, [(0, 1), (1, 2)], gc.truncated_quadratic(3))
    energies = [energy([a, b, 2]) for a, b in product((0, 1), repeat=2)]
    assert cut_table(SWAP_EXAMPLE, ["p", "q"]).tolist() == energies
    assert gc.swap_move(energy, [1, 0, 2], 0, 1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("name", PAIR_NETWORKS)
def test_both_networks_for_a_pair_have_its_table(name):
    assert cut_table(PAIR_NETWORKS[name], ["p", "q"]).tolist() == [4, 2, 3, 0]
    assert gc.cut_capacity(PAIR_NETWORKS[name], {"s", "p"}) == 2


def test_what_the_auxiliary_node_chooses_between():
    network = PAIR_NETWORKS["with an auxiliary node"]
    choices = [
        sorted(gc.cut_capacity(network, {"s", *keeping, *u}) for u in ("", "u"))
        for keeping in ("pq", "p", "q", "")
    ]
    assert choices == [[4, 2 + 3], [2, 3 + 4], [3, 2 + 4], [0, 2 + 3 + 4]]


def test_the_truncated_quadratic_is_not_regular():
    V = gc.truncated_quadratic(8, K=4)
    assert V[0, 1] + V[1, 2] - V[0, 2] - V[1, 1] == -2


def test_the_steppers_predictions(lesson):
    energy, zeros, truth = lesson["tile_energy"], lesson["zeros"], lesson["truth"]
    expansions, swaps = (list(steps(energy, zeros, method)) for method in ("expansion", "swap"))
    assert 1 not in truth and expansions[2].name == "the 1-expansion"
    assert f"It changes {np.mean(expansions[2].labels != expansions[1].labels):.0%} of" in PROSE
    assert np.mean(expansions[-1].labels == 1) < 0.01
    for trail, sweep in ((expansions, 8), (swaps, 28)):
        first, last = trail[0].energy, trail[-1].energy
        assert first - trail[sweep].energy > 0.99 * (first - last)
        assert round(last, -1) == 4620 < energy(truth)
    assert round((len(swaps) - 1) / (len(expansions) - 1)) == 4


def test_the_errors_in_the_comparison(lesson):
    errors = [gc.error_rate(labels, lesson["truth"]) for labels in lesson["estimates"].values()]
    phrases = "gets {:.0%} of", "down to {:.0%},", "the error is {:.0%}:", "and leaves {:.0%}."
    assert all(phrase.format(error) in PROSE for phrase, error in zip(phrases, errors, strict=True))


def test_three_swap_minima_of_one_energy(lesson):
    energy, (first, middle, last) = lesson["hard_energy"], lesson["runs"].values()
    assert f"has {middle.energy / first.energy - 1:.0%} more energy" in PROSE
    assert last.energy < middle.energy
    assert round(gc.error_rate(middle.labels, lesson["truth"]), 1) == 0.5
    for run, pair in product((first, middle, last), combinations(range(8), 2)):
        assert energy(gc.swap_move(energy, run.labels, *pair)) >= run.energy - 1e-6


def test_the_pieces_together_make_the_librarys_moves(lesson):
    energy, f = lesson["tile_energy"], lesson["zeros"]
    for alpha in range(8):
        f = gc.expansion_move(energy, f, alpha)
    sweep, swapped, end = map(energy, lesson["stages"].values())
    assert sweep == pytest.approx(energy(f))
    assert swapped == pytest.approx(energy(gc.swap_move(energy, f, 4, 5)))
    assert end < swapped < sweep


@pytest.mark.parametrize("name", ["swap_network", "expansion_network"])
def test_the_network_that_the_mistakes_depart_from_is_right(name):
    exercise = find(name)
    for case in exercise.cases(np.random.default_rng(1)):
        move = Move(**case)
        assert exercise.judge(build(move), **case) is None
        assert (gc.semimetric_fault if "beta" in case else gc.metric_fault)(move.V) is None


def test_only_plain_arithmetic_is_called_verified():
    proof = course.solution("metric_is_regular")
    for text, word in ((proof, "Verified"), (proof.replace("-w", "-abs(w)"), "Tested")):
        verdict = assess("metric_is_regular", course.define("metric_is_regular", text))
        assert verdict.passed and verdict.message.startswith(word)


def test_touching_zero_at_an_irrational_point():
    p = (symbols("x")["x"] ** 2 - 2) ** 2
    assert failing_point(p, 1) is None
    assert float(failing_point(p, 1, strict=True)) == pytest.approx(2**0.5, abs=1e-9)
    dented = p - Fraction(1, 10**30)
    assert dented.at({"x": failing_point(dented, 1)}) < 0
