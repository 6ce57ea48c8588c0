"""The waits that a student meets most often."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from tests import course

from .row import Row

PEER = '`python -c "import numpy"`'
ONE_CHECK = """
import sys, time
exec(sys.stdin.read())
start = time.perf_counter()
check(sys.argv[1], globals()[sys.argv[1]])
print(time.perf_counter() - start)
"""


def seconds(*arguments: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(9))


def first_check(name: str) -> float:
    """In a new process after the lesson's imports, so it includes loading the exercises."""
    command = [sys.executable, "-X", "utf8", "-c", ONE_CHECK, name]
    cells = f"{course.imports_for(name)}\n{course.solution(name)}"
    printed = subprocess.check_output(command, input=cells, encoding="utf-8")
    return float(printed.split()[-1])


def rows() -> Iterator[Row]:
    numpy = seconds("-c", "import numpy")
    checks = {name: first_check(name) for x in course.LESSONS for name in course.exercises_of(x)}
    slowest = max(checks, key=checks.__getitem__)
    remark = f"`{slowest}`; the median check takes {statistics.median(checks.values()):.2f} s"
    ours = checks[slowest]
    yield Row(
        work="the slowest `check`", peer=PEER, ours=ours, theirs=numpy, unit="s", remark=remark
    )
    ours = seconds("-m", "cutgrader", "--help")
    yield Row(work="`graphcuts --help`", peer=PEER, ours=ours, theirs=numpy, unit="s")
