"""The parts that the widgets share, and `explore`, which makes a widget of a drawing function."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import ipywidgets as w
import numpy as np
from anywidget import AnyWidget
from IPython.display import display
from PIL import Image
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

# The rules hide, in turn: the still picture while its widget is live; a widget whose kernel has
# stopped; and the error that JupyterLab shows for a widget that is gone. A notebook that is not
# trusted drops the rules, but it shows no widget and no error either.
STILL = Template("""
<style>
body:has(.live-$id:not(.jupyter-widgets-disconnected)) .still-$id { display: none }
.live-$id.jupyter-widgets-disconnected { display: none }
.jp-OutputArea-child:has(+ * .still-$id):not(:has(.live-$id)) { display: none }
</style>
<div class="still-$id">
$picture
<p class="still-advice">This is a still picture. To use the controls, run the cells above,
and then run this cell.</p>
</div>
""")

# A button's style has no colour for its text in ipywidgets 7, which Colab has.
BUTTON_TEXT = """
<style>
button.white-text { color: white !important }
button.black-text { color: black !important }
</style>
"""
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class LiveImage(w.Image):
    """A picture that changes in place. Its tooltip is what a screen reader calls it."""

    # The front end sets a tooltip only beside an empty description, and Image has none at all.
    description = Unicode().tag(sync=True)
    tooltip = Unicode().tag(sync=True)  # ipywidgets 7 lacks it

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


def colour_button(button: w.Button, colour: str, is_dark: bool) -> None:
    """Give a button this colour, and text that can be read on it."""
    button.style.button_color = colour
    button.remove_class("black-text" if is_dark else "white-text")
    button.add_class("white-text" if is_dark else "black-text")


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


class _Frame(w.VBox):
    """Holds a widget that has a still picture."""

    def __repr__(self) -> str:
        return ""  # a notebook that is not trusted shows this text in place of the widget


def present(widget: w.Widget, still: Picture) -> None:
    """Show a widget. When no kernel runs it, the notebook shows the still picture instead."""
    frame = _Frame([widget, w.HTML(BUTTON_TEXT, layout={"display": "none"})])
    if _in_colab():  # there the rules in STILL cannot hide the picture, so both are one output
        view = {"version_major": 2, "version_minor": 0, "model_id": frame.model_id}
        display(
            {WIDGET_VIEW: view, "image/png": still.base64(), "text/plain": still.text}, raw=True
        )
    else:
        display(frame.add_class(f"live-{widget.model_id}"))
        display(_still_output(widget, still), raw=True, display_id=widget.model_id)


def update_still(widget: w.Widget, still: Picture) -> None:
    """Replace the still picture of a widget that `present` has shown."""
    if not _in_colab():
        display(_still_output(widget, still), raw=True, display_id=widget.model_id, update=True)


def _in_colab() -> bool:
    return "google.colab" in sys.modules


def _still_output(widget: w.Widget, still: Picture) -> dict[str, str]:
    html = STILL.substitute(id=widget.model_id, picture=still._repr_html_())
    return {"text/html": html, "image/png": still.base64(), "text/plain": still.text}


def why_it_failed(error: BaseException) -> str:
    """What a widget says when the student's function raises this error."""
    if isinstance(error, NotImplementedError):
        return "Your function, or one that it calls, is not written yet."
    if type(error).__module__ == "builtins" or not str(error):  # it means little without its type
        return f"Your function raised {type(error).__name__}: {error}"
    return str(error)


def script(name: str) -> str:
    """The JavaScript of one of our own widgets."""
    return (Path(__file__).with_name("templates") / name).read_text(encoding="utf-8")


class UploadButton(AnyWidget):
    """Sends a file in messages. A FileUpload would keep the file, and count it in its label."""

    _esm = script("upload_button.js")


class Uploader(w.HBox):
    """An upload button, and beside it the file's name or the reason that it was refused."""

    def __init__(
        self, receive: Callable[[np.ndarray], None], busy: BusySign, options: dict
    ) -> None:
        self.receive, self.busy, self.options = receive, busy, options
        self.button, self.status = UploadButton(layout={"flex": "none"}), w.HTML()
        self.button.on_msg(self._add_piece)
        self.arrived = bytearray()
        super().__init__([self.button, self.status])

    def _add_piece(self, _: object, file: dict[str, Any], buffers: list) -> None:
        self.arrived[file["start"] :] = buffers[0]
        if len(self.arrived) == file["size"]:
            data, self.arrived = bytes(self.arrived), bytearray()
            self.read(file["name"], data)

    def read(self, name: str, data: bytes) -> None:
        """Read an uploaded file, and pass on its picture."""
        try:
            with self.busy.shown():
                picture = read_picture(data, **self.options)
                self.receive(picture)
        except ValueError as error:
            self.status.value = f"<b>{escape(name)}: {escape(str(error))}</b>"
            return
        height, width = picture.shape[:2]
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as original:
            if max(original.size) > max(height, width):
                name += f" was shrunk to {width} pixels wide and {height} high."
        self.status.value = escape(name)

    def clear(self) -> None:
        """Remove the file's name. Call this when another picture takes the place of the upload."""
        self.status.value = ""


def uploader(receive: Callable[[np.ndarray], None], busy: BusySign, **options: Any) -> Uploader:
    """A button that hands your own picture, as `read_picture(**options)` gives it, to `receive`."""
    return Uploader(receive, busy, options)
