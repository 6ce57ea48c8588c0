"""Model-written answers to `triple_gadget`."""

import numpy as np

from tests.answers import right, wrong


@wrong("one of x, y and z is missing")
def capital_x(m, sign):
    if sign == -1:
        return {("X", "u"): m, ("y", "u"): m, ("z", "u"): m, ("u", "t"): m}, -m
    network = {("s", "u"): m}
    for v in "xyz":
        network["u", v] = network[v, "t"] = m
    return network, -3 * m


@right
def with_infinite_arcs(m, sign):
    if sign < 0:
        return [*((v, 0, np.inf) for v in "xyz"), (0, "t", m)], -m
    return [("s", 0, m), *((0, v, np.inf) for v in "xyz"), *((v, "t", m) for v in "xyz")], -3 * m


@right
def the_other_way_round(m, sign):
    if sign > 0:  # m - m [none is 1] - m (x + y + z), with a spare node and a wasted constant
        arcs = {("s", "a"): m, ("a", "b"): 2 * m, ("s", "t"): 7}
        return arcs | {("b", v): m + 1 for v in "xyz"} | {(v, "t"): m for v in "xyz"}, -3 * m - 7
    never = m + (m - 3) ** 2  # at least m, though not every coefficient says so
    return {(v, "all"): never for v in "xyz"} | {("all", "t"): m}, -m


@right
def with_max(m, sign):
    heavy = max(m, 50)
    if sign < 0:
        return {(v, "u"): heavy for v in "xyz"} | {("u", "t"): m}, -m
    return {("u", v): heavy for v in "xyz"} | {(v, "t"): m for v in "xyz"} | {("s", "u"): m}, -3 * m


@wrong("Take m = ")
def a_million_for_infinity(m, sign):
    if sign < 0:
        return {(v, "u"): 1e6 for v in "xyz"} | {("u", "t"): m}, -m
    return {("u", v): 1e6 for v in "xyz"} | {(v, "t"): m for v in "xyz"} | {("s", "u"): m}, -3 * m


@wrong("no arc may have a negative number")
def negative_between_the_tested_values(m, sign):
    idle = {("t", "s"): (m - 2000) * (m - 2001)}
    if sign < 0:
        return idle | {(v, "u"): m for v in "xyz"} | {("u", "t"): m}, -m
    arcs = {("u", v): m for v in "xyz"} | {(v, "t"): m for v in "xyz"} | {("s", "u"): m}
    return idle | arcs, -3 * m


@wrong("a negative capacity is kept")
def rewards_with_an_arc(m, sign):
    return {(v, "u"): m for v in "xyz"} | {("s", "u"): -m}, 0


@wrong("the constant is dropped")
def gadgets_without_constants(m, sign):
    if sign < 0:
        return {(v, "u"): m for v in "xyz"} | {("u", "t"): m}, 0
    return {("u", v): m for v in "xyz"} | {(v, "t"): m for v in "xyz"} | {("s", "u"): m}, 0


@wrong("the sides are exchanged")
def source_is_label_1(m, sign):
    if sign < 0:
        return {("u", v): m for v in "xyz"} | {("s", "u"): m}, -m
    return {(v, "u"): m for v in "xyz"} | {("s", v): m for v in "xyz"} | {("u", "t"): m}, -3 * m


@wrong("linear terms are left over")
def just_the_mirror_image(m, sign):
    if sign < 0:
        return {(v, "u"): m for v in "xyz"} | {("u", "t"): m}, -m
    return {("u", v): m for v in "xyz"} | {("s", "u"): m}, 0


@wrong("no auxiliary node")
def a_chain(m, sign):
    return {("x", "y"): m, ("y", "z"): m, ("z", "t"): m}, -m
