"""The marker's notebook. tests/slow/browser/test_marking.py uses it in Formgrader."""

import nbformat
import pytest

from cutgrader.grading.cells import Attachment, Cell
from cutgrader.grading.doubts import WHOLE_SUBMISSION
from cutgrader.grading.rebuild import Work
from cutgrader.grading.result import Result
from cutgrader.grading.roles import grade_id
from cutgrader.pages.attachments import shown_files
from cutgrader.pages.marking import MOST_RENDERED, marking_files
from cutgrader.pages.marking_guides import add_guides
from tests.pages.proofs import SCRIPT, SVG

CUTS, WRITTEN = "02_cuts", "why_they_meet"


def view(lessons, result, doubts=()):
    lesson = next(lesson for lesson in lessons if lesson.name == CUTS)
    files = marking_files(lesson, result, doubts)
    return nbformat.reads(files[f"{CUTS}.ipynb"].decode(), as_version=4), files


def test_each_doubt_is_at_its_cell_with_the_files(lessons):
    doubts = [[WRITTEN, "Blank <b>"], ["check_augment", "See my.py"], [WHOLE_SUBMISSION, "Late?"]]
    result = Result(attachments=[Attachment("my.py", b"x = 1")], problem="It is damaged.")
    notebook, files = view(lessons, result, doubts)
    names = list(map(grade_id, notebook.cells))
    assert names[0] == WHOLE_SUBMISSION
    places = [names.index(WRITTEN), names.index("check_augment") - 1, 0]
    for place, reason in zip(places, ["Blank &lt;b&gt;", "See my.py", "Late?"]):
        assert reason in notebook.cells[place].source and "x = 1" in notebook.cells[place].source
    assert b"x = 1" in files.values()


def test_the_lessons_text_is_rendered_when_shown_and_a_students_macro_cannot_change_it(lessons):
    def shown(*added):
        notebook, _ = view(lessons, Result(Work(added={-1: list(added)}), problem="None."))
        add_guides(notebook, {WRITTEN: r"$a \le b$"})
        return [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]

    plain, changed = shown(), shown(Cell(False, r"$\renewcommand{\le}{\ge}$"))
    assert "$" not in "".join(plain) and "".join(plain).count('role="math"') > 50
    assert [source for source in changed if "Added by the student" not in source] == plain


def test_a_great_many_added_cells_are_all_shown_but_not_all_rendered(lessons):
    added = [Cell(False, f"$x$ note {i}.") for i in range(MOST_RENDERED + 5)]
    notebook, _ = view(lessons, Result(Work(added={-1: added}), problem="None."))
    shown = [cell.source for cell in notebook.cells if "Added by the student" in cell.source]
    assert len(shown) == len(added) and sum("<svg" in html for html in shown) == MOST_RENDERED


@pytest.mark.parametrize(
    ("name", "data", "suffix", "preview"),
    [
        ("a.txt", "é <b>".encode(), ".bin", "é &lt;b&gt;"),
        ("a.md", b"**so** $x$", ".bin", 'role="math"'),
        ("a.HTML", f"<b>so</b>{SCRIPT}".encode(), ".bin", "<b>so</b>"),
        ("a.svg", SVG, ".bin", '<img src="data:image/svg+xml;base64,'),
        ("a.ipynb", b'{"cells": [{"source": "my cell"}]}', ".bin", ">\nmy cell<"),
        ("a.JPG", SCRIPT.encode(), ".jpg", '<img src="attached/'),
        ("a.pdf", b"%PDF", ".pdf", ""),
        ('"><script>.xhtml', b"\0", ".bin", ""),
    ],
)
def test_a_file_is_previewed_and_its_copy_cannot_run(name, data, suffix, preview):
    (file,) = shown_files([Attachment(name, data)], known_cells=())
    assert file.path.endswith(suffix) and file.data == data
    assert preview in file.preview if preview else not file.preview
    assert "<script" not in file.html(is_open=True) and '<img src="x"' not in file.preview
