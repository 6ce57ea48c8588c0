"""Paint seeds on a photograph. Each stroke ends with a new cut."""

from collections.abc import Callable

import ipywidgets as w
import numpy as np
from ipycanvas import MultiCanvas, hold_canvas
from matplotlib.colors import to_rgb

from .. import datasets, vision
from ..energy import Result
from ..pictures import BRUSH, paint
from ..vision import UNSEEDED
from .images import show_images, to_png
from .style import Picture
from .widgets import BusySign, LiveImage, present, row, uploader

Segmenter = Callable[[np.ndarray, np.ndarray, float, float], Result]

BRUSHES = {"object": 1, "background": 0}
PAINTS = ("#0a3cff", "#fff200")  # dark and light, so that colour-blind readers can tell them apart
TEXT_COLOURS = ("white", "black")  # legible on each paint
BACKDROP = "#cfe8f7"
PANEL_SIZE = 390  # the longer side of each picture on the screen, in pixels


def with_seeds(photograph: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """The photograph with its strokes: yellow for the object, and blue for the background."""
    paints = np.array([to_rgb(colour) for colour in PAINTS])
    return np.where(seeds[..., None] == UNSEEDED, photograph, paints[seeds])


def cut_out(photograph: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The pixels of label 1, on a plain backdrop."""
    return np.where(labels[..., None] == 1, photograph, to_rgb(BACKDROP))


class SeedPainter:
    """The controls, the canvas, and the object that is cut out."""

    def __init__(self, segment: Segmenter) -> None:
        self.segment = segment
        # Plain buttons: clicks and strokes arrive in order, but a toggle's value can arrive late.
        self.brushes = {name: w.Button(description=name) for name in BRUSHES}
        for name, button in self.brushes.items():
            label = BRUSHES[name]
            button.style.button_color, button.style.text_color = PAINTS[label], TEXT_COLOURS[label]
            button.on_click(lambda _, name=name: self.choose_brush(name))
        self.choose_brush("object")
        self.weight = w.SelectionSlider(
            description="weight", options=[0, 2, 5, 10, 20, 50, 100, 200, 500], value=50
        )
        self.sigma = w.SelectionSlider(
            description="σ", options=[0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1, 10], value=0.15
        )
        # The photograph has a layer to itself, so that the strokes can be drawn again over it.
        self.canvas = MultiCanvas(2).add_class("seed-canvas")
        self.result, self.status = LiveImage().add_class("cut-out"), w.HTML()
        self.busy, self.coffee = BusySign(), datasets.photograph("coffee")
        self.pen: tuple[float, float] | None = None  # (y, x), while the button is held

        self.canvas.on_client_ready(self.redraw)
        self.canvas.on_mouse_down(self.press)
        self.canvas.on_mouse_move(self.drag)
        self.canvas.on_mouse_up(self.release)
        self.canvas.on_mouse_out(self.release)
        for control in (self.weight, self.sigma):
            control.observe(self.cut, "value")
        self.load(self.coffee, datasets.coffee_seeds())

    def show(self) -> None:
        """Display the widget."""
        clear, example = w.Button(description="Clear seeds"), w.Button(description="Example")
        clear.on_click(lambda _: self.set_seeds(None))
        example.on_click(lambda _: self.load_example())
        buttons = [*self.brushes.values(), clear, example]
        for button in buttons:
            button.layout.width = "120px"
        widget = w.VBox([
            row(w.Label("brush"), *buttons, uploader(self.load, self.busy, colour=True)),
            row(self.weight, self.sigma),
            self.busy,
            row(self.canvas, self.result),
            self.status,
        ])  # fmt: skip
        still = {"seeds": with_seeds(self.photograph, self.seeds), "the object": self.object}
        present(widget, show_images(still))

    def choose_brush(self, brush: str) -> None:
        """Paint "object" or "background" from now on."""
        self.brush = BRUSHES[brush]
        for name, button in self.brushes.items():
            button.icon, button.style.font_weight = ("check", "bold") if name == brush else ("", "")

    def load_example(self) -> None:
        """Start again from our photograph and its seeds."""
        if self.photograph is self.coffee:
            self.set_seeds(datasets.coffee_seeds())
        else:
            self.load(self.coffee, datasets.coffee_seeds())

    def load(self, photograph: np.ndarray, seeds: np.ndarray | None = None) -> None:
        """Start again from this photograph, with these seeds or with none."""
        shape = photograph.shape[:2]
        self.photograph: np.ndarray = photograph
        self.canvas.height, self.canvas.width = shape
        height, width = (f"{PANEL_SIZE * side / max(shape):.0f}px" for side in shape)
        for panel in (self.canvas, self.result):
            panel.layout = {"width": width, "height": height, "margin": "2px", "flex": "none"}
        with self.busy.shown():
            self._draw_photograph()
            self.set_seeds(seeds)

    def set_seeds(self, seeds: np.ndarray | None) -> None:
        """Replace the seeds, or clear them, and cut again."""
        self.seeds = np.full(self.photograph.shape[:2], UNSEEDED) if seeds is None else seeds
        self._draw_seeds()
        self.cut()

    def redraw(self) -> None:
        """Draw the photograph and the seeds on the canvas."""
        self._draw_photograph()
        self._draw_seeds()

    def _draw_photograph(self) -> None:
        # Without an alpha channel, the canvas would receive the photograph as a lossy JPEG.
        self._draw_layer(0, np.dstack([self.photograph, np.ones(self.photograph.shape[:2])]))

    def _draw_seeds(self) -> None:
        colours = with_seeds(np.zeros_like(self.photograph), self.seeds)
        self._draw_layer(1, np.dstack([colours, self.seeds != UNSEEDED]))

    def _draw_layer(self, layer: int, pixels: np.ndarray) -> None:
        with hold_canvas():
            self.canvas[layer].clear()
            self.canvas[layer].put_image_data(255 * pixels)

    def press(self, x: float, y: float) -> None:
        """Begin a stroke."""
        layer = self.canvas[1]
        layer.stroke_style = layer.fill_style = PAINTS[self.brush]
        layer.line_width = 2 * BRUSH
        self.pen = y, x
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        """Continue the stroke to this point, if the mouse button is held."""
        if self.pen is not None:
            with hold_canvas():
                self.canvas[1].stroke_line(self.pen[1], self.pen[0], x, y)
                self.canvas[1].fill_circle(x, y, BRUSH)
            # On a canvas, the centre of pixel 0 is at 0.5.
            paint(self.seeds, np.subtract([self.pen, (y, x)], 0.5), self.brush)
            self.pen = y, x

    def release(self, x: float, y: float) -> None:
        """End the stroke, and cut again."""
        if self.pen is not None:
            self.drag(x, y)
            self.pen = None
            self.cut()

    def cut(self, _: object = None) -> None:
        """Segment the photograph and show the object, or say which seeds are missing."""
        missing = [f"the {name}" for name, label in BRUSHES.items() if label not in self.seeds]
        if missing:
            self.object = (self.photograph + to_rgb(BACKDROP)) / 2
            text = "The photograph, faded: nothing is cut out yet."
            self.status.value = f"<b>Drag on the first picture to mark {' and '.join(missing)}.</b>"
        else:
            weight, sigma = self.weight.value, self.sigma.value
            with self.busy.shown():
                found = self.segment(self.photograph, self.seeds, weight, sigma)
            self.object = cut_out(self.photograph, found.labels)
            text = f"The object covers {found.labels.mean():.1%} of the picture."
            self.status.value = (
                f"{text} "
                "Drag on the first picture to add seeds: yellow for object, blue for background."
            )
        self.result.show(Picture(to_png(self.object), text))


def seed_painter(segment: Segmenter = vision.segment) -> None:
    """Cut out an object, from our photograph or yours, by `segment(picture, seeds, weight, σ)`."""
    SeedPainter(segment).show()
