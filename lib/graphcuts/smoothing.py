"""Two exact methods that need no cut. Lesson 5 compares the penalties with them."""

import numpy as np


def smooth_quadratically(y: np.ndarray, weight: float) -> np.ndarray:
    """The real picture x that minimises |y - x|^2 + weight * sum (x_p - x_q)^2.

    Cosines are the eigenvectors of the prior, so each is simply shrunk by its own factor.
    """
    angles = [np.pi * np.arange(n) / n for n in y.shape]
    down, across = (np.cos(np.outer(np.arange(len(a)) + 0.5, a)) for a in angles)
    down, across = (basis / np.linalg.norm(basis, axis=0) for basis in (down, across))
    roughness = np.add.outer(*(2 - 2 * np.cos(a) for a in angles))
    return down @ (down.T @ y @ across / (1 + weight * roughness)) @ across.T


def chain_minimum(unary: np.ndarray, pairwise: np.ndarray) -> np.ndarray:
    """The best labels for a row of sites, under any table, by dynamic programming."""
    best = [unary[0]]  # best[p][a]: the cheapest labelling up to site p that ends in label a
    for costs in unary[1:]:
        best.append(costs + (best[-1][:, None] + pairwise).min(axis=0))
    labels = [best[-1].argmin()]
    for costs in reversed(best[:-1]):
        labels.append((costs + pairwise[:, labels[-1]]).argmin())
    return np.array(labels[::-1])
