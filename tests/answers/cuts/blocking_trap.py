"""Model-written answers to `blocking_trap`."""

from tests.answers import right, wrong


@right
def a_spine_with_wide_ribs(k):
    path = ["s", *range(2 * k), "t"]
    network = dict.fromkeys(zip(path, path[1:]), 0.1)
    for i in range(k):
        network["s", 2 * i] = network[2 * i + 1, "t"] = 50
    return network, tuple(path)


@right
def more_than_enough_as_triples(k):
    path = ["s", *((i, j) for i in range(k + 2) for j in (0, 1)), "t"]
    ribs = [("s", v) if v[1] == 0 else (v, "t") for v in path[2:-2]]
    return {"network": [(u, v, 3) for u, v in [*zip(path, path[1:]), *ribs]], "path": path}


@wrong("less than 3 times that")
def the_lessons_trap(k):
    return {tuple(arc): 1 for arc in ["sa", "ab", "bt", "sc", "cd", "db", "ae", "ef", "ft"]}, [
        *"sabt"
    ]


@wrong("The flow is not blocking")
def wide_diamond(k):
    network = {("s", "a"): k, ("s", "b"): k, ("a", "b"): 1, ("a", "t"): k, ("b", "t"): k}
    return network, ["s", "a", "b", "t"]


@wrong("the push is already a maximum")
def narrow_chain(k):
    return {("s", "a"): k, ("a", "t"): 1}, ["s", "a", "t"]


@wrong("which has no capacity")
def path_off_the_network(k):
    return {("s", "a"): k, ("a", "t"): 1}, ["s", "t"]
