"""Paint seeds on a photograph. Each stroke ends with a new cut, which is saved."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np
from matplotlib.colors import to_rgb

from .. import datasets, vision
from ..vision import UNSEEDED
from .images import to_png
from .paintings import PAINTS, SIGMAS, WEIGHTS, Inputs, PaintingFolder, no_seeds, with_seeds
from .seed_canvas import PANEL_SIZE, SeedCanvas, with_stroke
from .style import Picture
from .widgets import (
    BusySign,
    LiveImage,
    colour_button,
    present,
    row,
    update_still,
    uploader,
    why_it_failed,
)

Segmenter = Callable[[np.ndarray, np.ndarray, float, float], Any]

LABELS = {"object": 1, "background": 0}
BRUSHES = LABELS | {"eraser": UNSEEDED}
BACKDROP = "#cfe8f7"


class Painting(NamedTuple):
    """A picture, the seeds that were painted on it, and the labels of the cut."""

    picture: np.ndarray
    seeds: np.ndarray
    labels: np.ndarray


class Step(NamedTuple):
    """One place in the undo history."""

    inputs: Inputs
    painting: int  # a stroke keeps this number; Example, Clear and an upload take a new one


def cut_out(photograph: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The pixels of label 1, on a plain backdrop."""
    return np.where(labels[..., None] == 1, photograph, to_rgb(BACKDROP))


def example() -> Inputs:
    """Our photograph and its seeds. The colours are rounded, so that a PNG file holds them."""
    return Inputs(np.rint(255 * datasets.photograph("coffee")) / 255, datasets.coffee_seeds())


def try_segment(segment: Segmenter | None, inputs: Inputs) -> tuple[np.ndarray, str]:
    """The labels that `segment` gives. If it gives none, the library's labels and the reason."""
    picture, seeds, settings = inputs.picture, inputs.seeds, (inputs.weight, inputs.sigma)
    if segment is None:
        return vision.segment(picture, seeds, *settings).labels, ""
    try:
        found = segment(picture.copy(), seeds.copy(), *settings)
    except (Exception, SystemExit) as error:
        problem = why_it_failed(error)
    else:
        labels = getattr(found, "labels", found)
        if not (problem := _what_is_wrong(labels, seeds.shape)):
            return np.asarray(labels, dtype=int), ""
    return try_segment(None, inputs)[0], f"{problem}\nThe cut-out is the library's, not yours."


def _what_is_wrong(labels: object, shape: tuple[int, ...]) -> str:
    if not isinstance(labels, np.ndarray):
        returned = "None" if labels is None else f"an object of type {type(labels).__name__}"
        return f"Your function returned {returned}. Return a Result, or an array of labels."
    if labels.shape != shape:
        return f"Your function returned labels of shape {labels.shape}. They need shape {shape}."
    if not np.isin(labels, (0, 1)).all():
        return "Your function returned labels other than 0 and 1."
    return ""


class SeedPainter:
    """The controls, the canvas, the object that is cut out, and the undo history."""

    def __init__(self, segment: Segmenter | None, name: str | Path) -> None:
        self.segment, self.name, self.folder = segment, name, PaintingFolder(name)
        self.numbers = count()
        self._make_widget()
        self.choose_brush("object")
        try:
            saved, problem = self.folder.read(), ""
        except ValueError as error:
            saved = None
            problem = (
                f"{error}\nSo the painter shows the example. When you paint, it first copies "
                f"your old files into {Path(name, 'earlier')}."
            )
        first = saved or example()
        earlier = [old for old in self.folder.read_earlier() if not first.includes(old)]
        *self.past, self.now = (Step(inputs, next(self.numbers)) for inputs in [*earlier, first])
        self.future: list[Step] = []
        self.saved_painting = self.now.painting
        self._set_sliders()
        self._report(problem, self._cut())
        self.saving.value = escape(f"Each change is saved in the folder {name}.")

    def _make_widget(self) -> None:
        # Plain buttons: clicks and strokes arrive in order, but a toggle's value can arrive late.
        self.brushes = {name: w.Button(description=name) for name in BRUSHES}
        for name, button in self.brushes.items():
            button.layout.width = "136px" if name == "background" else "100px"
            button.on_click(lambda _, name=name: self.choose_brush(name))
        for name, label in LABELS.items():
            colour_button(self.brushes[name], PAINTS[label], is_dark=name == "background")
        actions = {
            "Undo": self.undo,
            "Redo": self.redo,
            "Clear seeds": self.clear,
            "Example": lambda: self.start(example()),
        }
        self.buttons = {name: w.Button(description=name) for name in actions}
        for name, button in self.buttons.items():
            button.layout.width = "auto"
            button.on_click(lambda _, name=name: actions[name]())
        self.weight = w.SelectionSlider(description="weight", options=WEIGHTS)
        self.sigma = w.SelectionSlider(description="σ", options=SIGMAS)
        for slider in (self.weight, self.sigma):
            slider.observe(self._slider_moved, "value")
        self.canvas, self.result = SeedCanvas(self.paint), LiveImage().add_class("cut-out")
        self.canvas.layout = self.result.layout = w.Layout(margin="2px", flex="none")
        self.busy, self.status, self.saving, self.problems = (
            BusySign(),
            w.HTML(),
            w.HTML(),
            w.HTML(),
        )
        self.upload = uploader(self.use_upload, self.busy, colour=True)
        self.widget = w.VBox([
            row(*self.brushes.values(), *self.buttons.values()),
            row(self.upload),
            row(self.weight, self.sigma),
            self.busy,
            row(self.canvas, self.result),
            self.problems,
            self.status,
            self.saving,
        ])  # fmt: skip

    def choose_brush(self, brush: str) -> None:
        """Use "object", "background" or "eraser" from now on."""
        self.brush = BRUSHES[brush]
        self.canvas.choose_brush(self.brush)
        for name, button in self.brushes.items():
            button.icon, button.style.font_weight = ("check", "bold") if name == brush else ("", "")

    def paint(self, points: list) -> None:
        """Add a stroke through these points (down, across), which run from 0 to 1."""
        inputs = self.now.inputs
        seeds = with_stroke(inputs.seeds, points, self.brush)
        if not np.array_equal(seeds, inputs.seeds):
            self._add(Step(replace(inputs, seeds=seeds), self.now.painting))

    def clear(self) -> None:
        """Start again from the same picture, with no seeds."""
        self.start(replace(self.now.inputs, seeds=no_seeds(self.now.inputs.picture)))

    def use_upload(self, picture: np.ndarray) -> None:
        """Start again from this picture, with no seeds."""
        self.start(replace(self.now.inputs, picture=picture, seeds=no_seeds(picture)))

    def start(self, inputs: Inputs) -> None:
        """Start a new painting. The folder keeps the old one."""
        self._add(Step(inputs, next(self.numbers)))

    def undo(self) -> None:
        """Go back one step."""
        if self.past:
            self.future.append(self.now)
            self._go_to(self.past.pop())

    def redo(self) -> None:
        """Take back an undo."""
        if self.future:
            self.past.append(self.now)
            self._go_to(self.future.pop())

    def _add(self, step: Step) -> None:
        self.past.append(self.now)
        self.future.clear()
        self._go_to(step)

    def _go_to(self, step: Step) -> None:
        before, self.now = self.now, step
        if step.inputs.picture is not before.inputs.picture:
            self.upload.clear()
        if step.painting != before.painting:  # undoing a stroke leaves the sliders alone
            self._set_sliders()
        self._update()

    def _set_sliders(self) -> None:
        inputs = self.now.inputs
        self.is_setting_sliders = True
        self.weight.value, self.sigma.value = inputs.weight, inputs.sigma
        self.is_setting_sliders = False

    def _slider_moved(self, _: object) -> None:
        if not self.is_setting_sliders:
            self._update()

    def _update(self) -> None:
        """Cut at the sliders' settings, and save."""
        inputs = replace(self.now.inputs, weight=self.weight.value, sigma=self.sigma.value)
        self.now = Step(inputs, self.now.painting)
        with self.busy.shown():
            self._report(self._cut(), self._save())
            update_still(self.widget, self.still())

    def _cut(self) -> str:
        """Show the seeds and the object. Return what went wrong, if anything did."""
        inputs, problem = self.now.inputs, ""
        self.buttons["Undo"].disabled = not self.past
        self.buttons["Redo"].disabled = not self.future
        self.canvas.show(with_seeds(inputs.picture, inputs.seeds))
        missing = [f"the {name}" for name, label in LABELS.items() if label not in inputs.seeds]
        if missing:
            self.labels = np.zeros_like(inputs.seeds)
            self.object = (inputs.picture + to_rgb(BACKDROP)) / 2
            text = "The photograph, faded: nothing is cut out yet."
            self.status.value = f"<b>Drag on the first picture to mark {' and '.join(missing)}.</b>"
        else:
            self.labels, problem = try_segment(self.segment, inputs)
            self.object = cut_out(inputs.picture, self.labels)
            text = f"The object covers {self.labels.mean():.1%} of the picture."
            self.status.value = (
                f"{text} "
                "Drag on the first picture to add seeds: yellow for object, blue for background."
            )
        self.result.show(Picture(to_png(_enlarged(self.object)), text))
        return problem

    def _save(self) -> str:
        """Save the painting. Return what went wrong, if anything did."""
        is_new = self.now.painting != self.saved_painting
        try:
            kept = self.folder.save(self.now.inputs, self.labels, is_new)
        except OSError as error:
            self.saving.value = ""
            return (
                f"Your painting is not saved. The folder {self.folder.path} cannot be written: "
                f"{error.strerror}.\nKeep this notebook running, and make the folder writable. "
                "Your next change then saves the painting."
            )
        self.saved_painting = self.now.painting
        note = f"Saved in the folder {self.name}."
        if kept:
            place = Path(self.name, kept.relative_to(self.folder.path))
            note += f" The painting that was there before is in {place}."
        self.saving.value = escape(note)
        return ""

    def _report(self, *problems: str) -> None:
        style = "border-left: 4px solid #d55e00; padding-left: 8px; white-space: pre-wrap"
        self.problems.value = "".join(
            f'<div role="alert" style="{style}">{escape(text)}</div>' for text in problems if text
        )

    def still(self) -> Picture:
        """The seeds beside the object."""
        painted = with_seeds(self.now.inputs.picture, self.now.inputs.seeds)
        both = np.hstack([_enlarged(painted), _enlarged(self.object)])
        return Picture(to_png(both), "The picture with its seeds, and the object that is cut out.")


def _enlarged(pixels: np.ndarray) -> np.ndarray:
    """A small picture with each pixel as a square. A browser would blur it."""
    times = max(1, PANEL_SIZE // max(pixels.shape[:2]))
    return pixels.repeat(times, axis=0).repeat(times, axis=1)


def seed_painter(segment: Segmenter | None = None, name: str | Path = "painter") -> None:
    """Cut out an object, from our photograph or yours, by painting seeds on it.

    Parameters
    ----------
    segment : function, optional
        `segment(picture, seeds, weight, sigma)` returns a `Result`, or an array of 0s and 1s.
        By default it is `gc.segment`.
    name : str
        A folder beside the notebook. Each change is saved there, as picture.png, seeds.png and
        cut_out.png, and the painter opens with what is there. A painting that you replace moves
        to the folder `earlier` inside it, and Undo brings it back.
    """
    painter = SeedPainter(segment, name)
    present(painter.widget, painter.still())


def painting(name: str | Path = "painter") -> Painting:
    """What `seed_painter` saved in the folder `name`, or its example if nothing is saved.

    Returns
    -------
    picture : array of shape (H, W, 3)
        Colours from 0 to 1.
    seeds : array of shape (H, W)
        1 for the object, 0 for the background, and -1 where nothing is painted.
    labels : array of shape (H, W)
        1 for the object, and 0 for the background. All are 0 until both kinds of seed are painted.

    Raises
    ------
    ValueError
        If a saved file is damaged.
    """
    folder = PaintingFolder(name)
    if inputs := folder.read():
        return Painting(inputs.picture, inputs.seeds, folder.read_labels(inputs.picture))
    inputs = example()
    return Painting(inputs.picture, inputs.seeds, try_segment(None, inputs)[0])
