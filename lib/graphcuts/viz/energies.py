"""Lesson 1's figures and widgets."""

from functools import lru_cache
from html import escape
from typing import Any

import ipywidgets as w
import numpy as np
from numpy.typing import ArrayLike

from ..datasets import fax_page as fax_page  # lesson 1 imports it from here
from ..datasets import fax_scrap
from ..energy import Energy, all_energies, all_labellings
from ..grid import grid_pairs
from ..local import MISMATCH, anneal, boundary_length, fax_energy, icm
from ..noise import error_rate
from ..reduction import exact
from .images import draw_image
from .style import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    RED,
    FigureMaker,
    Picture,
    ReusedFigure,
    figure,
    finish,
    set_title,
)
from .widgets import LiveImage, checkbox, colour_button, explore, present, row, slider

SCHEDULES = {
    "geometric, down to 0.2": lambda first, sweeps: np.geomspace(first, 0.2, sweeps),
    "constant": lambda first, sweeps: np.full(sweeps, first),
    "logarithmic": lambda first, sweeps: first / np.log2(np.arange(sweeps) + 2),
}


def draw_terms(ax: Any, x: np.ndarray, y: np.ndarray, title: str) -> None:
    """A labelling, with a cross on each mismatch and a bar on each discontinuity."""
    ax.imshow(x, cmap="gray_r", vmin=0, vmax=1.25)
    ax.plot(*np.nonzero(x != y)[::-1], "x", color="#56b4e9", ms=11, mew=3)
    for p, q in grid_pairs(x.shape):
        if x[p] != x[q]:
            (r, c), (down, right) = np.add(p, q) / 2, np.subtract(q, p) / 2
            ax.plot([c - down, c + down], [r - right, r + right], color=ORANGE, lw=4)
    ax.set_xticks(np.arange(x.shape[1] + 1) - 0.5, [])
    ax.set_yticks(np.arange(x.shape[0] + 1) - 0.5, [])
    ax.tick_params(length=0)
    ax.grid(True)
    ax.spines[:].set_visible(True)
    set_title(ax, title)


def counts(x: np.ndarray, y: np.ndarray) -> tuple[int, float]:
    """The number of mismatches, and the number of discontinuities."""
    return int(np.sum(x != y)), boundary_length(x)


def show_terms(y: ArrayLike, labellings: dict[str, ArrayLike]) -> Picture:
    """What each of a few labellings of a tiny picture pays for."""
    fig, axes = figure(len(labellings), size=(8.4, 2.5))
    titles = []
    for ax, (name, labels) in zip(axes, labellings.items()):
        x, observed = np.asarray(labels), np.asarray(y)
        titles.append("{}\nmismatches {}, discontinuities {}".format(name, *counts(x, observed)))
        draw_terms(ax, x, observed, titles[-1])
    return finish(fig, "; ".join(titles).replace("\n", ": "))


def show_painting(
    x: np.ndarray, y: np.ndarray, weight: float, figure: FigureMaker = figure
) -> Picture:
    """A labelling, and its two terms stacked against the least energy."""
    energy, (mismatches, boundary) = fax_energy(y, weight), counts(x, y)
    data, prior, least = energy.data_term(x), energy.prior_term(x), exact(energy).energy
    fig, (left, right) = figure(2, size=(5.6, 2.3), width_ratios=[2, 1])
    draw_terms(left, x, y, "")
    right.bar(0, data, color=BLUE, label="data")
    right.bar(0, prior, bottom=data, color=ORANGE, hatch="//", label="prior")
    right.axhline(least, color=INK, ls="--", label="least")
    right.set(xticks=[], xlim=(-0.6, 2.6), ylim=(0, max(30, 1.7 * (data + prior))), ylabel="E")
    right.yaxis.set_label_coords(-0.32, 0.5)  # leaves room for three digits
    right.legend(frameon=False, loc="upper right", handlelength=1.2, borderpad=0)
    terms = f"{MISMATCH} × {mismatches} + {weight:g} × {boundary}"
    return finish(fig, f"E = {terms} = {data + prior:g}. The least possible is {least:g}.")


def painter() -> None:
    """A button for each pixel of a scrap of fax, and both terms of the energy as you paint."""
    y = fax_scrap()
    x, weight = y.copy(), slider("weight", 0.5, 0, 15, 0.25)
    image, caption = LiveImage(layout={"max_width": "100%", "align_self": "center"}), w.HTML()
    reused = ReusedFigure()
    cell = {"width": "30px", "height": "30px", "margin": "0", "padding": "0"}
    pixels = {p: w.Button(layout=cell | {"border": "1px solid #999"}) for p in np.ndindex(y.shape)}
    # `best` is a checkbox, since a button's click can arrive before the slider's last value.
    copy, best = w.Button(description="copy y"), checkbox("show the best")

    def paint(where: Any, labels: ArrayLike) -> None:
        x[where] = labels
        if best.value:
            best.value = False  # which redraws
        else:
            redraw()

    def redraw(_: object = None) -> Picture:
        if best.value:
            x[...] = exact(fax_energy(y, weight.value)).labels
        for p, button in pixels.items():
            button.description, button.tooltip = str(x[p]), f"row {p[0]}, column {p[1]}"
            colour_button(button, INK if x[p] else "white", is_dark=bool(x[p]))
        picture = show_painting(x, y, weight.value, reused)
        image.show(picture)
        caption.value = escape(picture.text)
        return picture

    for p, button in pixels.items():
        button.on_click(lambda _, p=p: paint(p, 1 - x[p]))
    copy.on_click(lambda _: paint(..., y))
    for control in (weight, best):
        control.observe(redraw, "value")
    layout = {"grid_template_columns": f"repeat({y.shape[1]}, 30px)", "align_self": "center"}
    board = w.GridBox(list(pixels.values()), layout=layout)
    present(w.VBox([row(weight, copy, best), row(board, image), caption]), still=redraw())


def show_heat(energy: Energy, temperatures: list[float]) -> Picture:
    """The energies of a two-pixel picture, and where Metropolis spends its time."""
    order = [0, 1, 3, 2]  # so that labellings side by side are one move apart
    names = ["".join(map(str, x.ravel())) for x in all_labellings(energy.shape)[order]]
    energies = all_energies(energy)[order]
    fig, (left, *others) = figure(1 + len(temperatures), size=(8.4, 2.3))
    left.plot(names, energies, "o-", color=RED)
    left.set(ylabel="energy", xlabel="labelling", xlim=(-0.5, 3.5))
    for ax, temperature in zip(others, temperatures):
        odds = np.exp(-energies / temperature)
        ax.bar_label(ax.bar(names, odds / odds.sum()), fmt="{:.0%}", fontsize=9)
        ax.set(ylim=(0, 1.15), yticks=[], xlabel="labelling")
        set_title(ax, f"τ = {temperature:g}")
    others[0].set_ylabel("share of the time")
    text = "Two labellings have low energy. As τ falls, more of the time goes to the lower one."
    return finish(fig, text)


def show_errors(errors: dict[str, dict[str, float]]) -> Picture:
    """A bar for each method's share of wrong pixels, with one panel for each picture."""
    fig, axes = figure(len(errors), size=(8.4, 2.7), sharex=True, sharey=True)
    lines = []
    for ax, (picture, rates) in zip(axes, errors.items()):
        bars = ax.barh(list(rates), [100 * rate for rate in rates.values()], height=0.65)
        ax.bar_label(bars, fmt="{:.1f}%", padding=3)
        ax.set(xlabel="pixels wrong, in percent (shorter is better)", xmargin=0.15)
        set_title(ax, picture)
        lines.append(f"{picture}: " + ", ".join(f"{name} {r:.1%}" for name, r in rates.items()))
    axes[0].invert_yaxis()
    return finish(fig, f"The share of wrong pixels. {'. '.join(lines)}.")


def annealing_explorer(energy: Energy, truth: np.ndarray) -> None:
    """Anneal under a chosen schedule, against ICM and the exact minimum."""
    least, greedy = exact(energy).energy, icm(energy).energy
    reused = ReusedFigure()

    @lru_cache(32)
    def draw(schedule: str, first: float, sweeps: int) -> Picture:
        result = anneal(energy, SCHEDULES[schedule](first, sweeps))
        fig, (left, right) = reused(2, size=(8.4, 2.6))
        draw_image(left, result.labels, f"{error_rate(result.labels, truth):.1%} of pixels wrong")
        right.plot([step.energy for step in result.history], label="annealing")
        right.axhline(greedy, color=RED, ls=":", label="ICM")
        right.axhline(least, color=GREEN, ls="--", label="exact")
        right.set(xlabel="sweep", ylabel="energy")
        right.legend(frameon=False, ncols=3, loc="lower center", bbox_to_anchor=(0.45, 0.98))
        return finish(
            fig,
            f"Annealing ends {result.energy / least - 1:.1%} above the exact minimum, "
            f"and ICM {greedy / least - 1:.1%} above it.",
        )

    first, sweeps = slider("first τ", 3.0, 0.25, 8, 0.25), slider("sweeps", 20, 5, 100, 5)
    first.continuous_update = sweeps.continuous_update = False
    schedule = w.Dropdown(options=list(SCHEDULES), description="schedule")
    explore(draw, schedule=schedule, first=first, sweeps=sweeps)
