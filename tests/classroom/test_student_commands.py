"""The student's commands."""

from unittest.mock import Mock

import pytest

import start
from cutgrader.classroom.lab import lab_command
from cutgrader.classroom.update import copy_lessons
from tests import course
from tests.course import cell_of
from tests.reissue import FIND_INK, NAME, NEW, WRONG_PIXELS, write_release
from tests.school import download, graphcuts, run, snapshot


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


def test_a_students_own_random_py_does_not_stop_jupyterlab(tmp_path):
    download(tmp_path, {"random.py": "raise SystemExit('mine')"})
    assert run(*lab_command(tmp_path, ["--version"]), cwd=tmp_path).strip().startswith("4.")


def test_an_option_that_the_user_gives_replaces_ours(tmp_path):
    copy_lessons(tmp_path)
    assert f"--LabApp.default_url=/lab/tree/{course.LESSONS[0]}.ipynb" in lab_command(tmp_path)
    mine = "--LabApp.default_url=/doc"
    assert [x for x in lab_command(tmp_path, [mine]) if "default_url" in x] == [mine]


@pytest.mark.parametrize("inside", [".", "my-lessons"])
def test_check_finds_the_lessons_and_runs_none_that_is_untouched(inside, tmp_path, monkeypatch):
    copy_lessons(tmp_path / "my-lessons")
    monkeypatch.chdir(tmp_path / inside)
    monkeypatch.delattr("cutgrader.grading.own_check.grade_notebook")
    rows = graphcuts("check", status=1).splitlines()[1 : len(course.LESSONS) + 1]
    assert [row.split()[0] for row in rows] == [f"{name}.ipynb" for name in course.LESSONS]
    assert all("not started" in row for row in rows)


def test_check_says_when_it_finds_no_lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "no lessons here" in graphcuts("check", status=1)
    assert "No notebook there" in graphcuts("check", tmp_path, status=1)


@pytest.mark.parametrize("files", [{}, {"Untitled.ipynb": {"cells": []}}])
def test_update_gives_a_new_student_their_own_copies(files, tmp_path, monkeypatch):
    monkeypatch.chdir(download(tmp_path, files))
    assert "Copied 00_start.ipynb, " in graphcuts("update")
    assert [path.stem for path in sorted(tmp_path.glob("my-lessons/*.ipynb"))] == course.LESSONS
    assert "Nothing to update" in graphcuts("update")


@pytest.mark.parametrize("inside, named", [(".", []), ("my-lessons", []), (".", ["my-lessons"])])
def test_update_adds_a_missing_lesson_and_keeps_the_rest(inside, named, tmp_path, monkeypatch):
    mine = tmp_path / "my-lessons"
    copy_lessons(mine)
    download(mine, {"03_greig.ipynb": course.solved("03_greig")})
    before = snapshot(tmp_path)
    (mine / "02_cuts.ipynb").unlink()
    monkeypatch.chdir(tmp_path / inside)
    assert "Copied 02_cuts.ipynb to " in graphcuts("update", *named)
    assert snapshot(tmp_path) == before


def test_lessons_that_nbgrader_fetched_are_found_and_get_no_others(tmp_path, monkeypatch):
    files = {f"{name}/{name}.ipynb": course.untouched(name) for name in ("02_cuts", "03_greig")}
    files |= {"Untitled.ipynb": {"cells": []}, "old/02_cuts.ipynb": course.untouched("02_cuts")}
    monkeypatch.chdir(download(tmp_path, files))
    before = snapshot(tmp_path)
    table = graphcuts("check", status=1)
    assert table.count("not started") == 2 and "03_greig.ipynb" in table
    for folder in (tmp_path, tmp_path / "02_cuts"):
        monkeypatch.chdir(folder)
        assert "Nothing to update" in graphcuts("update")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("inside", [".", "source", "submitted/ann"])
def test_a_class_folder_holds_no_lessons_of_ones_own(inside, root, stand_in, monkeypatch):
    download(root, {"submitted/ann/02_cuts/02_cuts.ipynb": course.untouched("02_cuts")})
    monkeypatch.chdir(root / inside)
    before = snapshot(root)
    assert "no lessons here" in graphcuts("check", status=1)
    assert "No notebook there" in graphcuts("update", status=1)
    assert snapshot(root) == before


@pytest.fixture
def answered(tmp_path, monkeypatch):
    """Makes a copy of a small lesson with these answers."""
    monkeypatch.setattr("cutgrader.grading.lesson.COURSE", tmp_path / "course")

    def make(**answers):
        notebook = write_release(NEW, tmp_path / "course")
        for name, source in answers.items():
            cell_of(notebook, name).source = source
        return notebook

    return make


def test_check_shows_what_is_left_in_a_folder(answered, tmp_path):
    files = {
        "a.ipynb": '{"cells": [',
        "b.ipynb": answered(wrong_pixels=WRONG_PIXELS + " + 1"),
        "c.ipynb": answered(wrong_pixels=WRONG_PIXELS, find_ink="def find_ink(:", why="So."),
        "d.ipynb": answered(wrong_pixels=WRONG_PIXELS, find_ink=FIND_INK, why="So."),
        "e.ipynb": answered(why="So."),
        f"{NAME}.ipynb": answered(),
        "scratch.ipynb": {"cells": []},
    }
    table = graphcuts("check", download(tmp_path / "mine", files), status=1)
    assert [" ".join(line.split()) for line in table.splitlines()[1:9]] == [
        f"{NAME}.ipynb 0 / 2 0 / 4 not started: 3 to do, 1 starred",
        "b.ipynb 0 / 2 0 / 4 not right yet: wrong_pixels",
        "to do: find_ink*",
        "to write: why",
        "c.ipynb 1 / 2 2 / 4 not right yet: find_ink*",
        "d.ipynb 2 / 2 4 / 4 nothing",
        "e.ipynb 0 / 2 0 / 4 to do: wrong_pixels, find_ink*",
        "Total 3 / 10 6 / 20",
    ]
    assert "a.ipynb is damaged" in table and "scratch" not in table


def test_check_of_a_folder_succeeds_if_every_check_passes(answered, tmp_path):
    files = {"a.ipynb": answered(wrong_pixels=WRONG_PIXELS, find_ink=FIND_INK)}
    assert "to write: why" in graphcuts("check", download(tmp_path / "mine", files))


@pytest.mark.parametrize("name", ["check", "update"])
def test_start_py_names_the_lessons_beside_it(name, tmp_path, monkeypatch):
    monkeypatch.setattr(start, "MY_LESSONS", tmp_path)
    monkeypatch.setattr(start, "install", Mock())
    monkeypatch.setattr(start, "subprocess", Mock())
    monkeypatch.setenv("PATH", "")
    start.main([name])
    assert start.subprocess.Popen.call_args.args[0][-2:] == [name, str(tmp_path)]
