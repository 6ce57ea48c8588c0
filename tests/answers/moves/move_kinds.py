"""Model-written answers to `move_kinds`."""

import numpy as np

from tests.answers import right, wrong


@right
def by_search(f, g):
    labels = range(10)
    swap = any(
        ((f == g) | np.isin(f, (a, b)) & np.isin(g, (a, b))).all() for a in labels for b in labels
    )
    return [swap, any(((f == g) | (g == a)).all() for a in labels)]


@right
def as_a_dict(f, g):
    changes = np.stack([f, g])[:, f != g]
    return {"is_swap": np.unique(changes).size < 3, "is_expansion": np.unique(changes[1]).size < 2}


@wrong("changing nothing")
def exactly_one(f, g):
    return len({*f[f != g], *g[f != g]}) == 2, len(set(g[f != g])) == 1


@wrong("takes from one label only")
def one_donor(f, g):
    old, new = set(f[f != g]), set(g[f != g])
    return len(old | new) < 3, len(old) < 2 and len(new) < 2


@wrong("runs backwards")
def old_labels(f, g):
    return len({*f[f != g], *g[f != g]}) < 3, len(set(f[f != g])) < 2


@wrong("must go both ways")
def an_exchange(f, g):
    old, new = set(f[f != g]), set(g[f != g])
    return old == new and len(old) < 3, len(new) < 2


@wrong("touches a third label")
def new_labels_only(f, g):
    return len(set(g[f != g])) < 3, len(set(g[f != g])) < 2


@wrong("swap can turn f into g")
def whole_picture(f, g):
    return len(np.union1d(f, g)) < 3, len(set(g[f != g])) < 2


@wrong("No single swap")
def equal_sums(f, g):
    return len(set((f + g)[f != g])) <= 1, len(set(g[f != g])) <= 1
