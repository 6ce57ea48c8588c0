"""What the autograder tells Gradescope. tests/slow/install/ runs the whole zip."""

import json
import os
import sys
import zipfile

import pytest

from cutgrader.checking.verdict import Verdict
from cutgrader.grading.doubts import Doubt
from cutgrader.grading.replay import Runner
from cutgrader.grading.result import Result
from cutgrader.lms import gradescope
from cutgrader.sandbox.interface import Unavailable
from cutgrader.sandbox.session import OutOfTime
from tests.mishaps import failed
from tests.sample import solved
from tests.school import graphcuts


@pytest.fixture
def greig(lessons):
    return next(lesson for lesson in lessons if lesson.name == "03_greig")


def test_work_that_cannot_be_graded_has_a_score_and_a_reason(greig):
    results = gradescope.results(greig, Result(problem="a.ipynb is damaged."))
    assert results["score"] == 0 and results["visibility"] == "visible"
    assert "a.ipynb is damaged" in results["output"] and "not your grade" in results["output"]


def test_a_doubt_earns_nothing_and_only_the_instructor_sees_its_reason(greig):
    verdicts = {name: Verdict(name, "wrong", "No.") for name in greig.checks}
    sure = gradescope.results(greig, Result(verdicts=verdicts))
    doubt = Doubt("check_restore", "The saved notebook shows a pass.")
    unsure = gradescope.results(greig, Result(verdicts=verdicts, doubts=[doubt]))
    assert "a person will look" in unsure["output"] and "person" not in sure["output"]
    *shown, hidden = unsure.pop("tests")
    assert shown == sure["tests"] and doubt.reason not in json.dumps(unsure)
    assert (hidden["visibility"], hidden["score"], hidden["output"]) == ("hidden", 0, doubt.reason)


def test_a_failure_of_the_grader_leaves_valid_results(new_class, tmp_path, monkeypatch):
    graphcuts("gradescope", new_class, "--lesson", "03_greig", "--output", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extract("settings.json", tmp_path / "root" / "source")
    monkeypatch.setattr(sys, "executable", os.devnull)  # so no worker can start
    with pytest.raises(Unavailable):
        gradescope.main(tmp_path / "root")
    results = json.loads((tmp_path / "root" / "results" / "results.json").read_bytes())
    assert results["score"] == 0 and "did not finish" in results["output"]


def test_an_endless_append_costs_one_exercise(sandbox, graded):
    endless = "def flip_llr(y, p):\n    x = []\n    while True:\n        x.append(b'1' * 9999)"
    runner = Runner(gradescope.within_limits(sandbox, 2026))
    assert failed(graded(solved("03_greig", flip_llr=endless), runner)) == {"flip_llr"}
    with runner.settings.sandbox.start(30) as session:
        assert session.ask(("run", "bytearray(500 * 2**20)", 0), 10).startswith("MemoryError")


@pytest.mark.parametrize("code", ["while True: pass", "__import__('time').sleep(999)"])
def test_one_step_gets_only_a_share_of_the_time_that_is_left(code, sandbox):
    settings = gradescope.within_limits(sandbox, 2026, seconds=20)
    with settings.sandbox.start(settings.wait_seconds) as session:
        assert session.ask(("run", "x = 1", 0), 999) == ""
        with pytest.raises(OutOfTime, match="whole notebook"):
            session.ask(("run", code, 0), 999)
