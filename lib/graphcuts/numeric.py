"""What the library accepts as a cost, and how much rounding error it allows."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

LARGEST = 1e305  # a total below this leaves the solver room to add and subtract without overflow


def blocks(length: int, size: int = 2**14) -> list[slice]:
    """Slices that cover a long array. Each is short enough to fit in the processor's cache."""
    return [slice(start, start + size) for start in range(0, length, size)]


def first_index(mask: np.ndarray) -> tuple[int, ...]:
    """The index of the first True entry."""
    return tuple(int(i) for i in np.unravel_index(np.argmax(mask), mask.shape))


def as_costs(values: ArrayLike, name: str) -> np.ndarray:
    """`values` as finite float64, or a ValueError that says which entry of `name` is at fault."""
    given = np.asarray(values)
    if given.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {given.dtype}")
    if given.dtype.kind == "O":
        unfit = ~np.vectorize(_fits_a_float, otypes=[bool])(given)
        refuse(unfit, given, name, "it must be a number that a float can hold")
    costs = given.astype(float, order="C")
    refuse(~np.isfinite(costs), given, name, "it must be finite")
    if given.dtype.kind in "iuO" and np.abs(costs).max(initial=0) >= 2**53:
        rounded = (np.abs(costs) >= 2**53) & (costs.astype(object) != given.astype(object))
        refuse(rounded, given, name, "a float cannot hold it exactly")
    return costs


def _fits_a_float(value: Any) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, OverflowError):
        return False


def as_weights(weights: ArrayLike | None, shape: tuple[int, ...], name: str) -> np.ndarray:
    """Weights of this shape, none negative. One number stands for all, and None stands for 1."""
    if weights is None:
        return np.ones(shape)
    values = as_costs(weights, name)
    if values.shape not in (shape, ()):
        raise ValueError(f"{name} needs the shape {shape}, not {values.shape}")
    refuse(values < 0, values, name, "a weight must be 0 or more")
    return np.full(shape, values)


def refuse(faulty: np.ndarray, values: np.ndarray, name: str, reason: str) -> None:
    """Raise a ValueError that names the first faulty entry, if there is one."""
    if faulty.any():
        at = first_index(faulty)
        raise ValueError(f"{name}{list(at) if at else ''} is {values[at]}, but {reason}")


def tolerance(values: ArrayLike) -> float:
    """The relative rounding error allowed for numbers of this type: 32 units in the last place."""
    single = np.asarray(values).dtype == np.float32
    return 32 * float(np.finfo(np.float32 if single else float).eps)


def exceeds(left: ArrayLike, right: ArrayLike, size: ArrayLike, rounding: float) -> np.ndarray:
    """Is left > right by more than a rounding error?

    `size` is the sum of the magnitudes of the terms on both sides. `rounding` is a `tolerance`.
    """
    return np.asarray(left) - np.asarray(right) > rounding * np.asarray(size)
