"""Methods that change one site at a time: ICM (Besag 1986) and simulated annealing.

Sites that share no edge cannot affect each other's choice, so each such group moves at once.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count, islice

import numpy as np
from numpy.typing import ArrayLike

from .energy import Energy, Progress, Result
from .grid import GridWeights, both_ends, edge_weights, grid_directions
from .penalties import potts

MISMATCH = 4  # in lesson 1, the cost of a pixel that differs from the fax


def boundary_length(
    labels: ArrayLike, neighbours: int | None = None, weights: GridWeights | None = None
) -> float:
    """The number of discontinuities: pairs of neighbours whose labels differ.

    `labels` is a signal, a picture or a volume. `neighbours` and `weights` are as in `Energy.grid`.
    With `weights`, each pair counts as its weight. Without, the result is an int.

    Examples
    --------
    >>> gc.boundary_length([[1, 0], [0, 0]])
    2
    >>> gc.boundary_length([[1, 0], [0, 0]], neighbours=8)
    3
    """
    f = np.asarray(labels)
    differs = [np.not_equal(*both_ends(f, step)) for step in grid_directions(f.ndim, neighbours)]
    if weights is None:
        return sum(int(np.count_nonzero(part)) for part in differs)
    return float(edge_weights(f.shape, neighbours, weights) @ np.concatenate(differs, axis=None))


def fax_energy(y: np.ndarray, weight: float) -> Energy:
    """Lesson 1's energy: 4 for each pixel that differs from y, `weight` for each discontinuity."""
    return Energy.grid(MISMATCH * np.stack([y != 0, y != 1], axis=-1), potts(2, weight))


def independent_groups(energy: Energy) -> list[np.ndarray]:
    """Masks that split the sites so that no edge lies within one: a checkerboard, on a grid.

    Each site in turn joins the first group that holds none of its earlier neighbours.
    """
    earlier, later = np.minimum(*energy.edges.T), np.maximum(*energy.edges.T)
    earlier_neighbours = iter(earlier[np.argsort(later, kind="stable")].tolist())
    group_of: list[int] = []
    for how_many in np.bincount(later, minlength=energy.n_sites).tolist():
        taken = {group_of[p] for p in islice(earlier_neighbours, how_many)}
        group = 0
        while group in taken:
            group += 1
        group_of.append(group)
    groups = np.array(group_of)
    return [groups == group for group in range(groups.max() + 1)]


class SiteGroup:
    """Some of the sites, chosen by a mask, with the edges that start or end at them."""

    def __init__(self, energy: Energy, chosen: np.ndarray) -> None:
        self.energy, self.sites = energy, np.flatnonzero(chosen)
        p, q = energy.edges.T
        self.starting, self.ending = np.flatnonzero(chosen[p]), np.flatnonzero(chosen[q])
        # For each of those edges: the place in `sites` of its own end, and its other end.
        place = np.cumsum(chosen) - 1
        self.own_p, self.other_q = place[p[self.starting]], q[self.starting].astype(int)
        self.own_q, self.other_p = place[q[self.ending]], p[self.ending].astype(int)

    def costs(self, f: np.ndarray, trial: np.ndarray) -> np.ndarray:
        """For each of these sites, the terms it is in when it alone changes to its trial label."""
        energy, n = self.energy, len(self.sites)
        data = energy.unary.take(self.sites * energy.n_labels + trial)
        as_p = energy.pair_costs(trial[self.own_p], f[self.other_q], self.starting)
        as_q = energy.pair_costs(f[self.other_p], trial[self.own_q], self.ending)
        return data + np.bincount(self.own_p, as_p, n) + np.bincount(self.own_q, as_q, n)

    def neighbours_of(self, chosen: np.ndarray) -> np.ndarray:
        """The neighbours of some of these sites, chosen by a mask over `sites`."""
        return np.concatenate([self.other_q[chosen[self.own_p]], self.other_p[chosen[self.own_q]]])


def local_costs(energy: Energy, f: np.ndarray, trial: np.ndarray) -> np.ndarray:
    """For each site, the terms it is in when it alone changes from its label in f to `trial`."""
    return SiteGroup(energy, np.ones(energy.n_sites, dtype=bool)).costs(f, trial)


def icm(energy: Energy, start: ArrayLike | None = None) -> Result:
    """Iterated conditional modes: give each site its best label, until no site changes.

    Parameters
    ----------
    energy : Energy
        With any tables.
    start : array, optional
        The first labelling. By default each site has its cheapest label.

    Returns
    -------
    Result
        A labelling that no change of one site improves. It can be far from the minimum. The
        history has the energy after each sweep.

    Examples
    --------
    Both pixels prefer 1, but neither can go first.

    >>> energy = gc.Energy.grid([[1, 0], [1, 0]], gc.potts(2, 10))
    >>> gc.icm(energy, start=[0, 0]).energy, gc.exact(energy).energy
    (2.0, 0.0)

    References
    ----------
    J. Besag, "On the statistical analysis of dirty pictures", Journal of the Royal Statistical
        Society B 48, 1986.
    """
    f, groups = _first_labels(energy, start), independent_groups(energy)
    history = [Progress(0, None, energy(f.reshape(energy.shape)))]
    to_visit = np.ones(energy.n_sites, dtype=bool)  # a site stays best until a neighbour changes
    for sweep in count(1):
        before = f.copy()
        for mask in groups:
            group = SiteGroup(energy, mask & to_visit)
            best = f[group.sites]
            least = group.costs(f, best)
            for label in range(energy.n_labels):
                costs = group.costs(f, np.full_like(best, label))
                best[costs < least], least = label, np.minimum(costs, least)
            to_visit[group.sites] = False
            to_visit[group.neighbours_of(best != f[group.sites])] = True
            f[group.sites] = best
        history.append(Progress(sweep, None, energy(f.reshape(energy.shape))))
        if np.array_equal(f, before):
            break
    return Result(f.reshape(energy.shape), history[-1].energy, history)


def anneal(
    energy: Energy, temperatures: Iterable[float], start: ArrayLike | None = None, seed: int = 0
) -> Result:
    """Simulated annealing: one Metropolis sweep at each temperature.

    In a sweep, each site tries a random label. If that raises the energy, the site still takes it
    with probability exp(-rise / temperature).

    Parameters
    ----------
    energy : Energy
        With any tables.
    temperatures : iterable of float
        One for each sweep, 0 or more. They usually fall.
    start : array, optional
        The first labelling. By default each site has its cheapest label.
    seed : int
        The same seed gives the same run.

    Returns
    -------
    Result
        The last labelling, which may not be the best one seen. In the history, `move` is the
        temperature.

    Examples
    --------
    >>> energy = gc.Energy.grid([[3, 0], [3, 0]], gc.potts(2, 4))
    >>> gc.anneal(energy, np.geomspace(5, 0.1, 100), start=[0, 0]).labels
    array([1, 1])

    References
    ----------
    S. Kirkpatrick, C. D. Gelatt and M. P. Vecchi, "Optimization by simulated annealing", Science
        220, 1983.
    S. Geman and D. Geman, "Stochastic relaxation, Gibbs distributions, and the Bayesian
        restoration of images", IEEE Transactions on Pattern Analysis and Machine Intelligence 6,
        1984.
    """
    rng = np.random.default_rng(seed)
    f = _first_labels(energy, start)
    groups = [SiteGroup(energy, mask) for mask in independent_groups(energy)]
    history = [Progress(0, None, energy(f.reshape(energy.shape)))]
    for sweep, temperature in enumerate(temperatures, start=1):
        if not temperature >= 0:
            raise ValueError(f"temperature {sweep} is {temperature}, but it must be 0 or more")
        for group in groups:
            trial = rng.integers(energy.n_labels, size=len(f))[group.sites]
            rise = group.costs(f, trial) - group.costs(f, f[group.sites])
            # An exponential variable exceeds rise / T with probability min(1, exp(-rise / T)).
            accepted = rise <= temperature * rng.exponential(size=len(f))[group.sites]
            f[group.sites[accepted]] = trial[accepted]
        history.append(Progress(sweep, temperature, energy(f.reshape(energy.shape))))
    return Result(f.reshape(energy.shape), history[-1].energy, history)


def _first_labels(energy: Energy, start: ArrayLike | None) -> np.ndarray:
    return energy.flatten(energy.unary.argmin(axis=-1) if start is None else start, "start").copy()
