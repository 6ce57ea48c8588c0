"""Pairwise tables V, and the tests that say which method can handle one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .numeric import as_costs, exceeds, first_index, tolerance


class Fault(NamedTuple):
    """A witness against a table: the labels at which it breaks a rule, and the rule in words."""

    labels: tuple[int, ...]
    reason: str


def potts(n_labels: int, K: float = 1) -> np.ndarray:
    """The Potts penalty, as a table: V(a, b) is K if a and b differ, and else 0. It is a metric.

    Examples
    --------
    >>> gc.potts(3, K=2)
    array([[0., 2., 2.],
           [2., 0., 2.],
           [2., 2., 0.]])
    """
    return K * np.minimum(_distances(n_labels), 1)


def truncated_absolute(n_labels: int, K: float = np.inf) -> np.ndarray:
    """The table V(a, b) = min(|a - b|, K). It is a metric. With no K, it is also convex.

    Examples
    --------
    >>> gc.truncated_absolute(5, K=2)[0]
    array([0., 1., 2., 2., 2.])
    """
    return np.minimum(_distances(n_labels), K)


def truncated_quadratic(n_labels: int, K: float = np.inf) -> np.ndarray:
    """The table V(a, b) = min((a - b)^2, K). It is a semimetric. With no K, it is also convex.

    Examples
    --------
    >>> gc.truncated_quadratic(5, K=5)[0]
    array([0., 1., 4., 5., 5.])
    """
    return np.minimum(_distances(n_labels) ** 2, K)


def _distances(n_labels: int) -> np.ndarray:
    labels = np.arange(n_labels, dtype=float)
    return np.abs(labels[:, None] - labels)


def is_regular(table: ArrayLike, rounding: float | None = None) -> np.ndarray:
    """Is A + D <= B + C in the table [[A, B], [C, D]]? Regular is also called submodular.

    A stack of tables gives an answer for each.
    `rounding` is the relative error to allow. By default it suits the table's number type.

    Examples
    --------
    >>> gc.is_regular([[[0, 1], [1, 0]], [[1, 0], [0, 1]]])
    array([ True, False])

    References
    ----------
    V. Kolmogorov and R. Zabih, "What energy functions can be minimized via graph cuts?", IEEE
        Transactions on Pattern Analysis and Machine Intelligence 26, 2004.
    """
    V = as_costs(table, "table")
    if V.shape[-2:] != (2, 2):
        raise ValueError(f"regularity is a property of 2x2 tables, not of shape {V.shape}")
    agree, disagree = V[..., 0, 0] + V[..., 1, 1], V[..., 0, 1] + V[..., 1, 0]
    return ~exceeds(agree, disagree, np.abs(V).sum(axis=(-2, -1)), rounding or tolerance(table))


def semimetric_fault(table: ArrayLike, rounding: float | None = None) -> Fault | None:
    """Why a table is not a semimetric, or None if it is one.

    A semimetric has V(a, a) = 0 and V(a, b) = V(b, a) >= 0. Distinct labels may be at distance 0,
    so that any multiple of a semimetric is one too. The result has `labels` and a `reason`.
    `rounding` is the relative error to allow. By default it suits the table's number type.

    Examples
    --------
    >>> gc.semimetric_fault([[0, 1], [2, 0]]).reason
    'V(1, 0) = 2 but V(0, 1) = 1'
    """
    V = _square(table)
    if np.diag(V).any():
        (a,) = first_index(np.diag(V) != 0)
        return Fault((a, a), f"V({a}, {a}) = {V[a, a]:g} is not 0")
    if (V < 0).any():
        a, b = first_index(V < 0)
        return Fault((a, b), f"V({a}, {b}) = {V[a, b]:g} is negative")
    if (asymmetric := exceeds(V, V.T, V + V.T, rounding or tolerance(table))).any():
        a, b = first_index(asymmetric)
        return Fault((a, b), f"V({a}, {b}) = {V[a, b]:g} but V({b}, {a}) = {V[b, a]:g}")
    return None


def metric_fault(table: ArrayLike, rounding: float | None = None) -> Fault | None:
    """Why a table is not a metric, or None if it is one.

    A metric is a semimetric with V(a, c) <= V(a, b) + V(b, c), the triangle inequality. The result
    and `rounding` are as in `semimetric_fault`.

    Examples
    --------
    >>> gc.metric_fault(gc.truncated_quadratic(3))
    Fault(labels=(0, 1, 2), reason='V(0, 2) = 4 is more than V(0, 1) + V(1, 2) = 2')
    """
    if fault := semimetric_fault(table, rounding):
        return fault
    V = _square(table)
    for b in range(len(V)):
        detour = V[:, b, None] + V[b]
        if (shorter := exceeds(V, detour, V + detour, rounding or tolerance(table))).any():
            a, c = first_index(shorter)
            via = f"V({a}, {b}) + V({b}, {c}) = {detour[a, c]:g}"
            return Fault((a, b, c), f"V({a}, {c}) = {V[a, c]:g} is more than {via}")
    return None


def factor_c(table: ArrayLike) -> float:
    """The largest V over the smallest, among distinct labels.

    With this c, and no negative data cost, `expansion` ends within a factor 2c of the minimum.

    Examples
    --------
    >>> gc.factor_c(gc.truncated_absolute(8, K=3))
    3.0

    References
    ----------
    Y. Boykov, O. Veksler and R. Zabih, "Fast approximate energy minimization via graph cuts",
        IEEE Transactions on Pattern Analysis and Machine Intelligence 23, 2001.
    """
    V = _square(table)
    apart = V[~np.eye(len(V), dtype=bool)]
    if not apart.any():
        return 1.0
    return float(apart.max() / apart.min()) if apart.min() > 0 else np.inf


def _square(table: ArrayLike) -> np.ndarray:
    V = as_costs(table, "table")
    if V.ndim != 2 or V.shape[0] != V.shape[1]:
        raise ValueError(f"a table of penalties is square, not of shape {V.shape}")
    return V
