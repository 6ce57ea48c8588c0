from playwright.sync_api import expect

from cutgrader.paths import COURSE
from tests.slow.browser.lab import changes, running, slide, widget


def test_moving_nodes_and_stepping_through_paths(page, tmp_path):
    with running(page, COURSE / "02_cuts.ipynb", tmp_path):
        explorer = widget(page, "move a")
        for node in "ab":
            with changes(page, explorer.locator("img")):
                explorer.get_by_role("button", name=f"move {node}").click()
        expect(explorer).to_contain_text("S = {s, a, b} pays 3 (a → c) + 5 (b → d) = 8.")

        stepper = widget(page, "pushes")
        with changes(page, stepper.locator("img")):
            slide(page, stepper, "pushes", 1)
        expect(stepper).to_contain_text("a cut of capacity 8")
        stepper.get_by_label("network").select_option("the trap")
        expect(stepper).to_contain_text("value 0. The path s → a → b → t")
        slide(page, stepper, "pushes", 1)
        expect(stepper).to_contain_text("a cut of capacity 2")
