"""Lesson 7's figures, and the race."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import ipywidgets as w
import numpy as np

from ..flow import max_flow
from ..grid import grid_pairs
from ..mincut import min_cut
from ..network import Network, flow_value, inner_nodes
from ..penalties import potts, truncated_absolute
from ..runs import Run, run_race
from .images import draw_image
from .moves import in_a_row
from .networks import draw_network
from .style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    SIDES,
    FigureMaker,
    Picture,
    ReusedFigure,
    figure,
    finish,
    set_title,
)
from .widgets import explore, slider

LINES: dict[str, dict] = {
    "ICM": {"color": RED, "ls": ":"},
    "annealing": {"color": GREEN, "ls": "-."},
    "swap": {"color": ORANGE, "ls": "--"},
    "expansion": {"color": BLUE, "ls": "-"},
}
PENALTIES = {"Potts": potts, "min(|a - b|, 2)": lambda n: truncated_absolute(n, 2)}


def show_evidence(idle: Network, improving: Network) -> Picture:
    """A maximum flow in a network whose label gains nothing, and the cut of one that gains."""
    fig, (left, right) = figure(2, size=(8.4, 3.3))
    flow, cut = max_flow(idle), min_cut(improving)
    titles = f"a flow of value {flow_value(flow):g}", f"a cut of capacity {cut.value:g}"
    at = [in_a_row(network, sorted(inner_nodes(network), key=str)) for network in (idle, improving)]
    draw_network(left, idle, at[0], flow=flow, title=titles[0])
    draw_network(right, improving, at[1], source_side=cut.source_side, title=titles[1])
    return finish(fig, "Two small networks: one with {}, the other with {}.".format(*titles))


def show_proof() -> Picture:
    """A local minimum, an optimum, and the expansion that copies one of the optimum's regions."""
    f = np.array([[0, 0, 0, 0, 0], [0, 0, 0, 0, 2], [0, 0, 0, 2, 2], [0, 1, 1, 2, 2]])
    best = np.array([[0, 0, 0, 1, 1], [0, 0, 1, 1, 1], [2, 2, 1, 1, 1], [2, 2, 2, 2, 2]])
    region = best == 1
    panels = {"$f$": f, "$f^*$": best, "$f^1$: $f$, with 1 on $P_1$": np.where(region, 1, f)}
    fig, axes = figure(4, size=(8.4, 2.4))
    for ax, (title, g) in zip(axes, panels.items()):
        draw_image(ax, g, title, cmap="viridis", vmin=-0.6, vmax=2)
    styles = [
        {"color": GREY, "lw": 0.8, "label": "outside"},
        {"color": RED, "lw": 2.5, "ls": (0, (1, 0.7)), "label": "on the border"},
        {"color": BLUE, "lw": 3, "label": "inside"},
    ]
    ax, lines = axes[3], {}
    for p, q in grid_pairs(f.shape):
        ends = int(region[p]) + int(region[q])
        (lines[ends],) = ax.plot([p[1], q[1]], [p[0], q[0]], **styles[ends])
    rows, columns = np.indices(f.shape)
    ax.scatter(columns, rows, s=70, c=np.where(region, SIDES[1], "white").ravel(), ec=INK, zorder=3)
    ax.set(xlim=(-0.5, 4.5), ylim=(3.5, -0.5), aspect=1)
    set_title(ax, "the pairs, seen from $P_1$")
    ax.set_axis_off()
    fig.legend(handles=[lines[k] for k in (2, 1, 0)], loc="outside lower right", ncols=3,
               frameon=False)  # fmt: skip
    text = (
        "The labelling f, the optimum, and f with the optimum's region of 1s pasted in. Each pair "
        "of neighbours lies inside that region, on its border, or outside it."
    )
    return finish(fig, text)


def show_gaps(ratios: Mapping[str, Sequence[float]]) -> Picture:
    """Each method's energy over the optimum's, on many problems, from its best to its worst."""
    fig, (ax,) = figure(size=(7.5, 3.1))
    captions = []
    for name, values in ratios.items():
        exact = np.mean(np.less(values, 1 + 1e-9))
        captions.append(f"{name}: optimal in {exact:.0%}, at worst {max(values):.2f}")
        ax.plot(np.sort(values), lw=2.2, label=captions[-1], **LINES[name])
    ax.set(xlabel="problems, in order of the method's ratio", ylabel="energy / optimum")
    ax.legend(frameon=False, loc="upper left")
    return finish(fig, "Energy over optimum on many tiny problems. " + "; ".join(captions) + ".")


def show_race(runs: Mapping[str, Run], figure: FigureMaker = figure) -> Picture:
    """Each method's energy against time."""
    fig, (ax,) = figure(size=(8.4, 3.3))
    lowest, captions = min(run.energies.min() for run in runs.values()), []
    for name, (seconds, energies) in runs.items():
        above = 100 * (energies / lowest - 1)
        captions.append(f"{name} ends at {energies[-1]:,.0f}")
        ax.plot(1000 * seconds[1:], above[1:], lw=2.2, label=captions[-1], **LINES[name])
        ax.plot(1000 * seconds[-1], above[-1], "o", color=LINES[name]["color"], mec=INK)
    ax.set_yscale("symlog", linthresh=1, linscale=0.5)
    ax.set(xscale="log", xlabel="milliseconds", ylabel="energy above the lowest found")
    ax.set_ylim(-0.2, None)
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.yaxis.set_major_formatter("{x:g}%")
    fig.legend(frameon=False, loc="outside right upper")
    return finish(fig, "Energy against time: " + "; ".join(captions) + ".")


def race(unary: np.ndarray) -> None:
    """Race ICM, annealing, swap and expansion on these data costs."""

    @lru_cache(maxsize=32)
    def draw(penalty: str, weight: int, sweeps: int) -> Picture:
        return show_race(
            run_race(unary, PENALTIES[penalty](unary.shape[-1]), weight, sweeps), reused
        )

    reused = ReusedFigure()
    penalty = w.Dropdown(description="penalty", options=list(PENALTIES), layout={"width": "190px"})
    weight, sweeps = slider("weight", 3, 1, 6), slider("annealing sweeps", 100, 100, 1000, 100)
    weight.continuous_update = sweeps.continuous_update = False
    weight.layout.width, sweeps.layout.width = "240px", "340px"
    explore(draw, penalty=penalty, weight=weight, sweeps=sweeps)
