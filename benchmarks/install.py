"""The first start, with empty caches. It needs the network, so this is time on the clock."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from cutgrader.paths import ROOT

from .row import Row

PEER = "`python -m venv` and `pip install -e .`"
VENV_PYTHON = Path(".venv", "Scripts" if os.name == "nt" else "bin", "python")


def seconds(folder: Path, *commands: list) -> float:
    variables = {name: x for name, x in os.environ.items() if not name.startswith("PYTHON")}
    variables |= dict.fromkeys(("UV_CACHE_DIR", "PIP_CACHE_DIR"), f"{folder}-cache")
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, cwd=folder, env=variables, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
        for folder in (ours, theirs):
            shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        start = [sys.executable, "start.py", "--version"]
        version = [theirs / VENV_PYTHON, "-m", "cutgrader", "--version"]
        first = seconds(ours, start)
        with_pip = seconds(
            theirs,
            [sys.executable, "-m", "venv", ".venv"],
            [theirs / VENV_PYTHON, "-m", "pip", "install", "-qq", "-e", "."],
            version,
        )
        yield Row(work="the first `start.py`", peer=PEER, ours=first, theirs=with_pip, unit="s")
        later = min(seconds(ours, start) for _ in range(5))
        direct = min(seconds(theirs, version) for _ in range(5))
        work, peer = "a later `start.py --version`", "`graphcuts --version`"
        yield Row(work=work, peer=peer, ours=later, theirs=direct, unit="s")
