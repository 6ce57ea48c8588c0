"""Exact polynomials, which stand in for numbers when a claim must hold for all values.

A student's ordinary arithmetic works on them unchanged. Anything that needs a value (max, a
comparison, np.log) raises TypeError, and the check then rests on its numeric cases.
"""

import numbers
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NoReturn

Monomial = tuple[str, ...]  # sorted variables, with repeats: ("a", "a", "b") is a^2 b


class Polynomial:
    def __init__(self, terms: Mapping[Monomial, Fraction]) -> None:
        self.terms = {monomial: c for monomial, c in terms.items() if c}

    def __add__(self, other: Any) -> "Polynomial":
        if not isinstance(other, Polynomial | numbers.Real):
            return NotImplemented
        total = defaultdict(Fraction, self.terms)
        for monomial, c in polynomial(other).terms.items():
            total[monomial] += c
        return Polynomial(total)

    def __mul__(self, other: Any) -> "Polynomial":
        if not isinstance(other, Polynomial | numbers.Real):
            return NotImplemented
        total: dict[Monomial, Fraction] = defaultdict(Fraction)
        for (m, c), (n, d) in product(self.terms.items(), polynomial(other).terms.items()):
            total[tuple(sorted(m + n))] += c * d
        return Polynomial(total)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __pos__(self) -> "Polynomial":
        return self

    def __sub__(self, other: Any) -> "Polynomial":
        return self + -1 * other

    def __rsub__(self, other: Any) -> "Polynomial":
        return -self + other

    def __truediv__(self, other: Any) -> "Polynomial":
        return self * (1 / _fraction(other))

    def __pow__(self, exponent: int) -> "Polynomial":
        if exponent < 0:
            raise TypeError("a negative power is not a polynomial")
        return prod([self] * exponent, start=polynomial(1))

    def _needs_a_value(self, *_: object) -> NoReturn:
        raise TypeError("a symbol has no value to compare")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _needs_a_value

    def __repr__(self) -> str:
        words = [
            "*".join(([] if c == 1 and monomial else [str(c)]) + list(monomial))
            for monomial, c in sorted(self.terms.items())
        ]
        return " + ".join(words).replace("+ -", "- ") or "0"

    def at(self, point: Mapping[str, float | Fraction]) -> float | Fraction:
        return sum(c * prod(point[v] for v in monomial) for monomial, c in self.terms.items())

    def nonzero_point(self, variables: str) -> dict[str, int] | None:
        """Small positive values at which this is not 0; None if it is 0 for all values.

        It is enough to try d + 1 values for each variable, where d is the degree. Only the zero
        polynomial is 0 on the whole of such a grid.
        """
        names, degree = variables.split(), max(map(len, self.terms), default=0)
        grid = (dict(zip(names, v)) for v in product(range(1, degree + 2), repeat=len(names)))
        return next((point for point in grid if self.at(point)), None)


def symbols(names: str) -> dict[str, Polynomial]:
    """`symbols("A B")` is the case in which the arguments A and B are symbols."""
    return {name: Polynomial({(name,): Fraction(1)}) for name in names.split()}


def polynomial(value: Any) -> Polynomial:
    return value if isinstance(value, Polynomial) else Polynomial({(): _fraction(value)})


def is_symbolic(value: Any) -> bool:
    """Is there a polynomial anywhere in this case or answer?"""
    if isinstance(value, dict):
        return any(map(is_symbolic, value.values()))
    if isinstance(value, list | tuple):
        return any(map(is_symbolic, value))
    return isinstance(value, Polynomial)


def _fraction(number: Any) -> Fraction:
    """A number as a fraction. A float such as 1/3 or 0.1 becomes the simple fraction near it."""
    if isinstance(number, numbers.Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    stored = Fraction(float(number))
    simple = stored.limit_denominator(10**6)
    return simple if abs(simple - stored) <= abs(stored) / 10**14 else stored
