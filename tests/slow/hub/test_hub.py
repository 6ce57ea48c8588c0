"""An administrator, a lecturer and two students follow docs/jupyterhub.md."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.conftest import unavailable
from tests.course import solved
from tests.school import gradebook, scores
from tests.slow.browser.lab import new_page
from tests.slow.hub.hub import INSTALL, Lecturer, Student, start_hub
from tests.slow.hub.machine import PYTHON, new_machine
from tests.slow.hub.recipe import block

LESSON = "01_energies"
NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"
ROWS_ONLY = "def discontinuities(labels):\n    return (labels[1:] != labels[:-1]).sum()"
PRIVATE = "/home/lecturer/private"
EXCHANGE = "/usr/local/share/nbgrader/exchange/graphcuts"
FIND_SOLUTIONS = (
    "grep -rls --include='*.md' --include='*.ipynb' 'Model answer: why it works' "
    "/home /opt/graphcuts /tmp /usr/local/share"
)


@pytest.fixture
def machine(sandbox, repository, tmp_path):
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("only root, on Linux, can give each user of the hub an account")
    for tool in ("node", "npm", "nsenter", "setpriv", "unshare", PYTHON):
        if not shutil.which(tool):
            unavailable(f"{tool} is not installed")
    if subprocess.call(["unshare", "--mount", "--pid", "--mount-proc", "--fork", "true"]):
        unavailable("this machine allows no namespaces")
    with new_machine(tmp_path) as machine:
        machine.run("root", INSTALL)
        machine.run("root", block("1. Make the folders"))
        shutil.copytree(repository, machine.path(f"{PRIVATE}/course"))
        machine.run("root", f"chown -R lecturer: {PRIVATE}/course")
        machine.run("lecturer", block("2. Install the course"))
        yield machine


def test_two_students_fetch_solve_hand_in_and_get_their_feedback(machine, page, tmp_path):
    address = start_hub(machine, block("3. Configure the hub"), tmp_path / "hub.log")
    root = machine.path(f"{PRIVATE}/myclass")
    lecturer = Lecturer(page, address)
    assert "Successfully released" in lecturer.press("release", LESSON)

    ann, bob = (Student(new_page(page.context.browser), address, name) for name in ("ann", "bob"))
    assert not ann.has_command("nbgrader:open-formgrader")
    expect(ann.page.get_by_text("Create Assignment")).to_have_count(0)
    for student, answers in [(ann, {}), (bob, {"discontinuities": ROWS_ONLY})]:
        student.fetch(LESSON)
        student.save(NOTEBOOK, solved(LESSON, **answers))
        student.submit(LESSON)
    assert "not right yet: discontinuities" in bob.terminal("graphcuts check")
    assert "Submitted as" in ann.terminal(f"python -m nbgrader submit {LESSON} --student=bob")

    assert "name of bob, but ann handed it in" in lecturer.press("collect", LESSON)
    for name in ("ann", "bob"):
        assert "1 run now" in lecturer.press("autograde", name, f"manage_submissions/{LESSON}")
    assert scores(root, LESSON) == {"ann": "20", "bob": "18"}
    shutil.copy(root / "gradebook.db", tmp_path)  # SQLite cannot open it in the machine
    with gradebook(tmp_path) as book:
        submission = book.find_submission_notebook(LESSON, LESSON, "bob").id
    lecturer.comment(submission, "Count across too.")
    assert "Released 2 of 2" in lecturer.press("release-feedback", LESSON)

    expect(ann.feedback(LESSON)).to_contain_text("feedback for ann 20 / 20")
    feedback = bob.feedback(LESSON)
    for text in ("feedback for bob 18 / 20", "✗ discontinuities", "Count across too."):
        expect(feedback).to_contain_text(text)
    expect(feedback.locator("img").first).not_to_have_js_property("naturalWidth", 0)
    feedback.locator("a[href^='#']").last.click()  # this must not leave the page
    expect(feedback.locator("h2:target")).to_be_in_viewport()

    nothing_is_in_reach(ann, machine)

    # A lesson in mid-term, for a student who takes the LMS route.
    machine.run("lecturer", block("Add or change a lesson"))
    said = ann.terminal(f"rm -r {LESSON}", block("Through the LMS").strip())
    assert f"Copied {LESSON}.ipynb, 02_cuts.ipynb to /home/ann/my-lessons" in said


def nothing_is_in_reach(ann, machine):
    assert f"{LESSON}.md" in machine.run("lecturer", f"{FIND_SOLUTIONS} || true")
    assert LESSON not in ann.terminal(FIND_SOLUTIONS)
    files = [
        f"{PRIVATE}/course/solutions/{LESSON}.md",
        *(f"{PRIVATE}/myclass/{x}" for x in ("graphcuts.json", "grades.csv", f"source/{NOTEBOOK}")),
        f"/home/bob/{NOTEBOOK}",
    ]
    assert all(machine.path(file).is_file() for file in files)
    attempts = [
        *(f"cat {file}" for file in files),
        f"ls {EXCHANGE}/inbound",
        f"ls {EXCHANGE}/feedback",
        f"touch {EXCHANGE}/outbound/{NOTEBOOK}",
        "touch /opt/graphcuts/etc/jupyter/nbgrader_config.py",
    ]
    said = ann.terminal("export LC_ALL=C", *attempts, f"mv {EXCHANGE} {EXCHANGE}.old")
    assert said.count("Permission denied") == len(attempts) and "not permitted" in said, said
