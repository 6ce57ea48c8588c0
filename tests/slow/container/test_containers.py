import pickle
import shutil
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest

from cutgrader.grading.cells import read_cells
from cutgrader.grading.lesson import recognise
from cutgrader.grading.replay import Runner, Settings
from cutgrader.grading.result import grade_notebook
from cutgrader.sandbox.choice import VARIABLE, find_sandbox
from cutgrader.sandbox.container import Container
from cutgrader.sandbox.interface import Unavailable
from tests import course
from tests.conftest import unavailable
from tests.mishaps import MISHAPS, answer, failed, flip_that_first
from tests.sample import solved
from tests.sandbox import test_isolation as probes
from tests.school import as_bytes, download, grades, graphcuts, run

BUSY = """
import pickle, sys
with pickle.load(sys.stdin.buffer).start(60) as session:
    print(session.sandbox.name, session.process.pid, flush=True)
    session.ask(("run", "while True: pass", 0), 600)
"""


def containers():
    return run("podman", "ps", "--all", "--format", "{{.Names}}").split()


def soon(condition):
    deadline = time.monotonic() + 60
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return holds


def test_a_class_gets_the_same_grades_and_feedback_as_under_bubblewrap(
    sandbox, root, tmp_path, monkeypatch
):
    mishaps = "ipython_syntax", "crash_in_an_answer", "exits_between_exercises"
    work = {name: MISHAPS[name].notebook() for name in mishaps}
    first_lines = {
        "right": "pass",
        "wrong": "p = 0.3",
        "greedy": "bytearray(3 * 2**30)",
        "not_installed": "import no_such_package",
        "installed_by_the_instructor": "import sortedcontainers",  # the course does not need it
    }
    for name, line in first_lines.items():
        answer(work.setdefault(name, solved("03_greig")), flip_that_first(line))
    path = download(tmp_path / "in", {f"{name}/a.ipynb": book for name, book in work.items()})
    other = shutil.copytree(root, tmp_path / "other")

    assert isinstance(sandbox, Container)
    assert "Building" not in graphcuts("grade", root, path)
    monkeypatch.setenv(VARIABLE, "bubblewrap")
    graphcuts("grade", other, path)

    rows = grades(root)
    assert rows == grades(other)
    scores = [rows[name]["score"] for name in first_lines]
    assert scores == ["20", "18", "18", "18", "20"]
    assert [name for name in rows if rows[name]["status"] != "graded"] == ["not_installed"]
    pages = [sorted(folder.glob("feedback/*/*/*.html")) for folder in (root, other)]
    assert len(pages[0]) == len(work)
    assert [page.read_bytes() for page in pages[0]] == [page.read_bytes() for page in pages[1]]


@pytest.mark.parametrize("lesson", ["06_moves", "13_project"])
def test_the_image_has_what_the_lessons_need(lesson, sandbox, lessons):
    cells = read_cells(as_bytes(course.solved(lesson)))
    result = grade_notebook(cells, recognise(cells, lessons), Runner(Settings(sandbox, 2026)))
    assert failed(result) == set() and result.notes == []


@pytest.mark.parametrize("with_the_engines_program", [False, True])
def test_a_killed_run_leaves_no_container(with_the_engines_program, sandbox):
    grader = psutil.Popen([sys.executable, "-c", BUSY], stdin=PIPE, stdout=PIPE)
    with grader.stdin:
        pickle.dump(sandbox, grader.stdin)
    name, client = grader.stdout.readline().decode().split()
    assert name in containers()
    if with_the_engines_program:
        grader.suspend()
        psutil.Process(int(client)).kill()
    grader.kill()
    grader.wait()
    assert soon(lambda: name not in containers())


def test_a_container_that_is_stopped_from_outside_is_no_zero(sandbox):
    with sandbox.start(60) as session:
        run("podman", "kill", session.sandbox.name)
        with pytest.raises(OSError, match="container stopped"):
            session.ask(("run", "pass", 0), 20)
    assert session.sandbox.name not in containers()


def test_a_worker_that_cannot_start_gives_its_reason(sandbox, monkeypatch):
    monkeypatch.setattr("cutgrader.sandbox.container.spare_user", lambda: 2**40)
    with pytest.raises(Unavailable, match=r"^The sandbox did not start\. File.*OverflowError: gid"):
        sandbox.tested()


def test_with_dockers_own_program_and_podman_as_its_engine(sandbox, monkeypatch, tmp_path):
    if not shutil.which("docker"):
        unavailable("this needs Docker's client")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        address = f"unix://{folder}/socket"
        service = psutil.Popen(["podman", "system", "service", "--time", "0", address])
        try:
            assert soon(Path(folder, "socket").exists)
            monkeypatch.setenv("DOCKER_HOST", address)
            monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
            monkeypatch.delenv("DOCKER_CONTEXT", raising=False)
            monkeypatch.setenv(VARIABLE, "docker")
            docker = find_sandbox()
            assert (docker.engine.program, docker.image) == ("docker", sandbox.image)
            probes.test_no_network(docker)
            probes.test_no_privileges(docker)
            probes.test_limits_on_disk_memory_time_and_output(docker)
        finally:
            service.terminate()
            service.wait()
