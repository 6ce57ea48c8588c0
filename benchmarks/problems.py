"""The energies that the benchmarks time. Most multi-label costs are integers, as in gco."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

import graphcuts as gc

TSUKUBA_LOWER_BOUND = 369217.6  # by TRW-S, in the Middlebury MRF benchmark


class Problem(NamedTuple):
    """The arguments of `Energy.grid`."""

    unary: np.ndarray
    pairwise: np.ndarray
    right: np.ndarray | None = None
    down: np.ndarray | None = None


def restoration(size: int) -> Problem:
    """The horse under Gaussian noise, with Greig's energy."""
    noisy = gc.gaussian_noise(gc.datasets.horse((size, size)), sigma=0.8)
    llr = gc.gaussian_llr(noisy, a=1, g=0, sigma=0.8)
    return Problem(np.stack([np.maximum(llr, 0), np.maximum(-llr, 0)], axis=-1), gc.potts(2, 1))


def denoising(n_labels: int, size: int = 256) -> Problem:
    """The cameraman under Gaussian noise: squared error, and a truncated absolute penalty."""
    step = 256 // n_labels
    noisy = gc.gaussian_noise(255 * gc.datasets.camera(size), sigma=20)
    greys = step * (np.arange(n_labels) + 0.5)
    unary = np.rint((noisy[..., None] - greys) ** 2 / 20)
    return Problem(unary, step * gc.truncated_absolute(n_labels, 64 // step))


def motorcycle(shrink: int = 2) -> Problem:
    """Stereo with capped colour differences, and a truncated absolute penalty."""
    left, right, _ = gc.datasets.motorcycle(shrink)
    n_labels = 64 // shrink
    unary = np.rint(gc.stereo_costs(left, right, n_labels, cap=60))
    return Problem(unary, 10 * gc.truncated_absolute(n_labels, 4))


def motorcycle_with_contrast(shrink: int = 3) -> Problem:
    """Stereo with costs and weights that are not whole numbers."""
    left, right, _ = gc.datasets.motorcycle(shrink)
    n_labels = 64 // shrink
    unary = gc.stereo_costs(left, right, n_labels, cap=60)
    weights = (5 + 15 * weight for weight in gc.contrast_weights(left, 40))
    return Problem(unary, gc.truncated_absolute(n_labels, 3), *weights)


def tsukuba(reference: Path) -> Problem:
    """The Middlebury MRF benchmark's energy, from the pair in `reference`/stereo."""
    left, right = _stereo_pair(reference, "tsukuba")
    unary = _matching_costs(left, right, 16)
    return Problem(unary, 20 * gc.truncated_absolute(16, 2), *_edge_weights(left, 192, 2))


def teddy(reference: Path) -> Problem:
    """Stereo with 60 labels: capped matching costs, and a Potts penalty."""
    left, right = _stereo_pair(reference, "teddy")
    unary = np.minimum(_matching_costs(left, right, 60), 48)
    return Problem(unary, gc.potts(60, 10), *_edge_weights(left, 300, 3))


def venus(reference: Path) -> Problem:
    """Stereo on sloping planes: a truncated absolute penalty, with one weight for all edges."""
    left, right = _stereo_pair(reference, "venus")
    return Problem(_matching_costs(left, right, 20), 15 * gc.truncated_absolute(20, 4))


def _stereo_pair(reference: Path, name: str) -> list[np.ndarray]:
    files = (reference / "stereo" / f"{name}-im{side}.png" for side in "LR")
    return [np.asarray(Image.open(file).convert("RGB"), int) for file in files]


def _matching_costs(left: np.ndarray, right: np.ndarray, n_labels: int) -> np.ndarray:
    """Birchfield and Tomasi's cost, summed over the colours."""
    height, width, _ = left.shape
    unary = np.full((height, width, n_labels), 765.0)
    (left_lo, left_hi), (right_lo, right_hi) = _half_way_range(left), _half_way_range(right)
    for d in range(n_labels):
        here, there = np.s_[:, d:], np.s_[:, : width - d]
        one_way = _outside(left[here], right_lo[there], right_hi[there])
        other_way = _outside(right[there], left_lo[here], left_hi[here])
        unary[:, d:, d] = np.minimum(one_way, other_way).sum(axis=2)
    return unary


def _edge_weights(picture: np.ndarray, limit: int, weight: float) -> list[np.ndarray]:
    """Right and down: `weight` where the squared colour difference is below `limit`, else 1."""
    contrasts = ((np.diff(picture, axis=axis) ** 2).sum(axis=2) for axis in (1, 0))
    return [np.where(contrast < limit, weight, 1.0) for contrast in contrasts]


def _half_way_range(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and greatest value within half a pixel, for Birchfield and Tomasi's cost."""
    padded = np.pad(picture, ((0, 0), (1, 1), (0, 0)), mode="edge")
    values = [picture, (picture + padded[:, :-2]) // 2, (picture + padded[:, 2:]) // 2]
    return np.min(values, axis=0), np.max(values, axis=0)


def _outside(value: np.ndarray, lo: np.ndarray, hi: np.ndarray) -> np.ndarray:
    return np.maximum(0, np.maximum(value - hi, lo - value))
