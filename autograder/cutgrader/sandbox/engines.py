"""Docker and Podman: how their commands differ, and whether they are ready."""

import shutil
import subprocess
import sys
from typing import NamedTuple

from .interface import Unavailable

PATIENCE = 60  # seconds, for a command that should answer at once
LINES = 50  # of an error. After the cause of a failed build, Docker prints about 20 more.


class Engine(NamedTuple):
    program: str
    report: str  # a template for `info`: the system, cores and memory that containers get
    options: tuple[str, ...]  # that `run` needs to be as strict as the other engine's
    to_install: str
    to_start: str
    to_enlarge: str  # how to give its virtual machine more memory

    def run(self, *arguments: str, seconds: float | None = PATIENCE) -> str:
        """Run one of the engine's commands, and return what it prints."""
        try:
            done = subprocess.run(
                [self.program, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            raise Unavailable(f"`{self.program} {arguments[0]}` did not answer.") from None
        if done.returncode:
            raise Unavailable("\n".join((done.stderr or done.stdout).strip().splitlines()[-LINES:]))
        return done.stdout

    def resources(self) -> tuple[int, int]:
        """The cores and bytes of memory that containers get. Outside Linux, they run in a VM."""
        if not shutil.which(self.program):
            raise Unavailable(f"It is not installed. {self.to_install}")
        try:
            report = self.run("info", "--format", self.report).split()
        except Unavailable as error:
            raise Unavailable(f"{error}\n{self.to_start}") from None
        match report:
            case ["linux", cores, memory]:
                return int(cores), int(memory)
            case ["windows", *_]:
                raise Unavailable("It runs Windows containers. Choose Switch to Linux containers.")
        raise Unavailable(f"It is not running. {self.to_start}")


ON_LINUX = sys.platform == "linux"
PODMAN = Engine(
    "podman",
    "{{.Host.OS}} {{.Host.CPUs}} {{.Host.MemTotal}}",
    ("--read-only-tmpfs=false", "--http-proxy=false", "--no-hosts"),
    "Run: sudo apt install podman" if ON_LINUX else "Install Podman Desktop, and open it.",
    "Make `podman info` work first."
    if ON_LINUX
    else "Run `podman machine start`. The first time, run `podman machine init` before it.",
    "Run `podman machine stop`, `podman machine set --memory 4096` and `podman machine start`.",
)
DOCKER = Engine(
    "docker",
    "{{.OSType}} {{.NCPU}} {{.MemTotal}}",
    (),
    "Install Docker Engine." if ON_LINUX else "Install Docker Desktop, and open it.",
    "Docker's service must be running, and you must be in the group `docker`."
    if ON_LINUX
    else "Open Docker Desktop, and wait until it says that it is running.",
    "In Docker Desktop, see Settings > Resources.",
)
