"""Which of a student's versions is graded, how late it is, and who it belongs to."""

import os
import sys
from datetime import datetime

import pytest

from cutgrader.grading.doubts import WHOLE_SUBMISSION
from tests.mishaps import WRONG_FLIP, stub
from tests.sample import solved, untouched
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


def take(root, files, *options, day=1, status=0):
    path = download(root.parent / "a.zip", files, time=(2026, 10, day, 12, 0, 0))
    return graphcuts("grade", root, path, *options, status=status)


def outcome(root):
    (row,) = grades(root).values()
    return row["score"] if row["status"] == "graded" else row["status"]


def set_due_date(root):
    with (root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    with gradebook(root) as book:
        book.find_assignment(GREIG).duedate = datetime(2026, 10, 1)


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
    page = marker_sees(root, "ann", GREIG)  # each copy's answer, and the rest only once
    assert page.count("def flip_llr") == 2 and page.count("def restore") == 1
    mark(root, "ann", 0, cell=WHOLE_SUBMISSION, lesson=GREIG)
    assert "Nothing needs a person" in graphcuts("grade", root)
    hand_in(root, ann=solved(GREIG, flip_llr=f"{WRONG_FLIP} + 0"))
    assert grades(root)["ann"]["status"] == "graded"


def test_an_emailed_copy_is_as_late_as_the_work_that_it_replaces(root, tmp_path):
    set_due_date(root)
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
        "c2": "2026-10-05 08:30:00.000 GMT+0100",
        "d0": "05/10/2026 07:30",
        "d": "2026-10-05 09:30:00 XYZT",
        "e": "soon",
    }
    files = {f"{who}/{GREIG}/a.ipynb": RIGHT for who in stamps}
    files |= {f"{who}/{GREIG}/timestamp.txt": stamp for who, stamp in stamps.items()}
    graphcuts("grade", root, download((root if in_place else tmp_path) / "submitted", files))
    rows = [(row["status"], row["submitted_at"]) for row in grades(root).values()]
    assert rows == [("graded", "2026-10-05 07:30:00")] * 4 + [("needs_marking", "")] * 3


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


@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_and_an_lms_that_cannot_be_put_in_order_wait(order, root):
    first, second = ["1/a.ipynb", "ann_1_11_a.ipynb"][::order]
    take(root, {first: RIGHT}, day=6)
    assert "it may be older" in take(root, {second: WRONG}, day=2)
    assert outcome(root) == "needs_marking"


@pytest.mark.parametrize("is_by_hand", [False, True])
def test_a_fix_stands_when_the_lms_later_adds_a_file_to_the_old_notebook(is_by_hand, root):
    take(root, {"ann_1_11_a.ipynb": WRONG})
    if is_by_hand:
        download(root / "submitted" / "1" / GREIG, {f"{GREIG}.ipynb": RIGHT})
    else:
        take(root, {"1/a.ipynb": RIGHT}, day=2)
    take(root, {"ann_1_11_a.ipynb": WRONG, "ann_1_19_notes.pdf": "%PDF"}, day=3)
    assert outcome(root) == "20" and "notes.pdf" in marker_sees(root, "1", GREIG)


def test_the_same_download_again_reopens_nothing(root):
    take(root, {"ann/a.ipynb": RIGHT})
    assert "another hand-in has no" in take(root, {"ann/a.pdf": "%PDF"}, "--lesson", GREIG, day=2)
    resolve(root, "ann", WHOLE_SUBMISSION, GREIG)
    assert "0 run now" in take(root, {"ann/a.pdf": "%PDF"}, "--lesson", GREIG, day=2)
    assert outcome(root) == "20"


@pytest.mark.parametrize(
    "first, second, expected",
    [("", "2026-10-06 10:00", "0"), ("2026-10-06", "2026-09-30", "20"), ("?", "2026-09-30", "20")],
)
def test_a_corrected_timestamp_counts(first, second, expected, root):
    set_due_date(root)
    for stamp in (first, second):
        timed = {f"ann/{GREIG}/timestamp.txt": stamp} if stamp else {}
        take(root, {f"ann/{GREIG}/a.ipynb": RIGHT} | timed)
    assert outcome(root) == expected


def test_an_emailed_copy_does_not_settle_an_unreadable_timestamp(root):
    take(root, {f"ann/{GREIG}/a.ipynb": WRONG, f"ann/{GREIG}/timestamp.txt": "Friday"})
    assert "timestamp.txt cannot be read" in take(root, {"ann/a.ipynb": RIGHT}, day=2)


@pytest.mark.parametrize("is_graded_between", [False, True])
@pytest.mark.parametrize(
    "second, expected", [(RIGHT, "20"), (WRONG, "0"), (untouched(GREIG), "needs_marking")]
)
def test_a_late_second_attempt_counts_the_same_however_it_was_downloaded(
    second, expected, is_graded_between, root
):
    set_due_date(root)
    first = {"L_ann_attempt_2026-09-30-10-00-00_a.ipynb": RIGHT}
    if is_graded_between:
        take(root, first)
    take(root, first | {"L_ann_attempt_2026-10-06-10-00-00_a.ipynb": second}, day=7)
    assert outcome(root) == expected


def test_a_download_of_another_assignment_with_no_notebook_is_refused(root):
    take(root, {"ann_1_11_a.ipynb": RIGHT, "bob_2_12_a.ipynb": RIGHT})
    before, essays = snapshot(root), {"ann_1_21_essay.pdf": "%PDF", "bob_2_22_essay.pdf": "%PDF"}
    assert "Nothing was stored" in take(root, essays, "--lesson", GREIG, status=1)
    assert snapshot(root) == before


@pytest.mark.parametrize("earlier", [[], ["Ann"]])
def test_a_disk_that_ignores_case_never_mixes_two_students(earlier, root, tmp_path):
    def grade(names, **options):
        files = {f"{name}/work.ipynb": solved("03_greig") for name in names}
        return graphcuts("grade", root, download(tmp_path / "in.zip", files), **options)

    (root / "GRAPHCUTS.JSON").touch()  # on such a disk, this is another name for graphcuts.json
    grade(["bo", *earlier])
    message = grade(["cy", "ann"] if earlier else ["cy", "Ann", "ann"], status=1)
    assert '"Ann"' in message and '"ann" ' in message and "differ only in case" in message
    assert sorted(path.name for path in (root / "submitted").iterdir()) == [*earlier, "bo"]
