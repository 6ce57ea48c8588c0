from playwright.sync_api import expect

from cutgrader.paths import COURSE
from tests.slow.browser.lab import changes, running, slide, widget


def test_the_gadget_crosses_the_boundary_of_regularity_and_comes_back(page, tmp_path):
    with running(page, COURSE / "04_regularity.ipynb", tmp_path):
        explorer = widget(page, "egular")
        for name, fraction, verdict in [
            ("D", 1, "would need capacity -5"),
            ("B", 1, "Regular, with margin 4"),
            ("C", 0, "would need capacity -6"),
            ("A", 0, "Regular, with margin 0"),
        ]:
            with changes(page, explorer.locator("img")):
                slide(page, explorer, name, fraction)
            expect(explorer).to_contain_text(verdict)
