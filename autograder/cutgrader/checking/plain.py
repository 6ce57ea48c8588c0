"""Answers as JSON: the only form in which anything travels from a student's code to a judge.

Decoding builds numbers, text, containers, arrays, energies and polynomials, and nothing else.
So no method that a student wrote, such as an `__eq__` that always agrees, reaches a judge.
"""

import dataclasses
import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from graphcuts import Energy

from .algebra import Polynomial

MOST_ITEMS = 500_000


class TooLarge(Exception):
    def __str__(self) -> str:
        return f"the answer holds more than {MOST_ITEMS:,} items, far more than was asked for"


@dataclasses.dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


def encode(value: Any) -> Any:
    """`value` as a JSON scalar, or as a list that starts with the name of its kind."""
    items_left = MOST_ITEMS

    def walk(x: Any) -> Any:
        nonlocal items_left
        items_left -= (
            x.size if isinstance(x, np.ndarray) else 1 + (len(x) if isinstance(x, str) else 0)
        )
        if items_left < 0:
            raise TooLarge
        if isinstance(x, np.ndarray | np.generic):
            if x.ndim > 0 and x.dtype.kind in "biuf":
                flat = np.asarray(x).astype(float if x.dtype.kind == "f" else x.dtype).ravel()
                return ["array", flat.dtype.name, list(x.shape), flat.tolist()]
            return walk(float(x) if x.dtype.kind == "f" else x.tolist())
        if x is None or type(x) in (bool, str, float):
            return x
        if isinstance(x, numbers.Integral):
            return int(x) if abs(int(x)) < 10**300 else ["opaque", "enormous integer"]
        if isinstance(x, numbers.Real | Decimal) or getattr(x, "is_comparable", 0) is True:  # SymPy
            return float(x)
        if isinstance(x, str):
            return str.__str__(x)
        if isinstance(x, Energy):
            return ["energy", *map(walk, (x.unary, x.edges, x.pairwise, x.weights))]
        if isinstance(x, Polynomial):
            return ["polynomial", *([m, c.numerator, c.denominator] for m, c in x.terms.items())]
        if isinstance(x, Mapping):
            return ["dict", *([walk(key), walk(item)] for key, item in x.items())]
        if dataclasses.is_dataclass(x):
            return ["tuple", *(walk(getattr(x, field.name)) for field in dataclasses.fields(x))]
        if isinstance(x, Iterable):
            kind = "set" if isinstance(x, Set) else "tuple" if isinstance(x, tuple) else "list"
            return [kind, *map(walk, x)]
        return ["opaque", type(x).__name__]

    return walk(value)


def decode(data: Any) -> Any:
    """The inverse of `encode`. Data that it cannot have written raises an exception."""
    match data:
        case None | float() | str():
            return data
        case int() if abs(data) < 10**300:
            return data
        case ["list", *items]:
            return list(map(decode, items))
        case ["tuple", *items]:
            return tuple(map(decode, items))
        case ["set", *items]:
            return {_key(decode(item)) for item in items}
        case ["dict", *pairs]:
            return {_key(decode(key)): decode(item) for key, item in pairs}
        case ["array", str(dtype), shape, flat] if (
            dtype.isalnum() and np.dtype(dtype).kind in "biuf"
        ):
            return np.array(flat, dtype=dtype).reshape(shape)
        case ["energy", *parts]:
            return Energy(*map(decode, parts))
        case ["polynomial", *terms] if all(len(m) <= 12 for m, _, _ in terms):
            return Polynomial({tuple(sorted(map(str, m))): Fraction(n, d) for m, n, d in terms})
        case ["opaque", str(type_name)]:
            return Opaque(type_name[:60])
    raise ValueError("not an encoded value")


def _key(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_key, value))
    return frozenset(value) if isinstance(value, set) else value
