"""Downloads as an LMS makes them, and a class folder's results as an instructor reads them."""

import csv
import html
import io
import json
import os
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner
from nbgrader.api import Gradebook

from cutgrader.cli import main


def as_bytes(content):
    if isinstance(content, dict):
        return json.dumps(content, indent=1).encode()
    return content.encode() if isinstance(content, str) else content


def zip_of(files, time=(2026, 10, 1, 12, 0, 0)):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name, time)
            archive.writestr(member, as_bytes(content), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def download(path, files, **options):
    """The files as a zip if the path ends in .zip, and otherwise as a folder."""
    contents = {".": zip_of(files, **options)} if path.suffix == ".zip" else files
    for name, content in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(as_bytes(content))
    return path


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(root, lesson="03_greig"):
    return {row["student_id"]: row for row in table(root / "grades.csv") if row["lesson"] == lesson}


def scores(root, lesson="03_greig"):
    return {student: row["score"] for student, row in grades(root, lesson).items()}


def feedback(root, student, lesson="03_greig"):
    return (root / "feedback" / student / lesson / f"{lesson}.html").read_text(encoding="utf-8")


def graphcuts(*arguments, status=0):
    """Run the command in this process, and return what it printed."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def run(*command, cwd=None, status=0, **environment):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def nbgrader(root, *arguments, **options):
    return run(sys.executable, "-m", "nbgrader", *arguments, cwd=root, **options)


@contextmanager
def gradebook(root):
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        yield book
        book.db.commit()


def mark(root, student, score, comment=None, cell="why_they_meet", lesson="02_cuts"):
    """What Formgrader does."""
    with gradebook(root) as book:
        grade = book.find_grade(cell, lesson, lesson, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            name = cell.removeprefix("check_")
            book.find_comment(name, lesson, lesson, student).manual_comment = comment


def extra_credit(root, student, points, cell, lesson):
    with gradebook(root) as book:
        book.find_grade(cell, lesson, lesson, student).extra_credit = points


def resolve(root, student, cell, lesson):
    """What Formgrader's Resolve button does."""
    with gradebook(root) as book:
        grade = book.find_grade(cell, lesson, lesson, student)
        grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None


def open_cells(root, student, lesson):
    """The cells that Formgrader shows as needing a grade."""
    with gradebook(root) as book:
        notebook = book.find_submission_notebook(lesson, lesson, student)
        return {grade.name for grade in notebook.grades if grade.needs_manual_grade}


def marker_sees(root, student, lesson):
    path = root / "autograded" / student / lesson / f"{lesson}.ipynb"
    return html.unescape("".join(cell["source"] for cell in json.loads(path.read_bytes())["cells"]))


def hand_in(root, *options, status=0, **work):
    """Grade a folder for each student. Their work is a notebook, or a list of (name, content)."""
    files = {
        f"{student}/{name}": content
        for student, sent in work.items()
        for name, content in (sent if isinstance(sent, list) else [("work.ipynb", sent)])
    }
    path = download(root.parent / "download.zip", files)
    return graphcuts("grade", root, path, *options, status=status)


def snapshot(root):
    """Every file's content."""
    files = (path for path in root.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in files}


@contextmanager
def editing(root, lesson):
    """The source notebook, as plain JSON, saved afterwards."""
    import nbformat

    path = root / "source" / lesson / f"{lesson}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    yield notebook
    nbformat.write(notebook, path)
