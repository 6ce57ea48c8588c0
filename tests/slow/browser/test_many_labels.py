from playwright.sync_api import expect

from cutgrader.paths import COURSE
from graphcuts.viz import many_labels as figures
from tests.slow.browser.lab import changes, running, slide, widget


def test_both_sliders_of_the_penalty_explorer(page, tmp_path):
    with running(page, COURSE / "05_many_labels.ipynb", tmp_path):
        explorer = widget(page, "cap K")
        for name, fraction, weight, K in [("weight w", 1, 20, 6), ("cap K", 0, 20, 1)]:
            with changes(page, explorer.locator("img")):
                slide(page, explorer, name, fraction)
            results = figures.restorations(weight, K)
            drawn = figures.show_signals(figures.NOISY_SIGNAL, figures.SIGNAL, results)
            expect(explorer).to_contain_text(drawn.text)
