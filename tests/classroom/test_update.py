"""A student's copy of a lesson that is then reissued."""

import shutil
import zipfile

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from cutgrader.authoring.carry_over import ANSWERS, NEEDED
from cutgrader.authoring.copies import OLD_VERSIONS
from cutgrader.classroom import lab
from cutgrader.grading.lesson import installed_lessons
from cutgrader.grading.roles import grade_id, role
from cutgrader.submissions.grade_folder import read_folder
from cutgrader.submissions.recognising import Recogniser
from tests import course
from tests.course import cell_of
from tests.mishaps import strip_metadata
from tests.reissue import FIND_INK, NAME, NEW, OLD, WRONG_PIXELS, add_after, holding, write_release
from tests.school import download, graphcuts
from tests.store.test_stored import RELEASED

PICTURE = {"a.png": {"image/png": "AAAA"}}


class Student:
    """`notebook` is their copy of the old release. The new release is installed."""

    def __init__(self, tmp_path, monkeypatch, is_stamped):
        self.course, self.folder = tmp_path / "course", tmp_path / "my-lessons"
        self.path = self.folder / f"{NAME}.ipynb"
        for module in ("classroom.lab", "classroom.update", "grading.lesson"):
            monkeypatch.setattr(f"cutgrader.{module}.COURSE", self.course)
        monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
        monkeypatch.chdir(tmp_path)
        write_release(OLD, self.course)
        lab.copy_lessons(self.folder)
        if not is_stamped:
            shutil.copy(self.course / self.path.name, self.path)
        self.notebook, self.new = self.read(), write_release(NEW, self.course)

    def read(self):
        return nbformat.read(self.path, as_version=4)

    def answer(self, source=WRONG_PIXELS):
        cell_of(self.notebook, "wrong_pixels").source = source

    def save(self):
        nbformat.write(self.notebook, self.path)

    def update(self, status=0):
        self.save()
        self.report = graphcuts("update", status=status)
        self.notebook = self.read()
        nbformat.validate(self.notebook)
        return self.notebook

    def own(self):
        """The text of each cell that the new release does not have."""
        released = {cell.source for cell in self.new.cells}
        return [cell.source for cell in self.read().cells if cell.source not in released]

    def above(self, text):
        cells = self.notebook.cells
        return cells[cells.index(holding(self.notebook, text)) - 1].source


@pytest.fixture(params=["stamped", "from release 0.1.0"])
def student(request, tmp_path, monkeypatch):
    return Student(tmp_path, monkeypatch, request.param == "stamped")


@pytest.fixture
def stamped(tmp_path, monkeypatch):
    return Student(tmp_path, monkeypatch, True)


def test_work_is_carried_over_and_the_old_text_is_not(student):
    old, output = student.notebook, new_output("display_data", {"image/png": "AAAA"})
    student.answer()
    cell_of(old, "why").update(source="See ![](attachment:a.png)", attachments=PICTURE)
    holding(old, "import numpy").source = "import math\n" + holding(old, "import numpy").source
    holding(old, "about paper").source += "\n\nAsk about this."
    add_after(old, "about counting", new_code_cell("def helper(): ..."))
    add_after(old, "of a scanner", new_code_cell("draw()", outputs=[output]), new_code_cell(""))

    new = student.update()
    own = ["Ask about this.", "import math", "def helper(): ...", WRONG_PIXELS, "draw()"]
    assert student.own() == [*own, "See ![](attachment:a.png)"]
    assert cell_of(new, "wrong_pixels").source == WRONG_PIXELS
    assert cell_of(new, "why").attachments == PICTURE
    assert holding(new, "draw()").outputs == [output]
    assert "import numpy" in student.above("import math")
    assert "New words about counting" in student.above("def helper")
    assert "New words about the noise" in student.above("draw()")
    released = [cell.id for cell in student.new.cells]
    assert [cell.id for cell in new.cells if cell.id in released] == released
    assert "Nothing to update" in graphcuts("update")


def test_old_code_that_an_answer_needs_comes_too(student):
    student.answer(WRONG_PIXELS.replace("np.", ""))
    student.update()
    assert student.own()[0] == "# From the old version\nfrom numpy import count_nonzero"
    assert "✓ wrong_pixels" in graphcuts("check", student.path, status=1)


def test_an_import_still_comes_first_when_the_exercises_change_places(stamped):
    stamped.update()
    stamped.answer(f"import math\n{WRONG_PIXELS} * math.floor(1)")
    cell_of(stamped.notebook, "find_ink").source = f"{FIND_INK} * math.floor(1)"
    write_release([*NEW[:2], *NEW[7:10], *NEW[2:7], *NEW[10:]], stamped.course)
    stamped.update()
    assert stamped.above("def find_ink") == f"{NEEDED}\nimport math"
    assert NEEDED not in stamped.above("def wrong_pixels")


def test_a_changed_cell_is_kept_whole(student):
    holding(student.notebook, "level = 100").source = "level = 5\nprint(level)"
    holding(student.notebook, "in both").source = "print('mine')"
    same = holding(student.new, "in both").id
    assert holding(student.update(), "mine").id == same
    assert student.own() == [
        "# Edited in the old version\nlevel = 5\nprint(level)",
        "print('mine')",
    ]


def test_a_word_changed_in_the_old_text_is_kept(student):
    cell = holding(student.notebook, "about paper")
    cell.source = cell.source.replace("Old words about paper", "My words about paper")
    assert "My words about paper." in student.update().cells[1].source


def test_a_note_in_an_unanswered_cell_is_kept(student):
    cell = cell_of(student.notebook, "wrong_pixels")
    cell.source = cell.source.replace("Old.", "Old. Try np.sum?")
    assert "Try np.sum?" in cell_of(student.update(), "wrong_pixels").source


def test_a_function_that_is_mended_later_stays_after_its_helper(student):
    student.answer("def wrong_pixels(picture, truth):\n    return 0")
    mended = WRONG_PIXELS.replace("np.count_nonzero", "count")
    student.notebook.cells += [new_code_cell("count = np.sum"), new_code_cell(mended)]
    assert [cell.source for cell in student.update().cells[-2:]] == ["count = np.sum", mended]


def test_the_answer_to_a_removed_exercise_becomes_a_plain_cell(student):
    student.answer()
    student.update()
    cell_of(student.notebook, "find_ink").source = "def find_ink(grey, level):\n    return 1"
    student.new = write_release(OLD, student.course)
    assert not grade_id(holding(student.update(), "find_ink"))


def test_a_verdict_that_the_new_lesson_changes_is_reported(stamped):
    add_after(stamped.notebook, "import numpy", new_code_cell("limit = 1"))
    stamped.answer(WRONG_PIXELS + " * limit")
    write_release([*NEW[:2], *NEW[5:7], *NEW[2:5], *NEW[7:]], stamped.course)
    stamped.update(status=1)
    assert "do not pass now: wrong_pixels" in stamped.report


def test_an_instructors_own_cells_are_not_the_students(stamped):
    def release_with(text):
        notebook = write_release(NEW, stamped.course)
        notebook.cells.insert(1, new_markdown_cell(text, attachments=PICTURE))
        nbformat.write(notebook, stamped.course / stamped.path.name)
        stamped.new = notebook

    release_with("Due on Friday. ![](attachment:a.png)")
    stamped.update()
    release_with("Due on Monday.")
    assert "Friday" not in str(stamped.update()) and stamped.own() == []


def test_a_copy_that_lost_its_ids_loses_nothing(student):
    student.answer()
    cell_of(student.notebook, "why").source = "My proof."
    strip_metadata(student.notebook)
    new = student.update()
    assert cell_of(new, "wrong_pixels").source == WRONG_PIXELS and holding(new, "My proof.")
    assert "the old lesson's text was kept too" in student.report


def test_each_old_file_is_kept_and_is_not_taken_for_the_work(student):
    student.answer()
    student.save()
    first = student.path.read_bytes()
    student.update()
    student.answer(WRONG_PIXELS + " + 0")
    write_release([*NEW, "More."], student.course)
    student.update()
    kept = sorted((student.folder / OLD_VERSIONS).iterdir())
    assert len(kept) == 2 and kept[0].read_bytes() == first

    download(student.folder / lab.WORKSPACES, {"default.jupyterlab-workspace": "{}"})
    submission, _ = read_folder(student.folder, NAME, Recogniser(installed_lessons()))
    assert submission.notebook.file.name == student.path.name
    assert submission.doubts == submission.attachments == []
    assert "-old-" not in graphcuts("check", status=1)


def test_lab_replaces_an_untouched_copy(student):
    holding(student.notebook, "level = 100").outputs = [new_output("stream", text="100")]
    student.save()
    lab.offer_updates(student.folder)
    assert student.read().cells == student.new.cells
    assert not (student.folder / OLD_VERSIONS).exists()


@pytest.mark.parametrize("reply", [None, "n\n", "\n\n"])
def test_lab_asks_about_a_started_copy(reply, stamped, monkeypatch):
    stamped.answer()
    stamped.save()
    monkeypatch.setattr(lab, "_has_keyboard", lambda: reply is not None)
    with CliRunner().isolation(reply) as (output, *_):
        lab.offer_updates(stamped.folder)
        assert f"There is a new version of {NAME}.ipynb" in output.getvalue().decode()
    assert (stamped.read() == stamped.notebook) == (reply != "\n\n")


def test_check_tells_of_a_new_version_until_the_copy_is_updated(student):
    for arguments in ([], [student.path]):
        assert "graphcuts update" in graphcuts("check", *arguments, status=1)
    assert "not started" in graphcuts("check", status=1)
    student.update()
    assert "graphcuts update" not in graphcuts("check", status=1)


def test_a_lesson_that_nbgrader_fetched_is_updated_in_its_folder(student):
    student.answer()
    student.path = student.folder.rename(student.folder.with_name(NAME)) / student.path.name
    student.update()
    assert student.own() == [WRONG_PIXELS] and "with your work from 1 cell" in student.report
    assert not student.folder.exists()


def test_a_students_edits_are_not_a_new_version(student):
    write_release(OLD, student.course)
    student.answer()
    holding(student.notebook, "level = 100").source = "level = 5"
    student.notebook.cells.remove(holding(student.notebook, "about speed"))
    student.update()
    assert "Nothing to update" in student.report


def test_a_damaged_file_is_left_and_does_not_stop_the_others(stamped):
    download(stamped.folder, {"00_cut.ipynb": '{"cells": ['})
    stamped.update(status=1)
    assert "cut short" in stamped.report and stamped.notebook.cells == stamped.new.cells
    assert (stamped.folder / "00_cut.ipynb").read_text() == '{"cells": ['


def test_the_solved_lessons_of_release_0_1_0_keep_just_their_answers(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    with zipfile.ZipFile(RELEASED / "solved-29b37ae.zip") as archive:
        archive.extractall(tmp_path)
        old = {name: nbformat.reads(archive.read(name), 4) for name in archive.namelist()}
    graphcuts("update", tmp_path)
    for name, notebook in old.items():
        answers = {grade_id(c): c.source for c in notebook.cells if role(c) in ANSWERS}
        blank = course.untouched(name.removesuffix(".ipynb")).cells
        cells = nbformat.read(tmp_path / name, as_version=4).cells
        sources = [cell.source for cell in cells if not cell.source.startswith(NEEDED)]
        assert sources == [answers.get(grade_id(cell), cell.source) for cell in blank]
