"""What lesson 0 promises that a student will see."""

import numpy as np

import graphcuts as gc
from cutgrader.grading.roles import points
from tests import course


def test_nothing_counts_towards_the_grade():
    assert sum(map(points, course.source("00_start").cells)) == 0


def test_the_noise_that_hides_the_horse_best():
    horse = gc.datasets.horse()
    assert np.array_equal(gc.flip_noise(horse, 1), 1 - horse)
    assert abs(np.corrcoef(gc.flip_noise(horse, 0.5).ravel(), horse.ravel())[0, 1]) < 0.03
