"""The numbers and claims in lesson 4's prose, and the exactness of its proofs."""

from itertools import combinations, product

import numpy as np
import pytest
from skimage.measure import euler_number, label

import graphcuts as gc
from cutgrader.checking.algebra import symbols
from cutgrader.checking.cuts import cut_table
from cutgrader.checking.notebook import assess
from cutgrader.exercises.regularity.shared import margin
from cutgrader.exercises.regularity.split_table import outside_margin
from cutgrader.exercises.regularity.submodular_witness import euler, objects
from graphcuts.viz import regularity as figures
from tests import course
from tests.answers import all_answers

PROSE = course.prose("04_regularity")
PROOFS = ("split_table", "arc_surplus", "triple_gadget")


def least_surplus(measure, shape):
    F = np.array([measure(x) for x in gc.all_labellings(shape)])
    f, g = np.indices((len(F), len(F)))
    return (F[f] + F[g] - F[f & g] - F[f | g]).min()


def test_the_skyline_prior_lets_nothing_float_and_beats_every_ising_prior():
    cells = course.source("04_regularity").cells
    cell = {}
    exec(next(c.source for c in cells if c.cell_type == "code"), cell)
    town, stand, agree = cell["town"], cell["stand"], cell["agree"]
    assert (np.diff(town, axis=0) >= 0).all() and (np.diff(stand, axis=0) >= 0).all()
    ising = [
        gc.error_rate(gc.restore(gc.flip_llr(cell["seen"], 0.25), beta), town)
        for beta in np.arange(0, 2, 0.1)
    ]
    assert gc.error_rate(stand, town) < min(ising)
    assert gc.error_rate(agree, town) < min(ising) + 0.005  # so the comparison is a fair one
    assert (np.diff(agree, axis=0) < 0).any()


def test_the_figures_agree_with_the_prose():
    assert cut_table({("x", "y"): 1, ("y", "x"): 6}, "xy").tolist() == [0, 1, 6, 0]
    assert cut_table({("x", "u"): 5, ("u", "y"): 2, ("s", "u"): 1}, "xy")[1] == 2
    text = figures.show_meet_and_join().text
    f, g, meet, join = (int(part.split()[-1]) for part in text.split(";"))
    assert f"its surplus is {f + g - meet - join}." in PROSE
    x, y, z = np.indices((2, 2, 2))
    cube = 2 * x * y * z - x * y - 2 * y * z - 2 * x * z
    assert [margin(cube[..., 0]), margin(cube[..., 1])] == [1, -1]


def test_the_widgets_predictions():
    assert "margin 0." in figures.draw_gadget(2, 1, 6, 5).text
    assert "Not regular" in figures.draw_gadget(2, 1, 6, 6).text
    assert "margin 2. Add -1 to each cut" in figures.draw_gadget(2, 1, 6, 3).text
    assert "margin 2." in figures.draw_gadget(4, 3, 6, 3).text
    x, y = np.indices((2, 2))
    assert [margin(x * y), margin(x * (1 - y))] == [-1, 1]
    for flips in product((0, 1), repeat=3):
        assert min(margin((x ^ a) * (y ^ b)) for a, b in combinations(flips, 2)) == -1


def test_which_global_properties_are_submodular():
    def circularity(x):
        perimeter = sum(np.abs(np.diff(np.pad(x, 1), axis=axis)).sum() for axis in (0, 1))
        return 4 * np.pi * x.sum() / max(perimeter, 1) ** 2

    for concave in (lambda n: n, np.sqrt, lambda n: min(n, 2)):
        assert least_surplus(lambda x, h=concave: h(x.sum()), (2, 3)) > -1e-12
    for measure in (objects, euler, circularity):
        assert least_surplus(measure, (2, 3)) < -0.1


def test_objects_and_the_euler_number_match_scikit_image():
    for x in np.random.default_rng(0).random((100, 5, 6)) < 0.65:
        assert euler(x) == euler_number(x, connectivity=1)
        assert objects(x) == label(x, connectivity=1).max()


@pytest.mark.parametrize(
    "x, ones, pairs, blocks, count",
    [
        ([[1, 1, 1], [1, 1, 1], [1, 0, 0]], 7, 8, 2, 1),
        ([[1, 1, 1], [1, 0, 1], [1, 1, 1]], 8, 8, 0, 1),
        ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], 4, 0, 0, 4),
    ],
)
def test_the_three_euler_numbers(x, ones, pairs, blocks, count):
    x = np.array(x)
    assert (x.sum(), sum(x[p] * x[q] for p, q in gc.grid_pairs(x.shape))) == (ones, pairs)
    assert (euler(x), objects(x)) == (ones - pairs + blocks, count)


@pytest.mark.parametrize("name", PROOFS)
def test_the_solution_is_verified_for_all_values(name):
    assert assess(name, course.define(name, course.solution(name))).message.startswith("Verified")


def test_only_plain_arithmetic_is_called_verified():
    needs_values = {"small_unary_terms", "with_a_branch", "with_arrays_and_a_filter", "with_max"}
    for answer in all_answers():
        if answer.exercise in PROOFS and answer.expected is None:
            verdict = assess(answer.exercise, course.define(answer.exercise, answer.source))
            start = "Tested" if answer.name in needs_values else "Verified"
            assert verdict.message.startswith(start), answer


def test_only_a_fixed_share_of_the_margin_is_always_a_capacity():
    A, B, C, D = symbols("A B C D").values()
    whole = B + C - A - D
    assert [outside_margin(whole * k, whole) for k in (0, 0.3, 1)] == [None] * 3
    for share in (-whole, 1.5 * whole, whole / 2 + 1e-9, B - A, whole * (0.5 + A * A / 10**12)):
        table = outside_margin(share, whole)
        assert whole.at(table) >= 0 and not 0 <= share.at(table) <= whole.at(table)
