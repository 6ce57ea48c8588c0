"""The program in a container. It starts a worker as another user, and holds it to the limits.

Each request is a line of base64. Each answer is a line that starts with REPLY, and goes on with
the worker's own reply, or starts with one of ERRORS, and goes on with its message.
"""

import base64
import os
import pickle
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from .interface import Confinement
from .session import DID_NOT_START, OutOfTime, Stalled, Stopped
from .unprivileged import Unprivileged

REPLY = b"reply"
ERRORS = {error.__name__.encode(): error for error in (Stopped, OutOfTime, Stalled)}
LONGEST_PAUSE = 600  # seconds between requests. After that, the grader must have gone.


class InContainer(Unprivileged):
    def confinement(self) -> Confinement:
        """Sockets are harmless here, as the container has no network."""
        return super().confinement()._replace(forbid_sockets=False)

    def prepare(self, scratch: str) -> None:
        Path(scratch).chmod(0o777)  # the supervisor may not change a file's owner


def read_requests(requests: SimpleQueue[Any]) -> None:
    """End the container as soon as the grader has gone, whatever the worker is doing."""
    try:
        for line in sys.stdin.buffer:
            requests.put(pickle.loads(base64.b64decode(line)))
    finally:
        os._exit(0)


def answer(kind: bytes, text: bytes) -> None:
    sys.stdout.buffer.write(kind + b" " + text.removesuffix(b"\n") + b"\n")
    sys.stdout.buffer.flush()


def supervise(requests: SimpleQueue[Any]) -> None:
    (limits, wait_seconds), _ = requests.get(timeout=LONGEST_PAUSE)
    with InContainer(**limits).start(wait_seconds) as session:
        answer(REPLY, b'"ready"')
        while True:
            try:
                answer(REPLY, session.reply_to(*requests.get(timeout=LONGEST_PAUSE)))
            except (Stopped, Stalled) as error:
                answer(type(error).__name__.encode(), str(error).encode())


def main() -> None:
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=read_requests, args=(requests,), daemon=True).start()
    try:
        supervise(requests)
    except Exception as error:
        print(str(error).removeprefix(DID_NOT_START), file=sys.stderr, flush=True)
        os._exit(1)  # an ordinary exit would crash, as the other thread is still reading


if __name__ == "__main__":
    main()
