"""Lesson 2's widgets."""

from functools import cache

import ipywidgets as w

from ..flow import augment, edmonds_karp
from ..network import Flow, Node, cut_capacity, inner_nodes
from .cuts import DIAMOND, PIPES, TRAP, as_set, show_residual
from .networks import show_network
from .style import Picture, ReusedFigure
from .widgets import explore, slider


def cut_explorer() -> None:
    """A button for each node, which moves it across the cut."""

    def draw(**on_source_side: bool) -> Picture:
        side: set[Node] = {"s", *(v for v, chosen in on_source_side.items() if chosen)}
        paid = [
            f"{c:g} ({u} → {v})" for (u, v), c in network.items() if u in side and v not in side
        ]
        text = f"S = {as_set(side)} pays {' + '.join(paid)} = {cut_capacity(network, side):g}."
        return show_network(*PIPES, source_side=side, text=text, figure=reused)

    network, reused = PIPES.network, ReusedFigure()
    buttons = {
        str(v): w.ToggleButton(description=f"move {v}", layout={"width": "7em"})
        for v in inner_nodes(network)
    }
    explore(draw, **buttons)


RUNS = {
    "the pipes": (PIPES, None),
    "the trap": (TRAP, None),
    "the diamond, unlucky paths": (DIAMOND, ["sabt", "sbat"] * 4),
    "the diamond, shortest paths": (DIAMOND, None),
}


@cache
def stages(run: str) -> list[tuple[Flow, list[Node]]]:
    """Each flow of a run, from the empty one on, with the path that is taken next."""
    (network, _), chosen = RUNS[run]
    shortest = [step.path for step in edmonds_karp(network)]
    paths: list[list[Node]] = [list(path) for path in chosen] if chosen else shortest
    flows: list[Flow] = [{}]
    for path in paths:
        flows.append(augment(network, flows[-1], path))
    return list(zip(flows, [*paths, []]))


def path_stepper() -> None:
    """Step through the augmenting paths of a run, with the residual graph beside the flow."""

    def restart(_: object = None) -> None:
        pushes.value, pushes.max = 0, len(stages(run.value)) - 1

    def draw(run: str, pushes: int) -> Picture:
        return show_residual(RUNS[run][0], *stages(run)[pushes], figure=reused)

    reused = ReusedFigure()
    run, pushes = w.Dropdown(options=list(RUNS), description="network"), slider("pushes", 0, 0, 1)
    run.observe(restart, "value")
    restart()
    explore(draw, run=run, pushes=pushes)
