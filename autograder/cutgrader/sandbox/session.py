"""One worker process, watched from outside."""

import json
import pickle
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, Self

import psutil

if TYPE_CHECKING:
    from .interface import Sandbox

LONGEST_REPLY = 32 * 2**20
KILLED = (-9, 128 + 9)  # the status after SIGKILL, of a worker and of bubblewrap around one
LEAST_SHARE = 0.1  # of a processor; a worker that uses less than this counts as waiting
SHARE_OF_TIME_LEFT = 1 / 8  # before a deadline, for one request. The rest is for later requests.
DID_NOT_START = "The sandbox did not start."


class Stopped(Exception):
    """The student's code ended its process, or went past a limit."""


class OutOfTime(Stopped):
    """It spent more CPU time than it may, or too much of the time before a deadline."""


class Stalled(Exception):
    """The wall clock ran out first. That may be the machine's fault, so it is never a zero."""


class Session:
    """A running worker. A request may spend `wait_seconds` without computing.

    A fault of the machine is an OSError, so that it never becomes a student's zero.
    """

    def __init__(self, sandbox: "Sandbox", wait_seconds: float) -> None:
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
                self.ask(self._first_request(), seconds=60)
            except (Stopped, OSError):
                stderr.seek(0)
                reason = stderr.read().decode(errors="replace").strip().splitlines()[-3:]
                raise OSError(" ".join([DID_NOT_START, *map(str.strip, reason)])) from None
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def ask(self, request: Any, seconds: float) -> Any:
        """The worker's reply, which must come within `seconds` of CPU time."""
        line = self.reply_to(request, seconds)
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise Stopped("It crashed, exited, or returned far too much.") from None

    def reply_to(self, request: Any, seconds: float) -> bytes:
        """The line that the worker sends back. It is empty if the worker has ended."""
        line = self._exchange(pickle.dumps(request), seconds, LONGEST_REPLY)
        with suppress(psutil.TimeoutExpired):
            if not line and self.process.wait(1) in KILLED:
                raise OSError("The system killed its process, probably for lack of memory.")
        return line

    def _first_request(self) -> Any:
        return tuple(self.sandbox.confinement())

    def _exchange(self, message: bytes, seconds: float, longest: int) -> bytes:
        lines = [b""]

        def send_and_receive() -> None:
            with suppress(OSError, ValueError):
                self.process.stdin.write(message)
                self.process.stdin.flush()
                lines.append(self.process.stdout.readline(longest))

        thread = threading.Thread(target=send_and_receive, daemon=True)
        thread.start()
        self._watch(thread, seconds)
        return lines[-1]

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
            if memory > self.sandbox.memory or len(now) > self.sandbox.processes:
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
        found = self.sandbox.orphans()
        with suppress(psutil.Error):
            found += [self.process, *self.process.children(recursive=True)]
        return list({process.pid: process for process in found}.values())

    def _kill(self) -> None:
        for process in self._processes():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
