"""One worker process, watched from outside."""

import json
import pickle
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any, Self

import psutil

from ..errors import UserError
from .interface import PROCESSES, Sandbox

LONGEST_REPLY = 32 * 2**20
LEAST_SHARE = 0.1  # of a processor; a worker that uses less than this counts as waiting
SHARE_OF_TIME_LEFT = 1 / 8  # before a deadline, for one request. The rest is for later requests.
HOW_TO_GET_ONE = """\
Students' code runs only in a sandbox, and none works here: {reason}

  Linux    sudo apt install bubblewrap, or conda install -c conda-forge bubblewrap (0.8 or later).
           On Ubuntu 24.04 and later, bwrap also needs an AppArmor profile: see docs/sandbox.md.
  Windows  Run `wsl --install`, and do the same inside WSL 2.
  macOS    Grade in a Linux virtual machine, such as Lima or UTM, and do the same there.

On a throwaway machine only, --no-sandbox runs their code with all of your permissions."""


class Stopped(Exception):
    """The student's code ended its process, or went past a limit."""


class OutOfTime(Stopped):
    """It spent more CPU time than it may, or too much of the time before a deadline."""


class Stalled(Exception):
    """The wall clock ran out first. That may be the machine's fault, so it is never a zero."""


class Session:
    """A running worker. A request may spend `wait_seconds` without computing."""

    def __init__(self, sandbox: Sandbox, wait_seconds: float) -> None:
        self.sandbox, self.wait_seconds = sandbox, wait_seconds

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            self.sandbox.prepare(scratch)
            stderr = stack.enter_context(tempfile.TemporaryFile())
            self.process = psutil.Popen(
                self.sandbox.command(),
                cwd=scratch,
                env=self.sandbox.environment(scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                start_new_session=True,
            )
            stack.callback(self._kill)
            try:
                self.ask(tuple(self.sandbox.confinement()), seconds=60)
            except Stopped:
                stderr.seek(0)
                reason = stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise OSError(f"the sandbox did not start ({reason})") from None
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def ask(self, request: Any, seconds: float) -> Any:
        """The worker's reply, which must come within `seconds` of CPU time."""
        lines: list[bytes] = []

        def exchange() -> None:
            with suppress(OSError, ValueError):
                self.process.stdin.write(pickle.dumps(request))
                self.process.stdin.flush()
                lines.append(self.process.stdout.readline(LONGEST_REPLY))

        thread = threading.Thread(target=exchange, daemon=True)
        thread.start()
        self._watch(thread, seconds)
        try:
            return json.loads(lines[0])
        except (IndexError, ValueError, RecursionError):
            raise Stopped("It crashed, exited, or returned far too much.") from None

    def _watch(self, thread: threading.Thread, seconds: float) -> None:
        started, spent = time.monotonic(), 0.0
        allowed = (self.sandbox.deadline - started) * SHARE_OF_TIME_LEFT
        clocks: dict[int, float] | None = None
        while True:
            thread.join(0.1)
            if not thread.is_alive():
                return
            now, memory = self._usage()
            if clocks is not None:
                spent += sum(max(0, clock - clocks.get(pid, 0)) for pid, clock in now.items())
            clocks = now
            if spent > seconds:
                raise OutOfTime(f"It used more than {seconds:g} s of CPU time.")
            if time.monotonic() - started > allowed:
                raise OutOfTime("It used too much of the time that the whole notebook has.")
            if memory > self.sandbox.memory or len(now) > PROCESSES:
                raise Stopped("It used too much memory, or started too many processes.")
            if time.monotonic() - started > self.wait_seconds + spent / LEAST_SHARE:
                raise Stalled

    def _usage(self) -> tuple[dict[int, float], int]:
        """The CPU clock of each of the worker's processes, and their memory in all."""
        clocks, memory = {}, 0
        for process in self._processes():
            with suppress(psutil.Error):
                clocks[process.pid] = sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
        return clocks, memory

    def _processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def _kill(self) -> None:
        for process in self._processes() + self.sandbox.orphans():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


def first_that_works(candidates: Iterable[Sandbox]) -> Sandbox:
    reason = "bubblewrap is not installed"
    for sandbox in candidates:
        try:
            with Session(sandbox, wait_seconds=120):
                return sandbox
        except (OSError, Stalled) as error:
            reason = str(error) or "it did not answer"
    raise UserError(HOW_TO_GET_ONE.format(reason=reason))
