"""The DIMACS text format for maximum-flow problems."""

import math
from pathlib import Path

from .network import Network, Node


def read_dimacs(path: str | Path) -> Network:
    """The network in a DIMACS `p max` file.

    The terminals are renamed "s" and "t", and other nodes keep their numbers. Parallel arcs are
    added up. A malformed file raises a ValueError that names the line.
    """
    size, n_arcs = 0, None
    terminals: dict[int, str] = {}
    arcs: list[tuple[int, int, float]] = []
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise ValueError(f"{path} is not plain text: unpack it, or save it as UTF-8")
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            match line.lower().split():
                case ["p", "max", nodes, count] if n_arcs is None:
                    size, n_arcs = int(nodes), int(count)
                case [("n" | "a"), *_] if n_arcs is None:
                    raise ValueError("the line 'p max NODES ARCS' must come first")
                case ["n", node, ("s" | "t") as role] if role not in terminals.values():
                    terminals[_node(node, size)] = role
                case ["a", tail, head, capacity]:
                    arcs.append((_node(tail, size), _node(head, size), _capacity(capacity)))
                case [first, *_] if not first.startswith("c"):
                    raise ValueError("expected one 'p max' line, two 'n' lines, then 'a' lines")
        except ValueError as error:
            raise ValueError(f"{path}, line {number} ({line.strip()[:60]!r}): {error}") from None
    if len(terminals) != 2:
        raise ValueError(f"{path} must name a source and a different sink: 'n 1 s', 'n 2 t'")
    if len(arcs) != n_arcs:
        raise ValueError(f"{path} promises {n_arcs} arcs in its 'p' line but has {len(arcs)}")

    network: Network = {}
    for u, v, amount in arcs:
        arc: tuple[Node, Node] = (terminals.get(u, u), terminals.get(v, v))
        network[arc] = network.get(arc, 0) + amount
    return network


def _node(word: str, size: int) -> int:
    if not (word.isdecimal() and 1 <= int(word) <= size):
        raise ValueError(f"node {word} is not among the {size} that the 'p' line declares")
    return int(word)


def _capacity(word: str) -> float:
    try:
        capacity = int(word) if word.isdecimal() else float(word)
    except ValueError:
        raise ValueError("a capacity is a number such as 1500 or 1.5") from None
    if capacity == math.inf and "inf" not in word:
        raise ValueError("the capacity is too large for a float")
    if not capacity >= 0:
        raise ValueError("a capacity must be 0 or more")
    return capacity
