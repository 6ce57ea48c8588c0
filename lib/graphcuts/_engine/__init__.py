"""The loop of `moves.py` for large problems, compiled by numba. Nothing here is public.

Every move is as good as the textbook's. Three things make it faster:

1. Each label keeps its flow from one sweep to the next, so a cut starts almost solved (Alahari,
   Kohli and Torr, "Reduce, reuse and recycle", CVPR 2008).
2. A move starts from the sites near a change since its last try. It adds other sites to its
   network only when the search for paths reaches them.
3. Two quick passes over the sites send most of the flow before that search begins.

Read the files in this order:

    loop.py      the sweeps, in plain Python
    state.py     the arrays that the compiled code works on
    move.py      one move: build the network, cut it, change the labels
    network.py   the capacities and the flow of a move's network
    search.py    the maximum flow
"""

from .loop import descend

__all__ = ["descend"]
