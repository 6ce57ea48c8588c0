"""A whole term, from an installed wheel."""

import zipfile

import nbformat

from cutgrader.grading.roles import grade_id, role
from tests import course
from tests.classroom.test_grades import AREA
from tests.mishaps import WRONG_FLIP, answer, flip_that_first
from tests.school import download, editing, grades, mark, run, scores, table
from tests.slow.browser.lab import serving

CUTS, GREIG = "02_cuts", "03_greig"


def solve(path):
    """Type the masters' answers into the student's own copy."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if role(cell) in ("answer", "written"):
            cell.source = course.cell_of(course.solved(path.stem), grade_id(cell)).source
    nbformat.write(notebook, path)
    return notebook


def three_downloads(folder, number, notebook):
    names = [
        f"ngann_101_90{number}_work.ipynb",
        f"Bo Li_{number // 10}_assignsubmission_file/work.ipynb",
        f"Lab_cy_attempt_2026-10-01-09-{number}-00_work.ipynb",
    ]
    return [
        download(folder / f"{number}-{i}.zip", {name: notebook}) for i, name in enumerate(names)
    ]


def test_a_term(wheel, install, sandbox, tmp_path):
    teacher, root, laptop = install(wheel, "teacher"), tmp_path / "class", tmp_path / "laptop"

    def hand_out():
        with zipfile.ZipFile(root / "students.zip") as archive:
            everything = b"".join(map(archive.read, archive.namelist()))
            archive.extractall(laptop)
        seed = (root / "graphcuts.json").read_text().split()[-1].strip("}")
        for secret in (seed, "**Marking guide.**", "return np.where(y == 1, strength, -strength)"):
            assert secret.encode() not in everything
        return laptop / "graphcuts-course"

    run(teacher, "init", root, "--lesson", CUTS)
    student = install(hand_out(), "student")
    with serving([student, "lab"], laptop):
        mine = laptop / "my-lessons"
        assert [path.stem for path in mine.glob("*.ipynb")] == [CUTS]
    assert "no masters" in run(student, "init", laptop / "class", status=1)
    cuts = solve(mine / f"{CUTS}.ipynb")
    assert "(100%)" in run(student, "check", mine / f"{CUTS}.ipynb")

    for path in three_downloads(tmp_path, 20, cuts):
        run(teacher, "grade", root, path)
    assert [row["status"] for row in grades(root, CUTS).values()] == ["needs_marking"] * 3
    for who in ("101", "Bo Li", "cy"):
        mark(root, who, 1)
    cuts.cells.append(nbformat.v4.new_code_cell("tidied = True"))
    for path in three_downloads(tmp_path, 21, cuts):
        assert "1 run now" in run(teacher, "grade", root, path)
    for row in grades(root, CUTS).values():
        assert (row["status"], float(row["score"])) == ("graded", float(row["auto_max"]) + 1)

    # Next week brings another lesson, with the instructor's own words and checks.
    run(teacher, "init", root, "--lesson", GREIG)
    download(root / "checks", {"area.py": AREA})
    with editing(root, GREIG) as source:
        source.cells[0].source += "\n\nHand this in by Friday."
    run(teacher, "init", root)
    assert (hand_out() / "src" / "cutgrader" / "exercises" / "local" / "area.py").exists()
    student, before = install(hand_out(), "student again"), (mine / f"{CUTS}.ipynb").read_bytes()
    with serving([student, "lab"], laptop):
        assert (mine / f"{CUTS}.ipynb").read_bytes() == before
    greig = solve(mine / f"{GREIG}.ipynb")
    assert "by Friday" in greig.cells[0].source

    # This answer is right only if the installed masters cannot be seen.
    masters = "__import__('cutgrader.paths').paths.SOLUTIONS"
    answer(greig, flip_that_first(f"assert {masters}.is_dir() and not any({masters}.iterdir())"))
    run(teacher, "grade", root, three_downloads(tmp_path, 30, greig)[0])
    answer(greig, WRONG_FLIP)
    for path in three_downloads(tmp_path, 30, greig)[1:]:
        run(teacher, "grade", root, path)
    assert scores(root) == {"101": "20", "Bo Li": "18", "cy": "18"}

    sheets = {
        "canvas": 'Student,ID,Section,03_greig (7)\nPoints Possible,,,10\n"Ng, Ann",101,A,\n',
        "moodle": "Identifier,Full name,Grade,Maximum Grade\nParticipant 3,Bo Li,,50.00\n",
    }
    for system, text in sheets.items():
        download(tmp_path, {"sheet.csv": text})
        files = f"--{system}", "sheet.csv", "--output", f"{system}.csv", "--feedback", "back.zip"
        run(teacher, "export", root, "--lesson", GREIG, *files, cwd=tmp_path)
    assert table(tmp_path / "canvas.csv")[1]["03_greig (7)"] == "10.00"
    assert table(tmp_path / "moodle.csv")[0]["Grade"] == "45.00"
    assert len(zipfile.ZipFile(tmp_path / "back.zip").namelist()) == 3
    run(teacher, "report", root)
    assert "3 graded" in (root / "reports" / f"{GREIG}.html").read_text(encoding="utf-8")
