"""The student's commands."""

import pytest

from cutgrader.classroom.lab import copy_lessons
from tests import course
from tests.school import download, graphcuts


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_check_gives_solved_100_and_untouched_0(lesson, tmp_path):
    download(tmp_path, {"a.ipynb": course.solved(lesson), "b.ipynb": course.untouched(lesson)})
    assert "(100%)" in graphcuts("check", tmp_path / "a.ipynb")
    assert "(0%)" in graphcuts("check", tmp_path / "b.ipynb", status=1)


def test_check_says_why_it_cannot_read_a_file(tmp_path):
    download(tmp_path, {"cut.ipynb": '{"cells": [', "other.ipynb": {"cells": []}})
    assert "cut short" in graphcuts("check", tmp_path / "cut.ipynb", status=1)
    assert "not one of this course's" in graphcuts("check", tmp_path / "other.ipynb", status=1)


def test_lab_never_copies_over_a_students_work(tmp_path):
    download(tmp_path, {"03_greig.ipynb": "mine"})
    assert len(copy_lessons(tmp_path)) == len(course.LESSONS) - 1
    assert (tmp_path / "03_greig.ipynb").read_text() == "mine" and copy_lessons(tmp_path) == []
