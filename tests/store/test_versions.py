"""Which of a student's versions is graded, how late it is, and who it belongs to."""

import os
import sys
from datetime import datetime

import pytest

from cutgrader.grading.doubts import WHOLE_SUBMISSION
from tests.course import solved, untouched
from tests.mishaps import WRONG_FLIP, stub
from tests.school import (
    download,
    gradebook,
    grades,
    graphcuts,
    hand_in,
    mark,
    marker_sees,
    open_cells,
    resolve,
    scores,
    snapshot,
)

pytestmark = pytest.mark.usefixtures("stand_in")
GREIG = "03_greig"
RIGHT, WRONG = solved(GREIG), solved(GREIG, flip_llr=WRONG_FLIP)


def test_an_older_folder_does_not_replace_a_newer_one_and_one_click_settles_it(root, tmp_path):
    monday = download(tmp_path / "monday", {"ann/a.ipynb": WRONG})
    os.utime(monday / "ann" / "a.ipynb", (1e9, 1e9))
    graphcuts("grade", root, download(tmp_path / "friday", {"ann/a.ipynb": RIGHT}))
    summary = graphcuts("grade", root, monday)
    assert scores(root) == {"ann": "20"} and grades(root)["ann"]["status"] == "needs_marking"
    assert "with an earlier date" in summary and "press Resolve" in summary
    assert open_cells(root, "ann", GREIG) == {WHOLE_SUBMISSION}
    assert "with an earlier date" in marker_sees(root, "ann", GREIG)

    resolve(root, "ann", WHOLE_SUBMISSION, GREIG)
    graphcuts("grade", root, monday, "--force")
    assert (grades(root)["ann"]["status"], scores(root)) == ("graded", {"ann": "20"})


def test_a_version_with_less_work_and_no_order_waits(root):
    hand_in(root, ann=RIGHT)
    less = solved(GREIG)
    stub(less)
    assert "it may be older" in hand_in(root, ann=less)
    assert grades(root)["ann"]["status"] == "needs_marking"


def test_two_copies_with_different_work_wait_until_a_score_is_entered(root):
    assert "may be the work meant" in hand_in(root, ann=[("a.ipynb", RIGHT), ("b.ipynb", WRONG)])
    assert open_cells(root, "ann", GREIG) == {WHOLE_SUBMISSION}
    mark(root, "ann", 0, cell=WHOLE_SUBMISSION, lesson=GREIG)
    assert "Nothing needs a person" in graphcuts("grade", root)
    hand_in(root, ann=solved(GREIG, flip_llr=f"{WRONG_FLIP} + 0"))
    assert grades(root)["ann"]["status"] == "graded"


def test_an_emailed_copy_is_as_late_as_the_work_that_it_replaces(root, tmp_path):
    with (root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    with gradebook(root) as book:
        book.find_assignment(GREIG).duedate = datetime(2026, 10, 1)
    for name in ("ann_LATE_1_11_a.ipynb", "L_bob_attempt_2026-10-02-09-00-00_a.ipynb"):
        graphcuts("grade", root, download(tmp_path / "a.zip", {name: WRONG}))
    summary = hand_in(root, **{"1": RIGHT, "bob": RIGHT})
    assert summary.count("keeps the lateness") == 2
    rows = [(r["auto_score"], r["late"], r["late_penalty"]) for r in grades(root).values()]
    assert rows == [("20", "LATE", ""), ("20", "", "20")]


@pytest.mark.parametrize("in_place", [False, True])
def test_a_timestamp_is_read_with_its_zone_or_is_a_doubt(in_place, root, tmp_path):
    stamps = {
        "a": "2026-10-05 08:30:00 +0100",
        "b": "2026-10-05T02:30:00-05:00",
        "c": "2026-10-05 07:30:00 UTC",
        "d": "2026-10-05 09:30:00 XYZT",
        "e": "soon",
    }
    files = {f"{who}/{GREIG}/a.ipynb": RIGHT for who in stamps}
    files |= {f"{who}/{GREIG}/timestamp.txt": stamp for who, stamp in stamps.items()}
    graphcuts("grade", root, download((root if in_place else tmp_path) / "submitted", files))
    rows = [(row["status"], row["submitted_at"]) for row in grades(root).values()]
    assert rows == [("graded", "2026-10-05 07:30:00")] * 3 + [("needs_marking", "")] * 2


def test_one_id_with_two_names_is_a_doubt(root, tmp_path):
    graphcuts("grade", root, download(tmp_path / "1.zip", {"ann_1_11_a.ipynb": WRONG}))
    summary = graphcuts("grade", root, download(tmp_path / "2.zip", {"bob_1_12_a.ipynb": RIGHT}))
    assert "two names: ann and bob" in summary and grades(root)["1"]["status"] == "needs_marking"


@pytest.mark.parametrize("size", [2, 5])
def test_next_weeks_download_is_refused_though_one_student_sent_both_lessons(size, root):
    hand_in(root, **{f"s{i}": solved("02_cuts") for i in range(size)})
    before, week = snapshot(root), {f"s{i}": RIGHT for i in range(size)}
    week["s0"] = [("3.ipynb", RIGHT), ("2.ipynb", solved("02_cuts", written=False))]
    assert "Nothing was stored" in hand_in(root, "--lesson", "02_cuts", status=1, **week)
    assert snapshot(root) == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take these for one folder")
def test_ids_that_differ_only_in_case_or_spaces_are_listed(root):
    summary = hand_in(root, **dict.fromkeys(["ann", "Ann", "bob", "bob ", "cy"], untouched(GREIG)))
    assert '"Ann" and "ann" differ' in summary and '"bob" and "bob' in summary
    assert summary.count("differ only") == 2


def test_the_same_work_from_two_students_is_listed_and_changes_no_grade(root):
    other_code = solved("02_cuts", augment="")
    own, blank = solved("02_cuts", why_they_meet="My own words."), untouched("02_cuts")
    summary = hand_in(root, ann=solved("02_cuts"), bob=other_code, cy=own, di=blank, ed=blank)
    assert "ann, bob handed in the same answer to why_they_meet." in summary
    assert summary.count("handed in the same") == 1
    summary = hand_in(root, ann=RIGHT, bob=RIGHT)
    assert "ann, bob handed in the same notebook" in summary and "Nothing needs a person" in summary
