"""Runs one function on many jobs, on every core."""

import multiprocessing
import os
import pickle
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from ..errors import UserError

MOST_PROCESSES = 32
Job = TypeVar("Job")
Output = TypeVar("Output")

_function: Callable[[Any], Any]  # set in each process of the pool


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_PROCESSES)


def in_parallel(
    function: Callable[[Job], Output], jobs: Sequence[Job], processes: int
) -> Iterator[Output]:
    """Each job's output, in the order in which they finish.

    Only a few jobs are submitted at a time, so memory does not grow with their number.
    """
    if processes == 1 or len(jobs) <= 2:  # a pool would take longer to start than it saves
        yield from map(function, jobs)
        return
    with tempfile.TemporaryDirectory() as folder:
        # A process that is given a large argument keeps its parent waiting while it starts.
        saved = Path(folder, "function")
        saved.write_bytes(pickle.dumps(function))
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(processes, context, _start, (saved,)) as pool:
            try:
                yield from _outputs(pool, iter(jobs), 2 * processes)
            except BrokenProcessPool:
                message = "A grading process was killed. Run the command again to go on."
                raise UserError(message) from None


def _outputs(pool: ProcessPoolExecutor, jobs: Iterator[Any], at_once: int) -> Iterator[Any]:
    with _ignoring_ctrl_c():  # the processes start here, and ignore it too until they are ready
        running = {pool.submit(_run, job) for job in islice(jobs, at_once)}
    while running:
        finished, running = wait(running, return_when=FIRST_COMPLETED)
        running |= {pool.submit(_run, job) for job in islice(jobs, len(finished))}
        yield from (future.result() for future in finished)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, before)
        yield


def _start(saved: Path) -> None:
    global _function
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _function = pickle.loads(saved.read_bytes())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(job: Any) -> Any:
    return _function(job)
