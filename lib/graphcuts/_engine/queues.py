"""A first-in, first-out queue of sites, for compiled code."""

from typing import NamedTuple

import numpy as np

from .compiling import inlined

HEAD, TAIL = 0, 1


class Queue(NamedTuple):
    """A ring buffer. Its first site is at `ends[HEAD]`. Its next free place is `ends[TAIL]`."""

    sites: np.ndarray
    ends: np.ndarray


def new_queue(n_sites: int) -> Queue:
    """An empty queue, with room for each site once."""
    return Queue(np.empty(n_sites + 1, np.uint32), np.zeros(2, np.uint32))


@inlined
def is_empty(queue: Queue) -> bool:
    return queue.ends[HEAD] == queue.ends[TAIL]


@inlined
def append(queue: Queue, p: int) -> None:
    queue.sites[_advance(queue, TAIL)] = p


@inlined
def pop(queue: Queue) -> int:
    return queue.sites[_advance(queue, HEAD)]


@inlined
def _advance(queue: Queue, end: int) -> int:
    """Move one end forward, and give the place where it was."""
    place = queue.ends[end]
    queue.ends[end] = place + 1 if place + 1 < len(queue.sites) else 0
    return place
