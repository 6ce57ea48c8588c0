"""The claims in lesson 8 that take long to confirm."""

import numpy as np
import pytest

from cutgrader.checking.notebook import assess
from graphcuts.viz.vision import STEREO_WEIGHTS
from tests import course
from tests.answers import all_answers
from tests.lessons.test_vision import bad, expanded


def test_the_stereo_widgets_predictions():
    best, best_for_potts = (min(STEREO_WEIGHTS, key=lambda w: bad(expanded(w, K))) for K in (3, 1))
    assert best in (10, 20) and best_for_potts > best
    assert all(bad(expanded(w), np.s_[:, :8]) > 0.5 for w in STEREO_WEIGHTS)
    floor = np.s_[100:, 20:130]
    assert len(np.unique(expanded(160)[floor])) <= 3 < len(np.unique(expanded(10)[floor]))


@pytest.mark.parametrize(
    "answer",
    [a for a in all_answers() if a.exercise in ("stereo_energy", "hard_seeds") and not a.expected],
    ids=str,
)
def test_right_answers_pass_under_other_secret_seeds(answer):
    function = course.define(answer.exercise, answer.source)
    assert all(assess(answer.exercise, function, secret).passed for secret in (1, 2, 3))


def test_the_last_cell_runs_the_solutions(tmp_path):
    outputs = course.run_notebook(course.solved("08_vision"), tmp_path).cells[-2].outputs
    assert "your disparities: 2" in outputs[-1].data["text/plain"]
