"""What every back end provides, and the limits that they share."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import psutil

from ..paths import LIBRARY, PACKAGE
from .session import Session, Stalled

MEMORY = 2 * 2**30
DISK = 128 * 2**20
PROCESSES = 64  # threads count too
LIMITS = {"AS": MEMORY, "FSIZE": DISK, "NOFILE": 256, "CORE": 0, "CPU": 900}
WORKER = f"from {__package__}.worker import main; main()"


class Unavailable(Exception):
    """A back end cannot work on this machine. The message gives the reason and the way out."""


class Confinement(NamedTuple):
    """What the worker does to itself before it runs any student code."""

    limits: dict[str, int]  # resource limits, by the name that follows RLIMIT_
    user: int | None = None  # the user to become
    forbid_sockets: bool = False


@dataclass(frozen=True, kw_only=True)
class Sandbox:
    """How to start a worker. A back end overrides what it needs to.

    This class itself isolates nothing: it starts a plain child process. `graphcuts check` and
    `--no-sandbox` use it.
    """

    memory: int = MEMORY  # bytes, for all of a worker's processes together
    processes: int = PROCESSES
    deadline: float = math.inf  # when all grading must have ended, by `time.monotonic`
    capacity: int = sys.maxsize  # the most workers that should run at once

    def start(self, wait_seconds: float) -> Session:
        """A new worker, to use in a `with` statement."""
        return Session(self, wait_seconds)

    def command(self) -> list[str]:
        return [sys.executable, "-s", "-P", "-c", WORKER]

    def environment(self, scratch: str) -> dict[str, str]:
        """The worker's variables. It inherits only those that Windows needs to start a program."""
        path = dict.fromkeys([PACKAGE.parent, LIBRARY.parent, *site_folders()])
        inherited = ("SYSTEMROOT", "PATH") if sys.platform == "win32" else ()
        return {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "PYTHONHASHSEED": "0",
            "MPLBACKEND": "agg",
            **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch),
            **dict.fromkeys(("PYTHONUTF8", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1"),
            **dict.fromkeys(("MALLOC_ARENA_MAX", "PIP_NO_INDEX"), "1"),
            **{name: os.environ[name] for name in inherited if name in os.environ},
        }

    def limits(self) -> dict[str, int]:
        """AS also counts the libraries' code and unused addresses, so DATA is the tighter limit."""
        return {**LIMITS, "DATA": self.memory}

    def confinement(self) -> Confinement:
        return Confinement(self.limits())

    def prepare(self, scratch: str) -> None:
        """Make the scratch folder ready, before the worker starts in it."""

    def orphans(self) -> list[psutil.Process]:
        """The student's processes that may no longer be descendants of the worker."""
        return []

    def tested(self) -> Self:
        """This sandbox, once a worker has started in it."""
        try:
            with self.start(wait_seconds=120):
                return self
        except (OSError, Stalled) as error:
            raise Unavailable(str(error) or "It did not answer.") from None


def site_folders() -> list[Path]:
    """The folders that hold installed packages."""
    return [Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
