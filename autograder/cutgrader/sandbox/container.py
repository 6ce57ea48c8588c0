"""The back end for macOS and Windows: each worker runs in a container of its own.

This machine cannot see a container's processes, as they may be in a virtual machine. So
supervisor.py watches the worker from inside the container, and passes on requests and replies.
"""

import base64
import os
import pickle
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import psutil

from .engines import PATIENCE, Engine
from .image import NAME, image
from .interface import DISK, MEMORY, Sandbox, Unavailable
from .session import LEAST_SHARE, LONGEST_REPLY, Session
from .supervisor import ERRORS, REPLY
from .unprivileged import spare_user

ENGINE_MEMORY = 2**30  # for the engine itself, its virtual machine and the supervisors
ISOLATION = (
    *"--network none --read-only --security-opt no-new-privileges --log-driver none".split(),
    *(f"--tmpfs={folder}:rw,exec,mode=1777,size={DISK}" for folder in ("/tmp", "/dev/shm")),
    # The supervisor needs these to make the worker another user. The worker has none.
    *"--user 0 --cap-drop ALL --cap-add SETUID --cap-add SETGID --cap-add KILL".split(),
)
# The shell stays as process 1, which clears away the student's processes that have ended.
SUPERVISOR = ("sh", "-c", f"OPENBLAS_NUM_THREADS=1 python -s -P -m {__package__}.supervisor; exit")


@dataclass(frozen=True)
class Container(Sandbox):
    engine: Engine
    image: str
    name: str = field(default="", kw_only=True)  # each session has its own

    def start(self, wait_seconds: float) -> Session:
        return ContainerSession(replace(self, name=f"{NAME}-{uuid.uuid4().hex}"), wait_seconds)

    def command(self) -> list[str]:
        run = ("run", "--rm", "--interactive", "--pull", "never", "--name", self.name)
        options = (*ISOLATION, *self.engine.options)
        return [self.engine.program, *run, *options, self.image, *SUPERVISOR]

    def environment(self, scratch: str) -> dict[str, str]:
        """These are for the engine's own program. None of them reaches the worker."""
        return dict(os.environ)


class ContainerSession(Session):
    """A session with a supervisor, which has its own session with the worker."""

    sandbox: Container

    def reply_to(self, request: Any, seconds: float) -> bytes:
        # An engine takes some bytes in its input as the keys that detach it. Text is safe.
        message = base64.b64encode(pickle.dumps((request, seconds))) + b"\n"
        line = self._exchange(message, seconds, 2 * LONGEST_REPLY)
        kind, _, text = line.partition(b" ")
        if not line.endswith(b"\n") or kind not in (REPLY, *ERRORS):
            raise OSError("The sandbox's container stopped.")
        if kind in ERRORS:
            raise ERRORS[kind](text.decode().strip())
        return text

    def _first_request(self) -> Any:
        # Linux counts a user's processes in all containers together, so the user is chosen here.
        sandbox = self.sandbox
        limits = {"memory": sandbox.memory, "processes": sandbox.processes, "user": spare_user()}
        return limits, self.wait_seconds

    def _watch(self, thread: threading.Thread, seconds: float) -> None:
        """By this time the supervisor must have answered, even if the worker has not."""
        deadline = time.monotonic() + self.wait_seconds + seconds / LEAST_SHARE + PATIENCE
        while thread.is_alive():
            thread.join(0.1)
            if time.monotonic() > deadline:
                self.process.kill()
                raise OSError("The sandbox's container did not answer.")

    def _kill(self) -> None:
        """The container removes itself when its input closes, even if this process is killed."""
        with suppress(OSError):
            self.process.stdin.close()
        with suppress(psutil.TimeoutExpired):
            if self.process.wait(PATIENCE) == 0:
                return
        with suppress(Unavailable):
            self.sandbox.engine.run("rm", "--force", self.sandbox.name)
        super()._kill()


def container(engine: Engine) -> Sandbox:
    """A working sandbox on this engine. No folder of this machine is given to it."""
    cores, memory = engine.resources()
    if (places := (memory - ENGINE_MEMORY) // (MEMORY + 2 * DISK)) < 1:
        raise Unavailable(
            f"It has {memory / 2**30:.1f} GB of memory. Give it 4 GB or more. {engine.to_enlarge}"
        )
    with suppress(Unavailable):  # a machine that lost power may have kept some stopped containers
        engine.run(*"container prune --force --filter until=1h --filter".split(), f"label={NAME}")
    return Container(engine, image(engine), capacity=min(cores, places)).tested()
