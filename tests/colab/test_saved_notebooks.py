"""A notebook that Colab saved is graded and updated like any other."""

import json

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from cutgrader.authoring.colab.notebooks import address_in, colab_notebook
from cutgrader.grading.cells import read_cells
from cutgrader.grading.lesson import Lesson
from cutgrader.grading.rebuild import rebuild
from tests import course, reissue, sample
from tests.colab.helpers import as_colab_saves
from tests.school import as_bytes, grades, graphcuts, hand_in

ADDRESS = "https://a.example/students.zip"
LOSSES = {
    "kept": {},
    "no_metadata": {"metadata": False},
    "no_ids": {"metadata": False, "ids": False},
}


def for_colab(lesson):
    return nbformat.reads(colab_notebook(lesson, ADDRESS, {}).decode(), 4)


def work_in(notebook, lesson):
    work = rebuild(read_cells(as_bytes(notebook)), lesson)
    return work.code, work.answers, {k: v for k, v in work.added.items() if v}, work.notes


@pytest.mark.parametrize("name", course.LESSONS)
def test_the_grader_finds_the_same_work_in_every_lesson(name):
    lesson = Lesson(name, course.untouched(name))
    solved = course.answered(for_colab(lesson), course.source(name), True, {})
    plain = work_in(course.solved(name), lesson)
    assert work_in(as_colab_saves(solved, metadata=False), lesson) == plain


def test_grades_are_the_same_and_as_final(root):
    """The written answer is blank, so any text that passed for the student's would make it wait."""
    answers = {"augment": "def augment(network, flow, path):\n    return {}"}
    notebook = for_colab(sample.released("02_cuts"))
    course.answered(notebook, sample.source("02_cuts"), False, answers)
    work = {
        student: [("Copy of 02_cuts.ipynb", as_colab_saves(notebook, **losses))]
        for student, losses in LOSSES.items()
    }
    hand_in(root, plain=sample.solved("02_cuts", False, **answers), laptop=notebook, **work)
    rows = grades(root, "02_cuts")
    assert len(rows) == 5 and 0 < float(rows["plain"]["score"]) < 18
    assert {(x["status"], x["score"]) for x in rows.values()} == {
        ("graded", rows["plain"]["score"])
    }


def test_a_picture_that_the_instructor_pasted_is_nobodys_answer():
    plain, picture = sample.untouched("02_cuts"), {"a.png": {"image/png": "AAAA"}}
    plain.cells.insert(1, new_markdown_cell("![a](attachment:a.png)", attachments=picture))
    lesson = Lesson("02_cuts", plain)
    for notebook in (plain, as_colab_saves(for_colab(lesson))):
        _, answers, added, _ = work_in(notebook, lesson)
        assert not added and all(cell.is_code for cell in answers.values())


def test_what_a_student_adds_to_colabs_cells_is_kept():
    lesson = sample.released("02_cuts")
    notebook = for_colab(lesson)
    notebook.cells[0].source += "\nimport heapq"
    notebook.cells[1].source = f"My proof.\n{notebook.cells[1].source}\nIt ends here."
    code, answers, _, _ = work_in(as_colab_saves(notebook), lesson)
    assert code[0] == "import heapq"
    assert [x.source for x in answers.values() if not x.is_code] == ["My proof.\n\nIt ends here."]


@pytest.mark.parametrize("losses", ["kept", "no_metadata"])
def test_an_update_keeps_the_work_and_the_install_cell(tmp_path, monkeypatch, losses):
    for module in ("classroom.update", "grading.lesson"):
        monkeypatch.setattr(f"cutgrader.{module}.COURSE", tmp_path / "course")
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    notebook = for_colab(
        Lesson(reissue.NAME, reissue.write_release(reissue.OLD, tmp_path / "course"))
    )
    course.cell_of(notebook, "wrong_pixels").source = reissue.WRONG_PIXELS
    path = tmp_path / f"Copy of {reissue.NAME}.ipynb"
    path.write_text(json.dumps(as_colab_saves(notebook, **LOSSES[losses])))
    assert "Nothing to update" in graphcuts("update", path)
    assert "wrong_pixels" in graphcuts("check", path)

    wanted = for_colab(
        Lesson(reissue.NAME, reissue.write_release(reissue.NEW, tmp_path / "course"))
    )
    course.cell_of(wanted, "wrong_pixels").source = reissue.WRONG_PIXELS
    assert "your work from 1 cell" in graphcuts("update", path)
    updated = nbformat.read(path, 4)
    assert updated.cells == wanted.cells and address_in(updated.cells) == ADDRESS
