"""What every figure shares: colours, sizes, and a description for those who cannot see it."""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

# Okabe and Ito's palette, whose colours stay distinct for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
INK, GREY = "#222222", "#888888"
SIDES = ("#cfe8f7", "#f5c56b")  # a node on the source side (label 0), and on the sink side (1)
CYCLE = (BLUE, ORANGE, GREEN, RED, PURPLE, INK)
DPI = 100

FigureMaker = Callable[..., tuple[Figure, list[Any]]]  # `figure`, or a `ReusedFigure`


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished figure. A notebook shows it when it is the last thing in a cell."""

    png: bytes
    text: str

    def __repr__(self) -> str:
        return f"<Picture: {self.text}>"

    def base64(self) -> str:
        """The PNG as text, which is how a notebook stores it."""
        return base64.b64encode(self.png).decode()

    def _repr_png_(self) -> bytes:
        return self.png

    def _repr_html_(self) -> str:
        source = f"data:image/png;base64,{self.base64()}"
        return f'<img src="{source}" alt="{escape(self.text)}" style="max-width:100%">'


def figure(
    columns: int = 1, rows: int = 1, size: tuple[float, float] = (8, 3), **options: Any
) -> tuple[Figure, list[Any]]:
    """A figure and a flat list of its axes. It is white, so that it reads in a dark theme too."""
    fig = Figure(figsize=size, dpi=DPI, layout="constrained", facecolor="white")
    axes = list(fig.subplots(rows, columns, squeeze=False, **options).flat)
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.set_prop_cycle(color=CYCLE)
    return fig, axes


class ReusedFigure:
    """Stands in for `figure` in a widget. Each call gives the same figure, with its axes emptied.

    Making the axes and laying them out takes most of a figure's time. Here both happen only for the
    first picture. So every call must ask for the same figure, and set the same things on its axes.
    """

    def __init__(self) -> None:
        self.made: tuple[Figure, list[Any]] | None = None

    def __call__(self, *arguments: Any, **options: Any) -> tuple[Figure, list[Any]]:
        if self.made is None:
            self.made = figure(*arguments, **options)
            return self.made
        fig, axes = self.made
        fig.set_layout_engine("none")
        fig.legends.clear()
        for ax in axes:
            for artist in (
                *ax.artists,
                *ax.collections,
                *ax.images,
                *ax.lines,
                *ax.patches,
                *ax.texts,
            ):
                artist.remove()
            ax.containers.clear()
            ax.relim()
            ax.set_autoscale_on(True)
            ax.set_prop_cycle(color=CYCLE)
        return self.made


def set_title(ax: Any, text: str, colour: str = "black") -> None:
    """A title above the axes. Its height is given, since matplotlib is slow to work one out."""
    ax.set_title(text, fontsize=11, color=colour, y=1)


def finish(fig: Figure, text: str) -> Picture:
    """The figure as a picture, with `text` saying what it shows."""
    canvas = fig.canvas if isinstance(fig.canvas, FigureCanvasAgg) else FigureCanvasAgg(fig)
    canvas.draw()  # once, where savefig would draw it twice
    return Picture(png_bytes(np.asarray(canvas.buffer_rgba())), text)


def png_bytes(pixels: np.ndarray) -> bytes:
    """An array of uint8 as a PNG file, compressed quickly."""
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "png", compress_level=1)
    return buffer.getvalue()
