"""A blank written answer is a final 0 only if nothing that the student sent could be it."""

import zipfile

import pytest
from nbconvert import PythonExporter

from tests.sample import solved, untouched
from tests.school import (
    download,
    grades,
    graphcuts,
    hand_in,
    mark,
    marker_sees,
    open_cells,
    resolve,
    zip_of,
)

pytestmark = pytest.mark.usefixtures("stand_in")
CUTS, WRITTEN = "02_cuts", "why_they_meet"
BLANK = ("work.ipynb", solved(CUTS, written=False))


def statuses(root):
    return {student: row["status"] for student, row in grades(root, CUTS).items()}


def test_a_file_of_any_type_makes_it_wait_and_is_kept_for_the_marker(root):
    names = ["proof.txt", "proof.md", "proof.webp", "proof.pdf", "proof", "proof.json", "proof.py"]
    work = {f"s{i}": [BLANK, (name, "{my proof")] for i, name in enumerate(names)}
    work["zipped"] = [("all.zip", zip_of({BLANK[0]: BLANK[1], "more/proof.tex": "{my proof"}))]
    hand_in(root, **work)
    assert statuses(root) == dict.fromkeys(work, "needs_marking")
    for student, name in zip(work, [*names, "proof.tex"]):
        assert open_cells(root, student, CUTS) == {WRITTEN}
        assert f"may be answered in {name}" in marker_sees(root, student, CUTS)
        assert (root / "submitted" / student / CUTS / "attached" / name).read_text() == "{my proof"

    mark(root, "s0", 2)
    resolve(root, "s1", WRITTEN, CUTS)
    graphcuts("grade", root, "--force")
    rows = grades(root, CUTS)
    assert [(rows[s]["status"], rows[s]["score"]) for s in ("s0", "s1")] == [
        ("graded", "20"),
        ("graded", "18"),
    ]


def test_text_typed_into_moodle_makes_it_wait(root, tmp_path):
    files = {
        "Ann_7_assignsubmission_file/a.ipynb": BLANK[1],
        "Ann_7_assignsubmission_onlinetext/onlinetext.html": "<p>Every flow crosses the cut.</p>",
    }
    graphcuts("grade", root, download(tmp_path / "a.zip", files))
    assert statuses(root) == {"Ann": "needs_marking"}


def test_litter_and_untouched_course_files_do_not(root):
    with zipfile.ZipFile(root / "students.zip") as archive:
        folder = {name: archive.read(name) for name in archive.namelist()}
    folder |= {
        "my-lessons/02_cuts.ipynb": BLANK[1],
        "my-lessons/02_cuts-Copy1.ipynb": BLANK[1],
        "my-lessons/03_greig.ipynb": untouched("03_greig"),
        "my-lessons/.ipynb_checkpoints/02_cuts-checkpoint.ipynb": solved(CUTS, augment=""),
        "my-lessons/.DS_Store": "x",
        ".venv/lib/x.py": "x = 1",
        ".uv/python/lib/x.py": "x = 1",
    }
    edited = folder | {"graphcuts-course/README.md": "My proof."}
    (root / "checks").mkdir()
    (root / "checks" / "new.py").write_text("")
    graphcuts("init", root)  # the students have an earlier zip
    hand_in(root, ann=[("all.zip", zip_of(folder))], bob=[("all.zip", zip_of(edited))])
    assert statuses(root) == {"ann": "graded", "bob": "needs_marking"}


def test_a_proof_sent_before_or_after_the_notebook_counts(root, tmp_path):
    first = {"ann_1_11_a.ipynb": BLANK[1], "bob_2_12_proof.pdf": "%PDF"}
    second = {"ann_1_21_proof.pdf": "%PDF", "bob_2_22_a.ipynb": BLANK[1]}
    for files in (first, second):
        graphcuts("grade", root, download(tmp_path / "a.zip", files))
    assert WRITTEN in open_cells(root, "1", CUTS) & open_cells(root, "2", CUTS)
    assert [row["auto_score"] for row in grades(root, CUTS).values()] == ["18", "18"]


def test_a_file_that_cannot_be_read_makes_it_wait_too(root, monkeypatch):
    monkeypatch.setattr("cutgrader.submissions.archives.MOST_OTHER_BYTES", 10)
    assert "video.mp4" in hand_in(root, ann=[BLANK, ("video.mp4", bytes(11))])
    assert open_cells(root, "ann", CUTS) == {WRITTEN}


def test_a_question_that_the_students_copy_never_had_waits(root):
    notebook = solved(CUTS, written=False)
    at = [cell.id for cell in notebook.cells].index(WRITTEN)
    del notebook.cells[at - 1 : at + 1]
    assert "not in the student's copy" in hand_in(root, ann=notebook)
    assert open_cells(root, "ann", CUTS) == {WRITTEN}


def test_a_proof_in_an_older_download_that_is_graded_second_counts(root, tmp_path):
    older = {"ann_1_11_a.ipynb": untouched(CUTS), "ann_1_12_proof.pdf": "%PDF"}
    for files in ({"ann_1_21_a.ipynb": BLANK[1]}, older):
        graphcuts("grade", root, download(tmp_path / "a.zip", files))
    assert open_cells(root, "1", CUTS) == {WRITTEN} and grades(root, CUTS)["1"]["score"] == "18"


def test_an_export_beside_the_notebook_matters_only_if_the_notebook_has_no_work(root):
    script, _ = PythonExporter().from_notebook_node(solved("03_greig"))
    hand_in(
        root,
        ann=[
            ("a.ipynb", solved("03_greig")),
            ("a.py", script),
            (".virtual_documents/a.ipynb", "x"),
        ],
        bob=[("a.ipynb", untouched("03_greig")), ("a.html", "<p>My work</p>")],
    )
    assert [row["status"] for row in grades(root).values()] == ["graded", "needs_marking"]
