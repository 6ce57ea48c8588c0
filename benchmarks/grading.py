"""Grades and feedback for a class: against stock nbgrader, and against a smaller class."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from cutgrader.classroom.init import init
from tests import course
from tests.answers import all_answers
from tests.school import download, grades, nbgrader

from .row import Row

LESSON = "03_greig"
NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"


def write_class(folder: Path, size: int) -> Path:
    """Each student has their own mix of model-written answers, three in four of them right."""
    rng = random.Random(0)
    for student in range(size):
        answers = {}
        for name in course.exercises_of(LESSON):
            right = rng.random() < 0.75
            sources = [
                a.source for a in all_answers() if a.exercise == name and right != bool(a.expected)
            ]
            chosen = rng.choice(sources + [course.solution(name)] * right)
            answers[name] = f"{chosen}\n\nstudent = {student}"
        download(folder, {f"s{student}/{NOTEBOOK}": course.solved(LESSON, **answers)})
    return folder


def ours(folder: Path, size: int) -> tuple[float, float]:
    """Seconds, and the peak MB of the grader's own processes together, without the sandboxes."""
    root, submissions = folder / f"class {size}", write_class(folder / f"in {size}", size)
    init(root, [LESSON])
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "cutgrader", "grade", root, submissions]
    run = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(process.memory_info().rss for process in [run, *run.children()]))
        time.sleep(0.2)
    seconds = time.perf_counter() - start
    assert [row["status"] for row in grades(root).values()] == ["graded"] * size
    return seconds, peak / 2**20


def stock(folder: Path, size: int) -> float:
    download(folder, {f"source/{NOTEBOOK}": course.source(LESSON)})
    nbgrader(folder, "generate_assignment", LESSON)
    write_class(folder / "submitted", size)
    start = time.perf_counter()
    nbgrader(folder, "autograde", LESSON)
    nbgrader(folder, "generate_feedback", LESSON)
    return time.perf_counter() - start


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (seconds, memory), theirs = ours(folder, 100), stock(folder / "stock", 100)
        work, peer = (
            "grades and feedback, 100 of lesson 3",
            "`nbgrader autograde`, `generate_feedback`",
        )
        yield Row(work=work, peer=peer, ours=seconds, theirs=theirs, unit="s")
        longer, larger = ours(folder, 1000)
        each, before, peer = longer / 1000, seconds / 100, "grading 100"
        yield Row(work="grading 1,000: time each", peer=peer, ours=each, theirs=before, unit="s")
        yield Row(work="grading 1,000: memory", peer=peer, ours=larger, theirs=memory, unit="MB")
