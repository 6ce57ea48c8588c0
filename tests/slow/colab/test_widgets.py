import io

import pillow_heif
from nbformat.v4 import new_code_cell
from PIL import Image
from playwright.sync_api import expect

import graphcuts as gc
from graphcuts.viz.images import to_png
from graphcuts.viz.painter import painting
from tests.slow.browser.lab import changes, settle
from tests.slow.browser.test_painter import YELLOW, expect_colour, stroke
from tests.slow.colab.classic import running

SET_UP = """
import numpy as np
import graphcuts as gc
from graphcuts.viz import cuts_widgets, energies, explorer, painter, project_box

def bright(picture, box, weight):
    return (picture.mean(axis=2) > 0.5).astype(int)
"""
WIDGETS = [
    "cuts_widgets.cut_explorer()",
    "cuts_widgets.path_stepper()",
    "energies.painter()",
    "painter.seed_painter()",
    "project_box.box_cutter(bright, bright, gc.datasets.photograph('coffee', 60), (5, 30, 5, 50))",
    "explorer.beta_explorer()",
]
LARGEST_MESSAGE = 10 * 2**20  # that the server takes


def upload(page, widget, name, data):
    with page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})


def step(widget, name):
    """Move the slider's first handle one step to the right."""
    widget.locator(".widget-slider", has_text=name).locator(".ui-slider-handle").first.press(
        "ArrowRight"
    )


def test_each_kind_of_widget_responds(colab, page, tmp_path):
    notebook = colab.notebook("00_start")
    notebook.cells[2:] = map(new_code_cell, [SET_UP, *WIDGETS])
    photograph, heic = to_png(gc.datasets.photograph("coffee", 90)), io.BytesIO()
    pillow_heif.from_pillow(Image.open(io.BytesIO(photograph))).save(heic)

    with running(page, colab, notebook, tmp_path):
        outputs = page.locator(".output:has(.jupyter-widgets)")
        expect(outputs).to_have_count(len(WIDGETS))
        expect(page.locator(".output img:not(.widget-image)")).to_have_count(0)  # no still picture
        cuts, paths, pixels, seeds, box, beta = outputs.all()

        with changes(page, cuts.locator("img")):
            cuts.get_by_role("button", name="move a").click()
        with changes(page, paths.locator("img")):
            step(paths, "pushes")
        paths.get_by_role("combobox").select_option("the trap")
        expect(paths).to_contain_text("value 0. The path s → a → b → t")

        speck = pixels.get_by_title("row 2, column 2")
        expect(speck).to_have_css("color", "rgb(255, 255, 255)")
        with changes(page, pixels.locator("img")):
            speck.click()
        expect(speck).to_have_css("color", "rgb(0, 0, 0)")

        upload(page, seeds, "large.png", photograph + bytes(LARGEST_MESSAGE))
        expect(seeds).to_contain_text("mark the object and the background")
        stroke(page, seeds.locator("canvas"), (0.4, 0.5), (0.6, 0.5))
        expect_colour(page, seeds.locator("canvas"), (0.5, 0.5), YELLOW)
        seeds.get_by_role("button", name="background").click()
        with changes(page, seeds.locator("img")):
            stroke(page, seeds.locator("canvas"), (0.05, 0.1), (0.05, 0.9))
        expect(seeds).to_contain_text("The object covers")

        upload(page, box, "phone.heic", heic.getvalue())
        expect(box).to_contain_text("The box is (6, 54, 9, 81)")
        step(box, "rows")
        expect(box).to_contain_text("The box is (7, 54, 9, 81)")

        restored = beta.locator(".restored-picture")
        with changes(page, restored):
            step(beta, "β")
        with changes(page, restored):
            upload(page, beta, "mine.png", photograph)
        expect(beta.locator("polyline")).not_to_have_attribute("points", "")
        settle(page)

    for folder in ("painter", "grabcut"):
        picture, _, labels = painting(tmp_path / folder)
        assert picture.shape == (60, 90, 3) and 0 < labels.mean() < 1
