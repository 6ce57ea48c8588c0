"""Runs one function on many jobs, on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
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
    waiting, running = iter(jobs), set[Future[Output]]()
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, initializer=_start, initargs=(function,))
    try:
        while True:
            more = islice(waiting, 2 * processes - len(running))
            running |= {pool.submit(_run, job) for job in more}
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)
    except BrokenProcessPool:
        raise UserError("A grading process was killed. Run the command again to go on.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(job: Any) -> Any:
    return _function(job)
