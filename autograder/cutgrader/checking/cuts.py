"""Judges a network by every one of its cuts, which catches far more than its minimum does."""

from collections.abc import Callable, Sequence

import numpy as np

import graphcuts as gc
from graphcuts.network import Node

from . import pictures
from .exercise import Wrong
from .read import close
from .wording import show

# Up to this many nodes, every cut is listed. With more, a minimum cut places the auxiliary nodes.
MOST_LISTED = 14


def cut_table(network: gc.Network, nodes: Sequence[Node]) -> np.ndarray:
    """The cut's capacity for each labelling of `nodes`, in the order of `gc.all_labellings`.

    Any other node is auxiliary, and takes whichever side is cheaper.
    """
    every = list(dict.fromkeys([*nodes, *gc.inner_nodes(network)]))
    if len(every) > len(nodes) + 100:
        raise Wrong(f"The network has {len(every)} nodes, far more than this problem needs.")
    if len(every) > max(MOST_LISTED, len(nodes)):
        cuts = [cheapest_cut(network, nodes, x) for x in all_sides(len(nodes))]
        return np.array([gc.cut_capacity(network, cut) for cut in cuts])
    x = all_sides(len(every)) == 1
    side = {"s": np.zeros(len(x), bool), "t": np.ones(len(x), bool), **dict(zip(every, x.T))}
    capacity = np.zeros(len(x))
    for (u, v), c in network.items():
        capacity[~side[u] & side[v]] += c
    return capacity.reshape(2 ** len(nodes), -1).min(axis=1)


def relative_cuts(network: gc.Network, nodes: Sequence[Node]) -> np.ndarray:
    """The cut table minus its minimum. Two networks for the same energy give the same result."""
    table = cut_table(network, nodes)
    return table - table.min() if np.isfinite(table.min()) else table


def cheapest_cut(network: gc.Network, nodes: Sequence[Node], labels: np.ndarray) -> set[Node]:
    """The source side of the cheapest cut that gives `nodes` these labels."""
    terminal: dict[Node, Node] = {v: "st"[x] for v, x in zip(nodes, labels)}
    merged: gc.Network = {}
    for (u, v), c in network.items():
        arc = terminal.get(u, u), terminal.get(v, v)
        merged[arc] = min(merged.get(arc, 0) + c, 1e12)
    return gc.min_cut(merged).source_side | {v for v in nodes if terminal[v] == "s"}


def expect_cuts(
    network: gc.Network,
    nodes: Sequence[Node],
    energies: np.ndarray,
    constant: float | None = None,
    shape: tuple[int, ...] | None = None,
    what: str = "energy",
) -> None:
    """Raise `Wrong` unless cut + constant = energy for every labelling of `nodes`.

    With `constant=None` any constant will do. `shape` lays out a labelling in the message.
    """
    sides = all_sides(len(nodes))

    def draw(i: int, title: str) -> pictures.Drawing:
        side = cheapest_cut(network, nodes, sides[i])
        return pictures.network(network, source_side=side, nodes=nodes, title=title)

    labellings = sides.reshape(-1, *shape) if shape else sides
    compare_cuts(labellings, cut_table(network, nodes), energies, draw, constant, what)


def compare_cuts(
    labellings: np.ndarray,
    cuts: np.ndarray,
    energies: np.ndarray,
    draw: Callable[[int, str], pictures.Drawing],
    constant: float | None = None,
    what: str = "energy",
) -> None:
    """Raise `Wrong` unless cuts[i] + constant = energies[i] for each labelling i.

    With `constant=None` any constant will do. Of the wrong labellings, the message shows the one
    that is most like the first labelling. `draw(i, title)` draws the cut of labelling i.
    """
    if constant is None:
        yours, required = cuts - cuts[0], energies - energies[0]
    else:
        yours, required = cuts + constant, energies
    wrong = np.flatnonzero(~close(yours, required)).tolist()
    if not wrong:
        return
    i = min(wrong, key=lambda i: np.sum(labellings[i] != labellings[0]))
    first, labels = show(labellings[0].tolist()), show(labellings[i].tolist())
    picture = draw(i, f"Your network, cut for the labelling {labels}")
    if np.isinf(cuts[i]):
        raise Wrong(
            f"Your cut for the labelling {labels} is infinite, but its {what} is {energies[i]:g}. "
            "Does an infinite arc point the wrong way? Or is a site tied to both terminals by "
            "infinite arcs?",
            picture=picture,
        )
    if constant is None:
        message = (
            f"For the labelling {first}, the {what} is {energies[0]:g} and your cut costs "
            f"{cuts[0]:g}. For {labels}, the {what} is {energies[i]:g} and your cut costs "
            f"{cuts[i]:g}. From the first to the second, the cut must change as the {what} does."
        )
    else:
        message = (
            f"For the labelling {labels}, your cut ({cuts[i]:g}) plus the constant ({constant:g}) "
            f"is not the {what}."
        )
    raise Wrong(message, yours=yours[i], required=required[i], picture=picture)


def all_sides(n: int) -> np.ndarray:
    """Every way to put n nodes on the source side (0) or the sink side (1), one way a row."""
    return gc.all_labellings((n,)) if n else np.zeros((1, 0), dtype=int)
