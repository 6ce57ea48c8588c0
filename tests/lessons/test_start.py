"""What lesson 0 promises that a student will see."""

import numpy as np
import pytest

import graphcuts as gc
from cutgrader.grading.roles import points
from tests import course


def test_nothing_counts_towards_the_grade():
    assert sum(map(points, course.source("00_start").cells)) == 0


def test_the_noise_that_hides_the_horse_best():
    horse = gc.datasets.horse()
    assert np.array_equal(gc.flip_noise(horse, 1), 1 - horse)
    assert abs(np.corrcoef(gc.flip_noise(horse, 0.5).ravel(), horse.ravel())[0, 1]) < 0.03


@pytest.mark.slow
def test_the_first_try_fails_by_name_and_the_pieces_run(tmp_path):
    notebook = course.run_notebook(course.solved("00_start"), tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "error" not in [output.output_type for output in outputs]
    for promised in ("✗ wrong_pixels: differences cancel", "Hint 1 of 2", "pixels wrong"):
        assert promised in str(outputs)
