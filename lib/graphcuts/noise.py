"""Two ways to corrupt a binary picture, and the evidence that each leaves in a pixel."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike


def flip_noise(picture: ArrayLike, p: float, seed: int = 0) -> np.ndarray:
    """A copy of a binary picture, in which each pixel is inverted with probability p.

    The same `seed` gives the same noise.

    Examples
    --------
    >>> gc.flip_noise([0, 0, 1], p=1)
    array([1, 1, 0])
    """
    if not 0 <= p <= 1:
        raise ValueError(f"p is {p}, but a probability lies between 0 and 1")
    flipped = np.random.default_rng(seed).random(np.shape(picture)) < p
    return np.logical_xor(picture, flipped).astype(int)


def gaussian_noise(picture: ArrayLike, sigma: float, seed: int = 0) -> np.ndarray:
    """A copy of a picture, with independent normal noise of standard deviation sigma added.

    The same `seed` gives the same noise. The values are not clipped.

    Examples
    --------
    >>> float(gc.gaussian_noise(np.zeros(10_000), sigma=2).std().round(1))
    2.0
    """
    if not 0 <= sigma < np.inf:
        raise ValueError(f"sigma is {sigma}, but it must be 0 or more, and finite")
    return np.asarray(picture) + np.random.default_rng(seed).normal(0, sigma, np.shape(picture))


def flip_llr(y: ArrayLike, p: float) -> np.ndarray:
    """ln f(y | 1) - ln f(y | 0) at each pixel of y, when pixels flip with probability p.

    This log-likelihood ratio is the `llr` of `restore`.

    Examples
    --------
    >>> gc.flip_llr([0, 1], p=0.2).round(2)
    array([-1.39,  1.39])
    """
    if not 0 < p < 1:
        raise ValueError(f"p is {p}, but it must lie strictly between 0 and 1")
    return np.where(y, 1, -1) * np.log((1 - p) / p)


def gaussian_llr(y: ArrayLike, a: float, g: float, sigma: float) -> np.ndarray:
    """ln f(y | 1) - ln f(y | 0) at each pixel of y, under Gaussian noise.

    The object (label 1) has grey level `a`, and the background (label 0) has `g`. The noise has
    standard deviation `sigma`. This log-likelihood ratio is the `llr` of `restore`.

    Examples
    --------
    >>> gc.gaussian_llr([0, 0.5, 1], a=1, g=0, sigma=0.5)
    array([-2.,  0.,  2.])
    """
    if not sigma > 0:
        raise ValueError(f"sigma is {sigma}, but it must be positive")
    a, g, sigma = float(a), float(g), float(sigma)
    return (a - g) / sigma * (np.asarray(y, dtype=float) - (a + g) / 2) / sigma


def error_rate(labels: ArrayLike, truth: ArrayLike) -> float:
    """The share of the pixels, from 0 to 1, at which `labels` differs from `truth`.

    Examples
    --------
    >>> gc.error_rate([0, 1, 1, 1], [0, 0, 1, 1])
    0.25
    """
    if np.ndim(labels) and np.ndim(truth) and np.shape(labels) != np.shape(truth):
        raise ValueError(f"the labels have shape {np.shape(labels)}, the truth {np.shape(truth)}")
    return float(np.mean(np.asarray(labels) != np.asarray(truth)))
