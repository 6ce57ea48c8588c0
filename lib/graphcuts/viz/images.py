"""Pictures and labellings, side by side."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .style import GREY, Picture, figure, finish, png_bytes, set_title


def draw_image(ax: Any, image: ArrayLike, title: str = "", **options: Any) -> None:
    """Draw a picture on these axes. `options` go to matplotlib's imshow.

    A picture of 0s and 1s has its 1s in black. A tiny picture also shows each pixel's value.
    """
    values = np.atleast_2d(np.asarray(image, dtype=float))
    binary = not options and np.isin(values, (0, 1)).all()
    defaults: dict = {"cmap": "gray_r", "vmin": 0, "vmax": 1} if binary else {"cmap": "gray"}
    shown = ax.imshow(values, **{"interpolation": "nearest", **defaults, **options})
    set_title(ax, title)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=GREY)
    if values.ndim == 2 and max(values.shape) <= 8:
        ax.set_xticks(np.arange(values.shape[1] - 1) + 0.5, [])
        ax.set_yticks(np.arange(values.shape[0] - 1) + 0.5, [])
        ax.tick_params(length=0)
        ax.grid(color=GREY)
        for (row, column), value in np.ndenumerate(values):
            light = np.dot(shown.to_rgba(value)[:3], (0.3, 0.6, 0.1)) > 0.5
            colour = "black" if light else "white"
            ax.text(column, row, f"{value:.3g}", ha="center", va="center", color=colour)


def show_images(
    images: Mapping[str, ArrayLike], columns: int | None = None, text: str = "", **options: Any
) -> Picture:
    """Pictures side by side, under their titles.

    Parameters
    ----------
    images : dict
        Each title, with its picture.
    columns : int, optional
        How many pictures go in one row.
    text : str, optional
        What the figure shows, for a screen reader.
    **options
        These go to matplotlib's imshow: `cmap`, `vmin` and `vmax`, for example.

    Examples
    --------
    >>> from graphcuts import viz
    >>> viz.show_images({"horse": gc.datasets.horse()})
    <Picture: Pictures side by side: horse>
    """
    columns = columns or (len(images) if len(images) <= 4 else 3)
    rows = math.ceil(len(images) / columns)
    height, width = np.atleast_2d(next(iter(images.values()))).shape[:2]
    panel = min(8.4 / columns, 3 * width / height, max(2.4, 0.5 * width))
    title = 0.2 + 0.2 * max(len(name.splitlines()) for name in images)
    fig, axes = figure(columns, rows, (panel * columns, rows * (panel * height / width + title)))
    for ax, (name, image) in zip(axes, images.items()):
        draw_image(ax, image, name, **options)
    for ax in axes[len(images) :]:
        ax.set_axis_off()
    return finish(fig, text or "Pictures side by side: " + "; ".join(images).replace("\n", ", "))


def to_png(pixels: np.ndarray) -> bytes:
    """Greys or colours from 0 to 1 as a PNG of the same size. This is much faster than a figure."""
    return png_bytes((np.clip(pixels, 0, 1) * 255).astype(np.uint8))
