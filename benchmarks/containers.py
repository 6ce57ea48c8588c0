"""Grading in containers, against bubblewrap. GRAPHCUTS_SANDBOX names the engine to time."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from cutgrader.sandbox.choice import VARIABLE, find_sandbox

from .grading import ours
from .row import Row


def rows() -> Iterator[Row]:
    if (engine := os.environ.get(VARIABLE)) not in ("docker", "podman"):
        return
    seconds = []
    for name in (engine, "bubblewrap"):
        with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, {VARIABLE: name}):
            find_sandbox()  # builds the image, which is not timed
            seconds.append(ours(Path(folder), 100)[0])
    work = f"grades and feedback, 100 of lesson 3, under {engine}"
    yield Row(work=work, peer="under bubblewrap", ours=seconds[0], theirs=seconds[1], unit="s")
