"""Which sites of a grid are neighbours. A grid is a signal, a picture or a volume.

A *direction* is the step from a site to one of its neighbours, such as (0, 1) for "to the right".
A direction and its opposite give the same pairs, so only one of the two is listed.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from .numeric import as_weights

Site = tuple[int, ...]
Direction = tuple[int, ...]
GridWeights = Sequence[ArrayLike] | Mapping[Direction, ArrayLike]


def grid_directions(n_axes: int, neighbours: int | None = None) -> list[Direction]:
    """The steps from a site to its neighbours, with one of each two opposite steps.

    Parameters
    ----------
    n_axes : int
        1 for a signal, 2 for a picture, 3 for a volume.
    neighbours : int, optional
        How many neighbours a site has: 2 in a signal, 4 or 8 in a picture, and 6, 18 or 26 in a
        volume. The default is the smallest, which has no diagonals.

    Returns
    -------
    list of tuple
        The steps along the axes, last axis first. Then the diagonals.

    Examples
    --------
    >>> gc.grid_directions(2, neighbours=8)  # right, down, down and right, down and left
    [(0, 1), (1, 0), (1, 1), (1, -1)]
    >>> gc.grid_directions(3)
    [(0, 0, 1), (0, 1, 0), (1, 0, 0)]
    """
    if n_axes < 1:
        raise ValueError("a grid needs at least one axis")
    forwards = [step for step in product((0, 1, -1), repeat=n_axes) if step > (0,) * n_axes]
    choices, directions = {}, []
    for axes_moved in range(1, n_axes + 1):
        directions += [step for step in forwards if n_axes - step.count(0) == axes_moved]
        choices[2 * len(directions)] = directions.copy()
    if neighbours is None:
        return choices[2 * n_axes]
    if neighbours not in list(choices):
        allowed = " or ".join(map(str, choices))
        raise ValueError(f"neighbours must be {allowed} on a {n_axes}-D grid, not {neighbours!r}")
    return choices[neighbours]


def both_ends(values: np.ndarray, direction: Direction) -> tuple[np.ndarray, np.ndarray]:
    """The values at the first end, and at the second end, of each edge in this direction."""
    part = {0: slice(None), 1: slice(None, -1), -1: slice(1, None)}
    first = tuple(part[step] for step in direction)
    second = tuple(part[-step] for step in direction)
    return values[first], values[second]


def grid_edges(shape: tuple[int, ...], neighbours: int | None = None) -> np.ndarray:
    """Each pair of neighbouring sites once, with the sites numbered as in `labels.ravel()`.

    Parameters
    ----------
    shape : tuple of int
        The shape of a labelling. Every axis is an axis of the grid, so leave out a colour axis.
    neighbours : int, optional
        2 in a signal, 4 or 8 in a picture, and 6, 18 or 26 in a volume. The smallest by default.

    Returns
    -------
    array of shape (m, 2)
        The edges, one direction after another, in the order of `grid_directions`.

    Examples
    --------
    >>> gc.grid_edges((2, 2)).tolist()
    [[0, 1], [2, 3], [0, 2], [1, 3]]
    >>> len(gc.grid_edges((2, 2, 2)))  # the edges of a cube
    12
    """
    numbers = np.arange(math.prod(shape), dtype=np.int32).reshape(shape)
    p, q = zip(*(both_ends(numbers, step) for step in grid_directions(numbers.ndim, neighbours)))
    return np.concatenate([*p, *q], axis=None).reshape(2, -1).T


def grid_pairs(shape: tuple[int, ...], neighbours: int | None = None) -> list[tuple[Site, Site]]:
    """The pairs of `grid_edges`, with each site as its index: (row, column) in a picture.

    Examples
    --------
    >>> gc.grid_pairs((1, 3))
    [((0, 0), (0, 1)), ((0, 1), (0, 2))]
    """
    sites = list(np.ndindex(shape))
    first, second = grid_edges(shape, neighbours).T.tolist()
    return [(sites[p], sites[q]) for p, q in zip(first, second)]


def edge_weights(
    shape: tuple[int, ...], neighbours: int | None, weights: GridWeights
) -> np.ndarray:
    """One weight for each edge of `grid_edges`, from the weights of each direction."""
    directions = grid_directions(len(shape), neighbours)
    grid = f"a {len(shape)}-D grid with {2 * len(directions)} neighbours"
    if isinstance(weights, Mapping):
        for key in weights:
            if key not in directions:
                raise ValueError(f"weights has the key {key!r}, but {grid} has {directions}")
        named = {f"weights[{step}]": weights.get(step, 1) for step in directions}
    elif np.iterable(weights) and len(weights) == len(directions):
        named = {f"weights[{i}]": entry for i, entry in enumerate(weights)}
    else:
        raise ValueError(f"weights needs one entry for each direction: {grid} has {directions}")
    parts = [
        as_weights(entry, edges_shape(shape, step), name)
        for step, (name, entry) in zip(directions, named.items())
    ]
    return np.concatenate(parts, axis=None)


def edges_shape(shape: tuple[int, ...], direction: Direction) -> tuple[int, ...]:
    """The shape of an array that has one entry for each edge in this direction."""
    return tuple(size - abs(step) for size, step in zip(shape, direction))
