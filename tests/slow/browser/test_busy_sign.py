from playwright.sync_api import expect

from tests.slow.browser.lab import notebook_of, running, settle, widget

# Each solver waits for a file, so that the test decides how long it takes.
SET_UP = """
import pathlib, time
import graphcuts as gc
from graphcuts import viz
from graphcuts.viz.explorer import beta_explorer
from graphcuts.viz.painter import seed_painter

def held(function):
    def waiting(*arguments, **options):
        while pathlib.Path("hold").exists():
            time.sleep(0.02)
        return function(*arguments, **options)
    return waiting

def draw(level):
    return viz.show_images({"horse": gc.flip_noise(gc.datasets.horse(), level)})
"""
CELLS = (
    'viz.explore(held(draw), level=viz.slider("level", 0.1, 0, 1, 0.1))',
    "beta_explorer(held(gc.restore))",
    "seed_painter(held(gc.segment))",
)


def test_the_sign_shows_while_the_solver_works_and_moves_nothing(page, tmp_path, tmp_path_factory):
    notebook = notebook_of(tmp_path_factory.mktemp("made"), SET_UP, *CELLS)
    with running(page, notebook, tmp_path):
        for text, control in [
            ("level", ".noUi-base"),
            ("use my restore", "input[type=checkbox]"),
            ("Clear seeds", "button:has-text('Example')"),
        ]:
            whole = widget(page, text)
            sign, picture = whole.get_by_role("status"), whole.locator("img").last
            expect(sign).to_have_count(0)
            whole.evaluate("element => element.scrollIntoView({block: 'center'})")
            top = picture.bounding_box()["y"] - whole.bounding_box()["y"]

            (tmp_path / "hold").touch()
            whole.locator(control).click()
            expect(sign).to_be_visible()
            expect(sign).to_have_text("Working…")
            expect(sign).to_be_in_viewport(ratio=1)  # so no box around it cuts it off
            assert picture.bounding_box()["y"] - whole.bounding_box()["y"] == top

            (tmp_path / "hold").unlink()
            settle(page)
            expect(sign).to_have_count(0)
