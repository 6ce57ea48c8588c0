import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from cutgrader.paths import COURSE
from tests.slow.browser.lab import changes, picture_names, running, settle, slide, widget

YELLOW, BLUE, BACKDROP = [255, 242, 0], [10, 60, 255], [207, 232, 247]
RED, GREEN = [200, 30, 30], [40, 140, 60]


def stroke(page, canvas, start, end):
    """Drag between two points, given as fractions (across, down) of the canvas."""
    settle(page)
    canvas.scroll_into_view_if_needed()
    canvas.hover()  # which waits until it has stopped moving
    box = canvas.bounding_box()
    corner, size = np.array([[box["x"], box["y"]], [box["width"], box["height"]]])
    page.mouse.move(*(corner + size * start))
    page.mouse.down()
    page.mouse.move(*(corner + size * end), steps=8)
    page.mouse.up()
    settle(page)


def expect_colour(page, picture, at, colour):
    """Wait until an <img> or a <canvas> has this colour at these fractions (across, down)."""
    script = """([picture, [x, y], colour]) => {
        const w = picture.naturalWidth ?? picture.width;
        const h = picture.naturalHeight ?? picture.height;
        const context = document.createElement("canvas").getContext("2d");
        context.drawImage(picture, -Math.floor(x * w), -Math.floor(y * h));
        const found = context.getImageData(0, 0, 1, 1).data;
        return colour.every((value, i) => Math.abs(value - found[i]) < 4);
    }"""
    page.wait_for_function(script, arg=[picture.element_handle(), at, colour])


def test_stereo_and_painting_on_our_photograph_and_on_an_uploaded_one(page, tmp_path):
    ball = np.hypot(*(np.indices((800, 600)) - [[[300]], [[300]]])) < 180
    Image.fromarray(np.where(ball[..., None], RED, GREEN).astype("u1")).save(tmp_path / "ball.png")

    with running(page, COURSE / "08_vision.ipynb", tmp_path):
        stereo = widget(page, "penalty")
        with changes(page, stereo.locator("img")):
            slide(page, stereo, "weight", 0.99)
        expect(stereo).to_contain_text("Weight 160")
        with changes(page, stereo.locator("img")):
            stereo.get_by_label("penalty").select_option("Potts")

        painter = widget(page, "Clear seeds")
        canvas, result = painter.locator("canvas"), painter.locator("img.cut-out")
        expect_colour(page, canvas, (0.475, 0.41), YELLOW)  # the example's seeds
        painter.get_by_role("button", name="background").click()
        stroke(page, canvas, (0.45, 0.98), (0.5, 0.98))
        expect_colour(page, canvas, (0.48, 0.98), BLUE)
        expect_colour(page, result, (0.35, 0.98), BACKDROP)  # more of the shadow than was painted
        for name, fraction in [("σ", 0.99), ("weight", 0.01)]:
            with changes(page, result):
                slide(page, painter, name, fraction)
        painter.get_by_role("button", name="Clear seeds").click()
        expect(painter).to_contain_text("mark the object and the background")

        with page.expect_file_chooser() as chooser:
            painter.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / "ball.png")
        expect_colour(page, canvas, (0.5, 0.375), RED)
        stroke(page, canvas, (0.2, 0.9), (1.2, 0.9))  # leaving the canvas ends a stroke
        expect(painter).to_contain_text("mark the object.")
        painter.get_by_role("button", name="object").click()
        stroke(page, canvas, (0.4, 0.35), (0.6, 0.4))
        expect_colour(page, result, (0.5, 0.55), RED)
        expect_colour(page, result, (0.1, 0.1), BACKDROP)
        expect(painter).to_contain_text(re.compile(r"covers 2[01]\."))
        disparities, cut_out = picture_names(page)
        assert disparities.startswith("Weight 160, Potts") and "object covers 2" in cut_out

        with changes(page, result):
            painter.get_by_role("button", name="Example").click()
        expect_colour(page, canvas, (0.475, 0.41), YELLOW)
