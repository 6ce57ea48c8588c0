"""Energies with terms in three variables: the class F3 of Kolmogorov and Zabih (2004).

Such an energy is a polynomial in 0/1 variables, given by its coefficients:
{(): 5, (0,): 2, (0, 1, 2): -1} is 5 + 2 x0 - x0 x1 x2.
"""

from collections import defaultdict
from itertools import combinations

from .network import Network, Node, python_number
from .numeric import as_costs, exceeds, tolerance

Terms = dict[tuple[int, ...], float]


def irregular_projection(terms: Terms) -> tuple[tuple[int, ...], set[int]] | None:
    """A witness that a polynomial of degree 3 or less is not regular, or None if it is regular.

    The witness is a pair of variables, and a set of other variables. Set those to 1 and the rest
    to 0, and the pair is left with a table that is not regular. The worst case for the pair (p, q)
    sets to 1 each r whose coefficient a_pqr is positive.

    Examples
    --------
    >>> gc.irregular_projection({(0, 1, 2): 1})
    ((0, 1), {2})
    """
    a = _normalised(terms)
    positive: dict[tuple[int, ...], Terms] = defaultdict(dict)
    for term, coefficient in a.items():
        if len(term) == 2:
            positive.setdefault(term, {})
        elif len(term) == 3 and coefficient > 0:
            for p, q in combinations(term, 2):
                positive[p, q][term] = coefficient
    rounding = tolerance(list(terms.values()))
    for pair, triples in positive.items():
        own, added = a.get(pair, 0), sum(triples.values())
        if exceeds(own + added, 0, abs(own) + added, rounding):
            return pair, {r for term in triples for r in term} - set(pair)
    return None


def cubic_gadget(term: tuple[int, ...], a: float, u: Node) -> tuple[Network, Terms]:
    """Arcs through an auxiliary node u, and lower terms, that together stand for a x_p x_q x_r.

    `term` is (p, q, r). For any labels of those three, the cheaper side for u gives a cut whose
    capacity, plus the lower terms, is the cubic term.

    Examples
    --------
    >>> gc.cubic_gadget((0, 1, 2), -3, "u")
    ({(0, 'u'): 3, (1, 'u'): 3, (2, 'u'): 3, ('u', 't'): 3}, {(): -3})
    """
    a = python_number(a)
    if a < 0:
        return {**{(p, u): -a for p in term}, (u, "t"): -a}, {(): a}
    lower: Terms = {**dict.fromkeys(combinations(term, 2), a), **{(p,): -a for p in term}}
    return {("s", u): a, **{(u, p): a for p in term}}, lower


def cubic_network(terms: Terms) -> tuple[Network, float]:
    """A network and a constant that represent a regular polynomial of degree 3 or less.

    Parameters
    ----------
    terms : dict
        The coefficient of each product of 0/1 variables. The key () is the constant term.

    Returns
    -------
    network : dict
        Node p is variable p. Each cubic term (p, q, r) is also the name of its auxiliary node.
    constant : float
        The polynomial's minimum is the minimum cut's value plus this.

    Examples
    --------
    >>> network, constant = gc.cubic_network({(): 5, (0,): 2, (0, 1, 2): -3})
    >>> gc.min_cut(network).value + constant
    4

    References
    ----------
    V. Kolmogorov and R. Zabih, "What energy functions can be minimized via graph cuts?", IEEE
        Transactions on Pattern Analysis and Machine Intelligence 26, 2004.
    """
    if witness := irregular_projection(terms):
        raise ValueError(f"variables {witness[0]} are not regular with {sorted(witness[1])} at 1")
    a = defaultdict(float, _normalised(terms))
    network: Network = {}
    for triple in [term for term in a if len(term) == 3]:
        arcs, lower = cubic_gadget(triple, a[triple], u=triple)
        network |= arcs
        for term, coefficient in lower.items():
            a[term] += coefficient
    for p, q in [term for term in a if len(term) == 2]:
        network[p, q] = max(0, -a[p, q])  # x_p x_q = x_q - (1 - x_p) x_q
        a[(q,)] += a[p, q]
    for (p,) in [term for term in a if len(term) == 1]:
        network[("s", p) if a[(p,)] >= 0 else (p, "t")] = abs(a[(p,)])
        a[()] += min(0, a[(p,)])
    return network, a[()]


def _normalised(terms: Terms) -> Terms:
    """The same polynomial with each term's variables distinct and in order."""
    normalised: Terms = defaultdict(int)
    for term, coefficient in terms.items():
        if len(set(term)) > 3:
            raise ValueError(f"the term {term} has more than three variables")
        as_costs(coefficient, f"the coefficient of {term}")
        normalised[tuple(sorted(set(term)))] += python_number(coefficient)
    return dict(normalised)
