"""A class folder of each released format opens whole. Never regenerate these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from cutgrader.store.folder import FORMAT
from tests.school import download, feedback, gradebook, grades, graphcuts, scores, table

RELEASED = Path(__file__).with_name("released")


def marks_by_hand(root):
    """Each score, extra credit and comment that a person entered."""
    with gradebook(root) as book:
        notebooks = [n for a in book.assignments for s in a.submissions for n in s.notebooks]
        grades = [(g, (g.manual_score, g.extra_credit)) for n in notebooks for g in n.grades]
        comments = [(c, (c.manual_comment,)) for n in notebooks for c in n.comments]
        return {
            (cell.assignment.name, cell.student.id, cell.name, *values)
            for cell, values in grades + comments
            if any(value is not None for value in values)
        }


def test_a_marked_class_from_release_0_1_0_regrades_to_the_same_scores_and_marks(sandbox, tmp_path):
    """It has three systems' downloads, namesakes, overrides, a late penalty and its own checks."""
    root = tmp_path / "class"
    shutil.unpack_archive(RELEASED / "class-29b37ae.zip", root)

    def tables():
        rows = [row | {"notes": ""} for row in table(root / "grades.csv")]
        return rows, [table(path) for path in sorted(root.glob("scores/*.csv"))]

    before, marks = tables(), marks_by_hand(root)
    assert len(before[0]) == 13 and len(marks) == 20
    summary = graphcuts("grade", root)
    assert "7 run now" in summary and "Changes to" not in summary
    assert tables() == before and marks_by_hand(root) == marks
    assert "Upside down." in feedback(root, "102")


@pytest.mark.parametrize("step", ["record_changes", "write_settings"])
def test_a_migration_that_is_killed_is_finished_by_the_next_command(step, stand_in, tmp_path):
    root = tmp_path / "class"
    shutil.unpack_archive(RELEASED / "class-29b37ae.zip", root)
    before, marks = scores(root, "02_cuts"), marks_by_hand(root)
    with patch(f"cutgrader.store.migrations.{step}", side_effect=OSError("killed")):
        graphcuts("grade", root, status=1)

    # The next download has the same proof in a new file, so its mark must be found by its content.
    notebook = (root / "submitted" / "Zoë Ng" / "02_cuts" / "02_cuts.ipynb").read_bytes()
    again = {"Zoë Ng_11_assignsubmission_file/a.ipynb": notebook + b"\n"}
    download(tmp_path / "again.zip", again, time=(2026, 10, 3, 0, 0, 0))
    graphcuts("grade", root, tmp_path / "again.zip")
    assert scores(root, "02_cuts") == before and marks_by_hand(root) == marks
    assert (root / "submitted" / "Li Wei (13)" / "02_cuts" / "attached" / "proof.pdf").exists()


def test_format_1(sandbox, tmp_path):
    root = tmp_path / "class"
    shutil.unpack_archive(RELEASED / "format-1.zip", root)
    graphcuts("grade", root, "--force")
    assert scores(root, "02_cuts") == {"Ann Ng": "19.5", "12": "0"}
    assert grades(root, "02_cuts")["12"]["late"] == "LATE"
    assert "Nearly." in feedback(root, "Ann Ng", "02_cuts")
    download(
        tmp_path, {"sheet.csv": "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ng,,40\n"}
    )
    sheet = tmp_path / "sheet.csv"
    graphcuts("export", root, "--lesson", "02_cuts", "--moodle", sheet, "--output", sheet)
    assert "Ng,39.00,40" in sheet.read_text(encoding="utf-8")


def test_a_later_format_is_refused(tmp_path):
    download(tmp_path, {"graphcuts.json": json.dumps({"format": FORMAT + 1, "seed": 1})})
    assert "newer graphcuts" in graphcuts("grade", tmp_path, status=1)


def test_an_upgrade_lists_a_grade_that_it_reopens(stand_in, tmp_path):
    """Format 1 only warned when a marked question's points changed. Now that mark waits."""
    root = tmp_path / "class"
    shutil.unpack_archive(RELEASED / "class-29b37ae.zip", root)
    warning = ["why_they_meet was marked 1.5 out of 1.5, and is now out of 2."]
    with closing(sqlite3.connect(root / "gradebook.db")) as db, db:
        db.execute(
            "UPDATE graphcuts_record SET data = json_set(data, '$.doubts', json(?)) "
            "WHERE kind = 'Record' AND name = 'Zoë Ng'",
            [json.dumps(warning)],
        )
    summary = graphcuts("grade", root, "--lesson", "02_cuts")
    assert "Zoë Ng, 02_cuts: 19.5 / 20 -> needs_marking: the grader was upgraded." in summary
    assert "1.5 out of 1.5" in summary and len(table(root / "history.csv")) == 1
