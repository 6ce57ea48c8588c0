"""Readers and known mistakes that more than one lesson uses."""

from collections.abc import Callable
from typing import Any

import numpy as np

import graphcuts as gc

from ..checking import read
from ..checking.exercise import Mistake, Wrong


def read_picture(answer: Any, largest_side: int, what: str) -> np.ndarray:
    """A small picture of 0s and 1s. The student chooses its shape."""
    shape = read.array(answer, what=what).shape
    if len(shape) != 2 or not 1 <= min(shape) <= max(shape) <= largest_side:
        raise Wrong(
            f"{what} must be 2-D, from 1 x 1 to {largest_side} x {largest_side}, but its shape is "
            f"{shape}."
        )
    return read.labels(answer, shape, what=what)


def read_representation(answer: Any) -> tuple[gc.Network, float]:
    """A network, and the constant that is added to its cuts."""
    arcs, constant = read.parts(answer, "network", "constant")
    return read.network(arcs), read.number(constant, "The constant")


def has_negative(answer: Any, **_: Any) -> bool:
    """The symptom of a dict with a negative value, alone or as the first part of the answer."""
    return min((answer if isinstance(answer, dict) else answer[0]).values()) < 0


def uint8_wraps(argument: str, advice: str) -> Mistake:
    """The mistake of an answer that goes wrong only when this argument is of type uint8."""
    return Mistake(
        "uint8 arithmetic wraps round",
        advice,
        symptom=lambda answer, **case: case[argument].dtype == np.uint8,
    )


def uint8_rescaled(solution: Callable[..., Any]) -> Mistake:
    """The mistake of giving a right solution its uint8 pictures divided by 255."""

    def rescaled(value: Any) -> Any:
        return value / 255 if np.asarray(value).dtype == np.uint8 else value

    return Mistake(
        "the picture is rescaled",
        "Do not divide the picture by 255, because the other arguments are in the picture's own "
        "units. img_as_float also divides by 255, so use astype(float).",
        lambda **case: solution(**{name: rescaled(value) for name, value in case.items()}),
    )


def invert_t_link(u: Any, v: Any) -> tuple[Any, Any]:
    """The arc, moved to the other terminal if it is a t-link."""
    return (v, "t") if u == "s" else ("s", u) if v == "t" else (u, v)


def reverse_n_link(u: Any, v: Any) -> tuple[Any, Any]:
    """The arc, reversed unless it is a t-link."""
    return (u, v) if u == "s" or v == "t" else (v, u)
