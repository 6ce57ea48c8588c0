"""The parts that the widgets share, and `explore`, which makes a widget of a drawing function."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as w
import numpy as np
from IPython.display import display
from traitlets import Unicode

from ..pictures import read_picture
from .style import Picture

# The browser waits before it shows the sign, so that a quick answer causes no flicker.
BUSY_SIGN = """
<style>
@keyframes busy-appear { to { visibility: visible } }
@keyframes busy-turn { to { transform: rotate(1turn) } }
:not(.busy) > * > .busy-sign { display: none }
.busy-sign {
    position: absolute; z-index: 1; top: 2px; left: 0; padding: 0 12px; white-space: nowrap;
    color: white; background: #222; border: 1px solid white; border-radius: 4px;
    pointer-events: none; visibility: hidden; animation: busy-appear 0s 0.1s forwards;
}
.busy-sign::before {
    content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 8px;
    border: 2px solid; border-top-color: transparent; border-radius: 50%;
    animation: busy-turn 1s 0.1s steps(8) infinite;
}
</style>
<span class="busy-sign" role="status">Working…</span>
"""


class LiveImage(w.Image):
    """A picture that changes in place. Its tooltip is what a screen reader calls it."""

    # The front end sets a tooltip only beside an empty description, and Image has none at all.
    description = Unicode().tag(sync=True)

    def show(self, picture: Picture) -> None:
        """Replace the picture and its text."""
        with self.hold_sync():  # each message makes the browser load the picture again
            self.value, self.tooltip = picture.png, picture.text


class BusySign(w.HTML):
    """A sign that says "Working". It takes no room, and covers a corner of what is below it."""

    def __init__(self) -> None:
        super().__init__(BUSY_SIGN, layout={"height": "0", "margin": "0", "overflow": "visible"})
        self.open_blocks = 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        """Show the sign while the block runs. Blocks may be nested."""
        self.open_blocks += 1
        self.add_class("busy")  # a new class takes the browser much less time than new HTML
        try:
            yield
        finally:
            self.open_blocks -= 1
            if self.open_blocks == 0:
                self.remove_class("busy")


def slider(name: str, value: float, low: float, high: float, step: float = 1) -> w.Widget:
    """A slider for `explore`, which starts at `value`. It gives ints if `step` is an int."""
    kind = w.IntSlider if isinstance(step, int) else w.FloatSlider
    return kind(value=value, min=low, max=high, step=step, description=name)


def checkbox(name: str) -> w.Widget:
    """A checkbox that is only as wide as its name."""
    return w.Checkbox(description=name, indent=False, layout={"width": "auto"})


def explore(draw: Callable[..., Picture], **controls: w.Widget) -> None:
    """Show controls above a picture, and draw the picture again whenever a control changes.

    Parameters
    ----------
    draw : function
        It takes each control's value by name, and returns a `Picture`, as `show_images` does.
        While it is slow, the widget shows a busy sign.
    **controls
        Each is a `slider`, or any other ipywidgets control that has a value.
    """
    image, caption = LiveImage(layout={"max_width": "100%", "align_self": "flex-start"}), w.HTML()
    busy = BusySign()
    drawn: dict[str, Any] = {}

    def redraw() -> Picture:
        values = {name: control.value for name, control in controls.items()}
        picture = draw(**values)
        image.show(picture)
        caption.value = escape(picture.text)
        drawn.update(values)
        return picture

    def changed(_: object) -> None:
        # One control may set another. Then both report a change, and one drawing is enough.
        if any(control.value is not drawn[name] for name, control in controls.items()):
            with busy.shown():
                redraw()

    still = redraw()
    for control in controls.values():
        control.observe(changed, "value")
    present(w.VBox([row(*controls.values()), busy, image, caption]), still)


def row(*children: w.Widget) -> w.Widget:
    """Widgets side by side, going on to a new line when the window is narrow."""
    for child in children:
        if hasattr(getattr(child, "style", None), "description_width"):
            child.style.description_width = "initial"
    return w.HBox(children, layout={"flex_flow": "row wrap", "grid_gap": "0 12px"})


def present(widget: w.Widget, still: Picture) -> None:
    """Show a widget, and under it a still picture for readers who have no running kernel."""
    folded = f"<details><summary>Still picture</summary>{still._repr_html_()}</details>"
    display(widget)
    display({"text/html": folded, "image/png": still.base64(), "text/plain": still.text}, raw=True)


def uploader(receive: Callable[[np.ndarray], None], busy: BusySign, **options: Any) -> w.Widget:
    """A button that hands your own picture, as `read_picture(**options)` gives it, to `receive`."""
    button, status = w.FileUpload(accept="image/*", description="Upload"), w.HTML()

    def uploaded(_: object) -> None:
        for file in button.value:
            try:
                with busy.shown():
                    receive(read_picture(bytes(file.content), **options))
                status.value = escape(file.name)
            except ValueError as error:
                status.value = f"<b>{escape(file.name)}: {escape(str(error))}</b>"
        button.value = ()  # so that the saved notebook does not carry the file

    button.observe(uploaded, "value")
    return w.HBox([button, status])
