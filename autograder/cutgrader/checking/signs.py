"""Decides the sign of a polynomial in one variable on a half-line, exactly.

Sturm's theorem counts the roots in an interval. Splitting until each interval holds at most one
either shows the sign for the whole half-line, or finds a point that refutes it.
"""

import itertools
from fractions import Fraction

from .algebra import Polynomial

Coefficients = list[Fraction]  # the highest power first, and no leading 0


def failing_point(p: Polynomial, low: int, strict: bool = False) -> Fraction | None:
    """An x >= low with p(x) < 0, or None if there is none. `p` has one variable.

    If `strict`, a root fails too, and is found to about 12 digits.
    """
    c, start = _coefficients(p), Fraction(low)
    if _evaluate(c, start) < 0 or (strict and _evaluate(c, start) == 0):
        return start
    if low >= 0 and min(c, default=0) >= 0:
        return None
    chain, beyond_roots = _sturm_chain(c), abs(start) + 2 + int(max(abs(x / c[0]) for x in c))
    pending, with_root = [(start, beyond_roots)], []
    while pending:
        a, b = pending.pop()
        roots = _count_roots(chain, a, b)
        if roots > 1 or (roots == 1 and _evaluate(c, a) == 0):
            pending += [((a + b) / 2, b), (a, (a + b) / 2)]
        elif _evaluate(c, b) < 0:  # with at most one root here, only the two ends need testing
            return b
        elif roots:
            with_root.append((a, b))
    return _root(chain, *with_root[0]) if strict and with_root else None


def negative_at(p: Polynomial) -> Fraction | None:
    """An x > 0 with p(x) < 0, or None if there is none. It is a power of 10 if one will do."""
    point, c = failing_point(p, 0), _coefficients(p)
    if point is None:
        return None
    # If the point is 0 itself, then p is still negative close enough to it.
    powers = itertools.chain(
        sorted(range(-12, 13), key=abs), () if point else itertools.count(-13, -1)
    )
    return next((x for k in powers if _evaluate(c, x := Fraction(10) ** k) < 0), point)


def _coefficients(p: Polynomial) -> Coefficients:
    by_power = {len(monomial): c for monomial, c in p.terms.items()}
    return [by_power.get(k, Fraction(0)) for k in range(max(by_power, default=-1), -1, -1)]


def _evaluate(p: Coefficients, x: Fraction) -> Fraction:
    total = Fraction(0)
    for c in p:
        total = total * x + c
    return total


def _divide(p: Coefficients, q: Coefficients) -> tuple[Coefficients, Coefficients]:
    """The quotient and the remainder."""
    quotient = []
    while len(p) >= len(q):
        quotient.append(p[0] / q[0])
        p = [a - quotient[-1] * b for a, b in zip(p[1:], q[1:])] + p[len(q) :]
    while p and p[0] == 0:
        p = p[1:]
    return quotient, p


def _sturm_chain(p: Coefficients) -> list[Coefficients]:
    """The Sturm chain of p, divided by its last member so that a repeated root counts once."""
    chain = [p, [c * (len(p) - 1 - i) for i, c in enumerate(p[:-1])]]
    while chain[-1]:
        chain.append([-c for c in _divide(chain[-2], chain[-1])[1]])
    return [_divide(member, chain[-2])[0] for member in chain[:-1]]


def _count_roots(chain: list[Coefficients], a: Fraction, b: Fraction) -> int:
    """How many different roots lie in a < x <= b."""

    def sign_changes(x: Fraction) -> int:
        signs = [value > 0 for member in chain if (value := _evaluate(member, x))]
        return sum(s != t for s, t in itertools.pairwise(signs))

    return sign_changes(a) - sign_changes(b)


def _root(chain: list[Coefficients], a: Fraction, b: Fraction) -> Fraction:
    """The one root in a < x <= b, as a simple fraction close to it."""
    while b - a > Fraction(1, 10**14):
        middle = (a + b) / 2
        a, b = (a, middle) if _count_roots(chain, a, middle) else (middle, b)
    return b.limit_denominator(10**6)
