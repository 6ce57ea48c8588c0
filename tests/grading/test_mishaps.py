import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from cutgrader.grading.cells import read_cells
from cutgrader.grading.rebuild import rebuild
from cutgrader.grading.replay import Runner, Settings
from cutgrader.grading.result import written_answer
from cutgrader.sandbox.interface import Sandbox
from tests import course
from tests.mishaps import (
    MISHAPS,
    answer,
    assert_as_expected,
    failed,
    flip_that_first,
    insert,
    strip_metadata,
)
from tests.school import as_bytes


@pytest.mark.parametrize("name", [name for name in MISHAPS if not MISHAPS[name].slow])
def test_a_mishap_costs_just_what_it_should(name, graded):
    assert_as_expected(name, graded(MISHAPS[name].notebook()))


@pytest.mark.parametrize(
    "name", ["ipython_syntax", "crash_in_an_answer", "exits_between_exercises"]
)
def test_the_same_without_a_sandbox(name, graded):
    result = graded(MISHAPS[name].notebook(), Runner(Settings(Sandbox())))
    assert failed(result) == MISHAPS[name].costs


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_solved_is_full_marks_and_untouched_is_none_with_nothing_to_note(lesson, graded):
    solved, untouched = graded(course.solved(lesson)), graded(course.untouched(lesson))
    assert failed(solved) == set()
    assert {verdict.status for verdict in untouched.verdicts.values()} == {"unattempted"}
    assert solved.notes == untouched.notes == []


def test_a_syntax_error_is_shown_to_the_student(graded):
    verdict = graded(MISHAPS["syntax_error_in_an_answer"].notebook()).verdicts["flip_llr"]
    assert "SyntaxError" in verdict.message and "np.log((1 - p) / p" in verdict.message


def test_syntax_that_is_newer_than_the_graders_python_is_not_a_zero(graded):
    notebook = course.solved("03_greig")
    insert(notebook, "flip_llr", 'print(f"{dict(a=1)["a"]}")')
    assert failed(graded(notebook)) == set()
    answer(notebook, flip_that_first('f"{dict(a=1)["a"]}"'))
    result = graded(notebook)
    assert "Python 3.12" in result.problem or failed(result) == set()


def test_waiting_is_never_a_zero(graded, sandbox):
    impatient = Runner(Settings(sandbox, wait_seconds=8))
    notebook = course.solved("03_greig")
    insert(notebook, "flip_llr", "import time\ntime.sleep(1000)")
    assert failed(graded(notebook, impatient)) == set()
    answer(notebook, flip_that_first("time.sleep(1000)"))
    result = graded(notebook, impatient)
    assert result.retry and "clock ran out" in result.problem and not result.verdicts


def test_a_judge_that_cannot_finish_is_not_a_zero(graded, sandbox, monkeypatch):
    monkeypatch.setattr("cutgrader.grading.replay.JUDGE_SECONDS", 0.2)
    monkeypatch.setattr("cutgrader.grading.replay.judge", lambda *_: [0 for _ in iter(int, 1) if _])
    result = graded(course.solved("03_greig"), Runner(Settings(sandbox)))
    assert "too large to judge" in result.problem


PROOF = "Every unit of flow crosses the cut.\n\n$$\n|f| \\le C\n$$"
WRITTEN = "why_they_meet"


def in_a_new_cell(nb):
    insert(nb, WRITTEN, new_markdown_cell(PROOF), after=True)


def at_the_end(nb):
    nb.cells.append(new_markdown_cell(PROOF))


def under_the_question(nb):
    nb.cells[nb.cells.index(course.cell_of(nb, WRITTEN)) - 1].source += f"\n\n{PROOF}"


def after_the_stub_with_no_metadata(nb):
    course.cell_of(nb, WRITTEN).source += f"\n\n{PROOF}"
    strip_metadata(nb)


def as_comments(nb):
    insert(nb, WRITTEN, "\n".join(f"# {line}" for line in PROOF.splitlines()), after=True)


def as_a_string(nb):
    insert(nb, WRITTEN, f'r"""\n{PROOF}\n"""', after=True)


def cell_turned_into_code(nb):
    at = nb.cells.index(course.cell_of(nb, WRITTEN))
    nb.cells[at] = new_code_cell(PROOF, metadata=nb.cells[at].metadata)


@pytest.mark.parametrize(
    "write",
    [in_a_new_cell, at_the_end, under_the_question, after_the_stub_with_no_metadata, as_comments,
     as_a_string, cell_turned_into_code],
)  # fmt: skip
def test_written_text_reaches_the_marker_without_the_lessons_own(write, lessons):
    (lesson,) = [lesson for lesson in lessons if lesson.name == "02_cuts"]
    notebook = course.solved("02_cuts", written=False)
    assert not written_answer(rebuild(read_cells(as_bytes(notebook)), lesson), WRITTEN).source
    write(notebook)
    text = written_answer(rebuild(read_cells(as_bytes(notebook)), lesson), WRITTEN).source
    assert "Every unit of flow crosses the cut." in text and "|f| \\le C" in text
    assert len(text) < len(PROOF) + 25
