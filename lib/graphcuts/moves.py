"""Swap and expansion (Boykov, Veksler and Zabih 2001): each best move is one cut."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations, count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .energy import Energy, Progress, Result
from .mincut import sink_side
from .numeric import exceeds, first_index, tolerance
from .penalties import metric_fault, semimetric_fault
from .reduction import split

Pair = tuple[int, int]
Move = int | Pair  # the label of an expansion, or the two labels of a swap

SMALL_SWEEP = 400_000  # the most work in a sweep of a small problem: see `_minimise`


def best_choice(energy: Energy, zero: np.ndarray, one: np.ndarray) -> np.ndarray:
    """The best labelling in which each site takes its label from `zero` or from `one`."""
    p, q = energy.edges.T
    A, B, C, D = (energy.pair_costs(a[p], b[q]) for a in (zero, one) for b in (zero, one))
    _require_regular(energy, zero, one, (A, B, C, D))
    on_p, on_q, forward, backward = split(A, B, C, D)
    extra = energy.site_costs(one) - energy.site_costs(zero)
    extra += np.bincount(p, on_p, energy.n_sites) + np.bincount(q, on_q, energy.n_sites)
    return np.where(sink_side(extra, p, q, forward, backward), one, zero).reshape(energy.shape)


def expansion_move(energy: Energy, labels: ArrayLike, alpha: int) -> np.ndarray:
    """The best labelling in which each site keeps its label or takes alpha.

    One minimum cut finds it. A site that could go either way keeps its label.

    Parameters
    ----------
    energy : Energy
        Its penalty must make this move regular. A metric always does.
    labels : array of int
        The labelling before the move, of shape `energy.shape`. It is not changed.
    alpha : int
        The label that expands.

    Returns
    -------
    array of int
        The labelling after the move.

    Raises
    ------
    ValueError
        If the move is not regular. The message names the edge and the labels.

    Examples
    --------
    >>> import graphcuts as gc
    >>> energy = gc.Energy.grid([[[0, 4, 9], [3, 2, 9], [9, 9, 0]]], gc.potts(3, 2))
    >>> gc.expansion_move(energy, [[1, 1, 1]], alpha=2)
    array([[1, 1, 2]])

    References
    ----------
    Y. Boykov, O. Veksler and R. Zabih, "Fast approximate energy minimization via graph cuts",
    IEEE Transactions on Pattern Analysis and Machine Intelligence 23(11), 2001, section 5.
    """
    f, alpha = energy.flatten(labels), _as_label(energy, alpha, "alpha")
    return best_choice(energy, f, np.full_like(f, alpha))


def swap_move(energy: Energy, labels: ArrayLike, alpha: int, beta: int) -> np.ndarray:
    """The best labelling in which each site with label alpha or beta takes one of those two.

    One minimum cut finds it. A site that could go either way takes alpha.

    Parameters
    ----------
    energy : Energy
        Its penalty must make this move regular. A semimetric always does.
    labels : array of int
        The labelling before the move, of shape `energy.shape`. It is not changed.
    alpha, beta : int
        The two labels. A site with any other label keeps it.

    Returns
    -------
    array of int
        The labelling after the move.

    Raises
    ------
    ValueError
        If the move is not regular. The message names the edge and the labels.

    Examples
    --------
    >>> import graphcuts as gc
    >>> energy = gc.Energy.grid([[[0, 4, 9], [3, 2, 9], [9, 9, 0]]], gc.potts(3, 2))
    >>> gc.swap_move(energy, [[1, 0, 2]], alpha=0, beta=1)
    array([[0, 0, 2]])

    References
    ----------
    Y. Boykov, O. Veksler and R. Zabih, "Fast approximate energy minimization via graph cuts",
    IEEE Transactions on Pattern Analysis and Machine Intelligence 23(11), 2001, section 4.
    """
    f = energy.flatten(labels)
    alpha, beta = _as_label(energy, alpha, "alpha"), _as_label(energy, beta, "beta")
    free = (f == alpha) | (f == beta)
    return best_choice(energy, np.where(free, alpha, f), np.where(free, beta, f))


def descend(energy: Energy, f: np.ndarray, moves: Sequence[Move]) -> Result:
    """From labelling f, make each best move in turn, until a whole sweep lowers nothing."""
    total = energy(f)
    history = [Progress(0, None, total)]
    for sweep in count(1):
        lowered = False
        for move in moves:
            if isinstance(move, tuple):
                g = swap_move(energy, f, *move)
            else:
                g = expansion_move(energy, f, move)
            if _is_lower(energy, g.ravel(), f.ravel()):
                f, total, lowered = g, energy(g), True
            history.append(Progress(sweep, move, total))
        if not lowered:
            break
    return Result(f, total, history)


def expansion(
    energy: Energy, start: ArrayLike | None = None, order: Iterable[int] | None = None
) -> Result:
    """A labelling that no expansion move improves.

    It makes the best expansion of each label in turn, until a whole sweep lowers nothing. If no
    data cost is negative, the energy is then at most 2c times the minimum (see `factor_c`).

    Parameters
    ----------
    energy : Energy
        Its penalty must be a metric.
    start : array of int, optional
        The first labelling, of shape `energy.shape`. By default every site has label 0.
    order : iterable of int, optional
        The labels of one sweep. It must hold every label, and may repeat some. By default the
        order is coarse to fine: 0, 4, 2, 6, 1, 5, 3, 7.

    Returns
    -------
    Result
        The `labels`, their `energy`, and a `history` with the energy after each move.

    Raises
    ------
    ValueError
        If the penalty is not a metric. The message names the labels that show it.

    Notes
    -----
    A large problem runs as compiled code. The first one after installing waits a few seconds for
    the compiler.

    Examples
    --------
    >>> import graphcuts as gc
    >>> energy = gc.Energy.grid([[[0, 4, 9], [3, 2, 9], [9, 9, 0]]], gc.potts(3, 2))
    >>> result = gc.expansion(energy)
    >>> result.labels, result.energy
    (array([[0, 0, 2]]), 5.0)
    >>> result.history[2]
    Progress(sweep=1, move=2, energy=5.0)

    References
    ----------
    Y. Boykov, O. Veksler and R. Zabih, "Fast approximate energy minimization via graph cuts",
    IEEE Transactions on Pattern Analysis and Machine Intelligence 23(11), 2001, sections 3 to 6.
    """
    _require_distances(energy, metric=True)
    alphas = coarse_to_fine(energy.n_labels)
    if order is not None:
        alphas = [_as_label(energy, alpha, "an entry of order") for alpha in _listed(order)]
        _require_all(range(energy.n_labels), alphas)
    return _minimise(energy, start, alphas)


def swap(
    energy: Energy, start: ArrayLike | None = None, order: Iterable[Pair] | None = None
) -> Result:
    """A labelling that no swap move improves.

    It makes the best swap of each pair of labels in turn, until a whole sweep lowers nothing. It
    takes more penalties than `expansion`, but its energy may be any factor above the minimum.

    Parameters
    ----------
    energy : Energy
        Its penalty must be a semimetric.
    start : array of int, optional
        The first labelling, of shape `energy.shape`. By default every site has label 0.
    order : iterable of pairs of int, optional
        The pairs of one sweep. It must hold every pair, and may repeat some. If the edges share
        a metric, the default is coarse to fine: (0, 4), (0, 2), (0, 6) and so on. Otherwise the
        most distant pairs go first, since close pairs first can end at a far higher energy.

    Returns
    -------
    Result
        The `labels`, their `energy`, and a `history` with the energy after each move.

    Raises
    ------
    ValueError
        If the penalty is not a semimetric. The message names the labels that show it.

    Notes
    -----
    A large problem runs as compiled code. The first one after installing waits a few seconds for
    the compiler. Where several swaps are equally good, it may choose another than `swap_move`.

    Examples
    --------
    >>> import graphcuts as gc
    >>> energy = gc.Energy.grid([[[0, 4, 9], [3, 2, 9], [9, 9, 0]]], gc.truncated_quadratic(3))
    >>> result = gc.swap(energy)
    >>> result.labels, result.energy
    (array([[0, 1, 2]]), 4.0)

    References
    ----------
    Y. Boykov, O. Veksler and R. Zabih, "Fast approximate energy minimization via graph cuts",
    IEEE Transactions on Pattern Analysis and Machine Intelligence 23(11), 2001, sections 3 and 4.
    """
    _require_distances(energy, metric=False)
    every_pair = list(combinations(range(energy.n_labels), 2))
    pairs = sorted(every_pair, key=lambda pair: pair[0] - pair[1])
    if order is not None:
        pairs = [_as_pair(energy, pair) for pair in _listed(order)]
        _require_all(every_pair, [(min(pair), max(pair)) for pair in pairs])
    elif energy.pairwise.ndim == 2 and not metric_fault(energy.pairwise, energy.rounding):
        pairs = [(min(ab), max(ab)) for ab in combinations(coarse_to_fine(energy.n_labels), 2)]
    return _minimise(energy, start, pairs)


def coarse_to_fine(n_labels: int) -> list[int]:
    """The labels by their binary digits read backwards: 0, 4, 2, 6, 1, 5, 3, 7."""
    return sorted(range(n_labels), key=lambda label: f"{label:b}"[::-1])


def _minimise(energy: Energy, start: ArrayLike | None, moves: Sequence[Move]) -> Result:
    """Run `descend` on a small problem, and its compiled form on a large one.

    A problem is small if `descend` solves it in less time than numba takes to load. The work of
    one move is its sites and its edges, plus a fixed part that is like a thousand more.
    """
    f = np.zeros(energy.n_sites, int) if start is None else energy.flatten(start, "start").copy()
    if len(moves) * (energy.n_sites + len(energy.edges) + 1000) <= SMALL_SWEEP:
        return descend(energy, f.reshape(energy.shape), moves)
    from . import _engine

    return _engine.descend(energy, f, moves)


def _is_lower(energy: Energy, g: np.ndarray, f: np.ndarray) -> bool:
    """Is E(g) < E(f)? The terms are compared one by one, so a huge one cannot hide a small gain."""
    if np.array_equal(g, f):
        return False
    data = energy.site_costs(f) - energy.site_costs(g)
    gains = np.concatenate([data, energy.edge_costs(f) - energy.edge_costs(g)])
    return bool(exceeds(gains.sum(), 0, np.abs(gains).sum(), tolerance(gains)))


def _as_label(energy: Energy, label: Any, name: str) -> int:
    if np.ndim(label) != 0 or label not in range(energy.n_labels):
        shown = repr(label) if isinstance(label, str) else label
        raise ValueError(f"{name} is {shown}, but the labels are 0 to {energy.n_labels - 1}")
    return int(label)


def _as_pair(energy: Energy, pair: Any) -> Pair:
    if np.shape(pair) != (2,):
        raise ValueError(f"a swap's order lists pairs of labels, such as (0, 1), not {pair}")
    alpha, beta = (_as_label(energy, label, "a label in order") for label in pair)
    return alpha, beta


def _listed(order: Any) -> list[Any]:
    if not np.iterable(order):
        raise ValueError(f"order is {order}, but it must list the moves of a sweep")
    return list(order)


def _require_all(moves: Iterable[Any], order: Iterable[Any]) -> None:
    if missing := set(moves) - set(order):
        raise ValueError(f"order leaves out {min(missing)}, but a sweep must try every move")


def _require_regular(
    energy: Energy, zero: np.ndarray, one: np.ndarray, tables: tuple[np.ndarray, ...]
) -> None:
    """Raise a ValueError, naming the edge and the labels, unless one cut can make the choice."""
    A, B, C, D = tables
    irregular = exceeds(A + D, B + C, abs(A) + abs(B) + abs(C) + abs(D), energy.rounding)
    if irregular.any():
        (e,) = first_index(irregular)
        V = energy.pairwise[e] if energy.pairwise.ndim == 3 else energy.pairwise
        (a, b), (c, d) = zero[energy.edges[e]], one[energy.edges[e]]
        raise ValueError(
            f"the move is not regular on {energy.edge_name(e)}: "
            f"V({a}, {b}) + V({c}, {d}) = {V[a, b] + V[c, d]:g} is more than "
            f"V({a}, {d}) + V({c}, {b}) = {V[a, d] + V[c, b]:g}"
        )


def _require_distances(energy: Energy, metric: bool) -> None:
    """Raise a ValueError unless every table with some weight is a metric, or a semimetric."""
    shared = energy.pairwise.ndim == 2
    V = energy.pairwise.reshape(-1, energy.n_labels, energy.n_labels)
    # All the tables are screened at once; the first that fails then explains itself.
    broken = (V < 0) | exceeds(V, V.mT, V + V.mT, energy.rounding)
    broken |= (V != 0) & np.eye(energy.n_labels, dtype=bool)
    for b in range(energy.n_labels if metric else 0):
        detour = V[:, :, [b]] + V[:, [b], :]
        broken |= exceeds(V, detour, V + detour, energy.rounding)
    in_use = energy.weights.any() if shared else energy.weights > 0
    for e in np.flatnonzero(broken.any(axis=(1, 2)) & in_use).tolist():
        if fault := (metric_fault if metric else semimetric_fault)(V[e], energy.rounding):
            need = "expansion needs a metric" if metric else "swap needs a semimetric"
            where = "" if shared else f"on {energy.edge_name(e)}, "
            raise ValueError(f"{need}, but {where}{fault.reason}")
