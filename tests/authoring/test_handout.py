"""What an instructor's edits to source/ do to the students' copy, and to the other lessons."""

import copy
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from cutgrader.authoring.release import release
from cutgrader.classroom import update
from cutgrader.errors import UserError
from tests import sample
from tests.course import cell_of
from tests.sample import solved
from tests.school import download, editing, graphcuts, scores

CUTS, GREIG = "02_cuts", "03_greig"
LINE = "return np.where(y == 1, strength, -strength)"


def released_with(*cells, lesson=GREIG):
    source = copy.deepcopy(sample.source(lesson))
    source.cells[1:1] = cells
    return release(source, lesson)


def add(root, lesson, *cells):
    with editing(root, lesson) as source:
        source.cells += cells


def in_release(root, lesson):
    place = root / "release" / lesson
    return {path.relative_to(place).as_posix() for path in place.rglob("*") if path.is_file()}


def student_folder(root, tmp_path, monkeypatch):
    """What `graphcuts lab` copies out of the class's zip."""
    shutil.rmtree(unpacked := tmp_path / "student", ignore_errors=True)
    with zipfile.ZipFile(root / "students.zip") as archive:
        archive.extractall(unpacked)
    monkeypatch.setattr(update, "COURSE", unpacked / "graphcuts-course/src/cutgrader/course")
    mine = unpacked / "my-lessons"
    return {name: (mine / name).read_bytes() for name in update.copy_lessons(mine)}


def test_students_get_the_files_that_the_lesson_uses_and_no_others(root, tmp_path, monkeypatch):
    used = ["a b.png", "figures/é.svg", "by-label.png", "notes.pdf", "data/coins.npy", "data/x.csv"]
    used += ["helper.py"]
    private = ["answers.pdf", "figures/answer.png", "marking.png", "key.npy", "data/key.csv"]
    download(root / "source" / CUTS, {name: f"<{name}>" for name in used + private})
    download(root, {"outside.png": "<outside>", f"release/{CUTS}/old.pdf": "<old>"})
    text = f"""![](a%20b.png) <img src="./figures/é.svg" width=300> ![x][label] ![](absent.png)
[Notes](notes.pdf#page=2), and [this file]({CUTS}.ipynb). ![](../../outside.png)
`answers.pdf` will be posted on Friday. <!-- ![](answers.pdf) -->

[label]: by-label.png"""
    code = """import helper  # not "answers.pdf"
np.load('./data/coins.npy'), open(Path("data") / "x.csv")"""
    add(root, CUTS, new_markdown_cell(text), new_code_cell(code))
    with editing(root, CUTS) as source:
        cell_of(source, "why_they_meet").source += "\n\n![](marking.png)"
        answer = cell_of(source, "cut_capacity")
        answer.source = answer.source.replace("### END", "np.load('key.npy')\n    ### END")

    said = graphcuts("init", root)
    assert in_release(root, CUTS) == {f"{CUTS}.ipynb", *used}
    files = student_folder(root, tmp_path, monkeypatch)
    assert b"BEGIN SOLUTION" not in files.pop(f"{CUTS}.ipynb") + files.pop(f"{GREIG}.ipynb")
    assert files == {name: f"<{name}>".encode() for name in used}
    assert f"do not get {', '.join(sorted(private))}." in said
    assert "cannot see ../../outside.png, absent.png." in said

    download(root / "source" / CUTS, {"a b.png": "redrawn"})
    with editing(root, CUTS) as source:
        source.cells.pop()
    graphcuts("init", root)
    files = student_folder(root, tmp_path, monkeypatch)
    assert files["a b.png"] == b"redrawn" and "helper.py" not in files.keys() | in_release(
        root, CUTS
    )


def test_a_linked_file_that_holds_solutions_is_refused(root):
    download(root / "source" / CUTS, {"copy.ipynb": sample.source(CUTS)})
    add(root, CUTS, new_markdown_cell("[A spare copy](copy.ipynb)"))
    assert f"{CUTS}: in the file copy.ipynb, students would see" in graphcuts(
        "init", root, status=1
    )
    assert in_release(root, CUTS) == {f"{CUTS}.ipynb"}
    with zipfile.ZipFile(root / "students.zip") as archive:
        assert not any("copy.ipynb" in name for name in archive.namelist())


def test_two_lessons_may_share_a_file_but_not_only_its_name(root):
    for lesson in (CUTS, GREIG):
        download(root / "source" / lesson, {"figure.png": "same"})
        add(root, lesson, new_markdown_cell("![](figure.png)"))
    graphcuts("init", root)
    download(root / "source" / CUTS, {"figure.png": "other"})
    assert "different files called figure.png" in graphcuts("init", root, status=1)


@pytest.mark.parametrize(
    "cell, points, heading",
    [
        ("check_cut_capacity", 5, "### Exercise 1: the capacity of a cut (5 points)"),
        ("check_cut_capacity", 1, "### Exercise 1: the capacity of a cut (1 point)"),
        ("check_cut_capacity", 0, "### Exercise 1: the capacity of a cut (no points)"),
        ("why_they_meet", 2.5, "### Written answer: why they meet (2.5 points)"),
    ],
)
def test_a_heading_shows_the_true_points(cell, points, heading):
    source = copy.deepcopy(sample.source(CUTS))
    cell_of(source, cell).metadata.nbgrader.points = points

    def lines(notebook):
        return {line for cell in notebook.cells for line in cell.source.splitlines()}

    assert lines(release(source, CUTS)) - lines(sample.untouched(CUTS)) == {heading}


def test_a_heading_over_several_exercises_shows_their_sum():
    source = copy.deepcopy(sample.source(GREIG))
    for cell in source.cells:
        cell.source = cell.source.replace("\n## ", "\n### ").removeprefix("## ")
    text = "## Fit 3 points (1 mark, in all)\n\n```\n# a comment (7 points)\n```"
    source.cells.insert(1, new_markdown_cell(text))
    assert release(source, GREIG).cells[1].source == text.replace("1 mark", "20 marks")


@pytest.mark.parametrize(
    "sentence",
    [
        "A model answer will be posted on Friday.",
        "Model answers will be posted on Friday.",
        "Model answer to question 2 will be posted on Friday.",
        "On Friday we will post a\nmodel answer.",
        "Read the **marking guide** first. Marking guide and rubric are on Canvas.",
        "SEND SOLUTIONS BY FRIDAY. THERE IS NO WEEKEND MARKING.",
    ],
)
def test_an_ordinary_sentence_is_no_leak(sentence):
    assert released_with(new_markdown_cell(sentence)).cells[1].source == sentence


@pytest.mark.parametrize(
    "cell, reason",
    [
        (new_markdown_cell("**Model answer.** Every flow crosses it."), "start of a model answer"),
        (new_markdown_cell("Prove it. *Marking guide*: 1 point."), "start of a model answer"),
        (new_markdown_cell("### MODEL ANSWER\nIt crosses."), "start of a model answer"),
        (new_markdown_cell("**Model answer to question 2.** Yes."), "start of a model answer"),
        (new_markdown_cell("marking guide: 1 point"), "start of a model answer"),
        (new_code_cell("### BEGN SOLUTION\nx = 1\n### END SOLUTION"), "looks like a marker"),
        (new_code_cell("# model answer\nx = 1"), "start of a model answer"),
        (new_markdown_cell("=== BEGIN MARK SCHEME ==="), "looks like a marker"),
        (new_code_cell("### BEGIN HIDDEN TESTS"), "looks like a marker"),
        (new_code_cell(LINE), "solution to flip_llr"),
        (new_code_cell("### BEGIN SOLUTION\nx = 1\n### END SOLUTION"), "non-solution cell"),
    ],
)
def test_a_leak_is_refused_with_the_lesson_the_cell_and_the_reason(cell, reason):
    with pytest.raises(UserError, match=f"{GREIG}: in cell 2, .*{reason}"):
        released_with(cell)


def leak(root):
    add(root, CUTS, new_markdown_cell("**Model answer.** A secret."))


def same_id_twice(root):
    with editing(root, CUTS) as source:
        cell_of(source, "augment").metadata.nbgrader.grade_id = "max_flow"


def points_removed(root):
    with editing(root, CUTS) as source:
        del cell_of(source, "check_augment").metadata.nbgrader["points"]


def cut_short(root):
    download(root / "source" / CUTS, {f"{CUTS}.ipynb": '{"cells": ['})


def not_a_notebook(root):
    download(root / "source" / CUTS, {f"{CUTS}.ipynb": "[]"})


def old_metadata(root):
    with editing(root, CUTS) as source:
        cell_of(source, "augment").metadata.nbgrader.schema_version = 1


def renamed(root):
    (root / "source" / CUTS / f"{CUTS}.ipynb").rename(root / "source" / CUTS / "new.ipynb")


def test_a_fault_in_one_lesson_leaves_the_others_and_its_own_grades(root, tmp_path, monkeypatch):
    work = {f"ann/{x}/{x}.ipynb": solved(x, written=False) for x in (CUTS, GREIG)}
    download(root / "submitted", work)
    graphcuts("grade", root)
    path = root / "source" / CUTS / f"{CUTS}.ipynb"
    good = path.read_bytes()
    for fault, reason in {
        leak: "A secret",
        same_id_twice: "max_flow",
        points_removed: "check_augment",
        cut_short: "cannot be read",
        not_a_notebook: "cannot be read",
        old_metadata: "schema version",
        renamed: "is missing",
    }.items():
        fault(root)
        shutil.rmtree(root / "release" / CUTS, ignore_errors=True)
        (root / "grades.csv").unlink()
        graphcuts("grade", root, "--lesson", GREIG)
        assert (scores(root, CUTS), scores(root, GREIG)) == ({"ann": "18"}, {"ann": "20"})
        assert reason in graphcuts("grade", root)
        assert reason in graphcuts("grade", root, "--lesson", CUTS, status=1)
        path.write_bytes(good)

    leak(root)
    assert "A secret" in graphcuts("init", root, status=1)
    assert f"not have your changes to {CUTS}" in graphcuts("init", root, "--lesson", "00_start")
    files = student_folder(root, tmp_path, monkeypatch)
    assert nbformat.reads(files[f"{CUTS}.ipynb"].decode(), 4).cells == sample.untouched(CUTS).cells
    assert "00_start.ipynb" in files
    graphcuts("report", root, "--lesson", GREIG)

    path.write_bytes(good)
    assert "Nothing needs a person" in graphcuts("grade", root)


def test_a_lesson_whose_exercise_is_gone_does_not_block_the_others(root):
    code = """from dataclasses import replace
from cutgrader.exercises import greig
mine = replace(greig.restore, name="mine")"""
    download(root / "checks", {"mine.py": code})
    with editing(root, GREIG) as source:
        cell_of(source, "check_restore").source = 'check("mine", restore)'
    download(root / "submitted", {f"ann/{GREIG}/a.ipynb": solved(GREIG)})
    graphcuts("grade", root)
    (root / "checks" / "mine.py").unlink()
    download(root / "submitted", {f"ann/{CUTS}/a.ipynb": solved(CUTS, written=False)})
    assert "no such exercise is defined" in graphcuts("grade", root)
    assert (scores(root, CUTS), scores(root, GREIG)) == ({"ann": "18"}, {"ann": ""})


def test_a_class_gains_a_lesson_only_when_it_is_named(root):
    def handed_out():
        with zipfile.ZipFile(root / "students.zip") as archive:
            return {name.rpartition("/")[2] for name in archive.namelist() if ".ipynb" in name}

    graphcuts("init", root)
    assert handed_out() == {f"{CUTS}.ipynb", f"{GREIG}.ipynb"}
    graphcuts("init", root, "--lesson", "13_project")
    assert handed_out() == {f"{CUTS}.ipynb", f"{GREIG}.ipynb", "13_project.ipynb"}
