"""Every control of every widget, beside the beta slider, in a real JupyterLab.

The controls are found on the page, and worked by mouse. Each round gives each of them a new value,
and moves the beta slider of a separate explorer after each widget. The widgets of lessons 0 to 8
share one notebook. Later ones need their lesson's code, so they run in the solved lesson.
"""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, Page

import graphcuts as gc
from tests import course
from tests.slow.browser.lab import KERNEL, WIDGETS, browser_page, notebook_of, running, settle

from .row import Row

# The solvers add their own time to a file. They are wrapped before the widgets import them.
SET_UP = """
import functools, importlib, time
import numpy as np
import graphcuts as gc

solving = False

def timed(solver):
    @functools.wraps(solver)
    def wrapped(*arguments, **options):
        global solving
        if solving:
            return solver(*arguments, **options)
        solving, began = True, time.perf_counter()
        result = solver(*arguments, **options)
        solving = False
        with open("solving.txt", "a", encoding="utf-8") as log:
            print(1000 * (time.perf_counter() - began), file=log)
        return result
    return wrapped

for path in '''greig.restore local.anneal moves.expansion pictures.read_picture reduction.exact
               roof_duality.qpbo runs.run_race smoothing.chain_minimum vision.segment'''.split():
    module, name = path.split(".")
    module = importlib.import_module(f"graphcuts.{module}")
    setattr(module, name, timed(getattr(module, name)))
gc.qpbo = gc.roof_duality.qpbo

from graphcuts import viz
from graphcuts.local import fax_energy
from graphcuts.viz import cuts_widgets, energies, explorer, guarantees, many_labels, moves
from graphcuts.viz import painter, regularity, vision

horse, page = gc.datasets.horse(), gc.datasets.fax_page()
data = (gc.gaussian_noise(gc.datasets.tiles(), 1)[..., None] - np.arange(8)) ** 2
left, right, truth = gc.datasets.motorcycle()

def flipped(p):
    return viz.show_images({f"p = {p:.2f}": gc.flip_noise(horse, p)})
"""
REFERENCE = "explorer.beta_explorer()"
CELLS = {
    "noise": 'viz.explore(flipped, p=viz.slider("p", 0.1, 0, 1, 0.05))',
    "fax painter": "energies.painter()",
    "annealing": "energies.annealing_explorer(fax_energy(gc.flip_noise(page, 0.2), 2.5), page)",
    "cuts": "cuts_widgets.cut_explorer()",
    "paths": "cuts_widgets.path_stepper()",
    "beta explorer": "explorer.beta_explorer(lambda llr, beta: explorer.restore(llr, beta))",
    "gadget": "regularity.gadget_explorer()",
    "penalties": "many_labels.penalty_explorer()",
    "moves": "moves.move_stepper(gc.Energy.grid(data, 2 * gc.truncated_absolute(8, 2)))",
    "race": "guarantees.race(data)",
    "stereo": "vision.stereo_explorer(gc.stereo_costs(left, right, 16, 60), truth)",
    "seed painter": "painter.seed_painter()",
}
IN_THEIR_LESSONS = {
    "09_random_fields": ["prior samples"],
    "10_fast_flows": ["search trees", "your own search trees"],
    "11_lower_bounds": ["bounds"],
    "12_nonsubmodular": ["frustration"],
    "13_project": ["GrabCut's rounds", "box"],
}
FRACTIONS = (0.7, 0.15, 0.85, 0.45, 0.98, 0.3, 0.58, 0.02)  # where each round puts the sliders

# Times a change from its first message to the kernel's last answer or the last picture loaded.
STOPWATCH = f"""() => {{
    window.watch = {{}};
    const stop = () => {{ watch.end = performance.now() }};
    {KERNEL}.anyMessage.connect((_, {{msg, direction}}) => {{
        if (direction == "send" && msg.header.msg_type == "comm_msg")
            watch.start ??= performance.now();
    }});
    {KERNEL}.iopubMessage.connect((_, msg) => msg.content.execution_state == "idle" && stop());
    document.addEventListener("load", stop, true);
    document.addEventListener("animationstart", event => {{
        if (event.target.matches(".busy-sign")) watch.sign = true;
    }}, true);
}}"""
CURVES_DONE = """() => [...document.querySelectorAll("svg[role=img] polyline")]
    .every(line => line.points.length == 20)"""


class Timing(NamedTuple):
    total: float
    solving: float
    sign: bool


def measure(page: Page, log: Path, action: Callable[[], object]) -> Timing | None:
    """The milliseconds that an action takes, or None if it changed nothing."""
    page.wait_for_function(CURVES_DONE)  # a curve is computed by another process
    log.write_text("", encoding="utf-8")
    page.evaluate("() => { window.watch = {} }")
    action()
    page.wait_for_timeout(150)
    settle(page)
    page.wait_for_timeout(100)
    watch = page.evaluate("() => watch")
    if "start" not in watch:
        return None
    solving = sum(map(float, log.read_text(encoding="utf-8").split()))
    return Timing(watch["end"] - watch["start"], solving, "sign" in watch)


def click_track(page: Page, slider: Locator, fraction: float) -> None:
    track = slider.locator(".noUi-base")
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    page.mouse.click(box["x"] + fraction * box["width"], box["y"] + box["height"] / 2)


def choose_next(menu: Locator) -> None:
    menu.select_option(index=menu.evaluate("menu => (menu.selectedIndex + 1) % menu.length"))


def upload(page: Page, button: Locator, file: Path) -> None:
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(file)


def actions(
    page: Page, widget: Locator, fraction: float, photograph: Path
) -> Iterator[tuple[str, Callable[[], object]]]:
    """The name of each control that can be used now, and an action that changes it."""
    for button in widget.locator("button.widget-upload").all():
        yield "Upload", partial(upload, page, button, photograph)
    for button in widget.locator("button:not(.widget-upload, .widget-gridbox *)").all():
        yield button.inner_text().strip(), button.click
    for pixel in widget.locator(".widget-gridbox button").all()[int(39 * fraction) :][:1]:
        yield "a pixel", pixel.click
    for menu in widget.locator(".widget-dropdown").all():
        if menu.locator("select").is_enabled():
            yield menu.locator("label").inner_text(), partial(choose_next, menu.locator("select"))
    for slider in widget.locator(".widget-slider:visible").all():
        yield slider.locator("label").inner_text(), partial(click_track, page, slider, fraction)
    for box in widget.locator(".widget-checkbox").all():
        yield box.inner_text().strip(), box.locator("input").click
    for canvas in widget.locator("canvas").all():
        canvas.hover(position={"x": 20 + 340 * fraction, "y": 240})
        page.mouse.down()
        settle(page)
        yield "the end of a stroke", page.mouse.up


def timings(titles: list[str], cells: list[str]) -> tuple[list[Timing], dict[str, list[Timing]]]:
    """The timings of the beta slider, and those of each control."""
    reference, controls, betas = [], defaultdict(list), np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as folder:
        notebook = notebook_of(Path(made), SET_UP, REFERENCE, *cells)
        photograph, log = Path(made, "photograph.jpg"), Path(folder, "solving.txt")
        colours = (255 * gc.datasets.photograph("chelsea", 1600)).astype(np.uint8)
        Image.fromarray(colours).save(photograph)
        with browser_page(shutil.which("chromium")) as page, running(page, notebook, folder):
            page.evaluate(STOPWATCH)
            # A clicked slider glides to its place. With no GPU, that takes time from the kernel.
            page.add_style_tag(content=".noUi-target * { transition: none !important }")
            control = page.locator("button, .widget-slider")  # a progress bar has none
            first, *widgets = page.locator(WIDGETS).filter(has=control).all()
            beta = first.locator(".widget-slider").last
            for fraction in FRACTIONS:
                for title, widget in zip(titles, widgets, strict=True):
                    for name, action in actions(page, widget, fraction, photograph):
                        if timing := measure(page, log, action):
                            controls[f"{title}: {name}"].append(timing)
                    move = partial(click_track, page, beta, betas.uniform(0.2, 1.4) / 3)
                    if timing := measure(page, log, move):
                        reference.append(timing)
    return reference, controls


def rows() -> Iterator[Row]:
    yield from rows_for(list(CELLS), list(CELLS.values()))
    for lesson, titles in IN_THEIR_LESSONS.items():
        cells = course.solved(lesson).cells
        yield from rows_for(titles, [cell.source for cell in cells if cell.cell_type == "code"])


def rows_for(titles: list[str], cells: list[str]) -> Iterator[Row]:
    reference, controls = timings(titles, cells)
    beta = median(timing.total for timing in reference)
    for name in sorted(controls, key=lambda name: titles.index(name.split(":")[0])):
        own = controls[name]
        solving = median(timing.solving for timing in own)
        remarks = [f"solving {solving:.0f} ms"] if solving else []
        if slow := [timing.sign for timing in own if timing.total > 2 * beta]:
            remarks += [f"{len(slow)} of {len(own)} over 2x, {sum(slow)} with the busy sign"]
        total = median(timing.total for timing in own)
        yield Row(name, "beta slider", total, beta, "ms", "; ".join(remarks))
