from playwright.sync_api import expect

from cutgrader.paths import COURSE
from tests.slow.browser.lab import changes, running, slide, widget


def test_each_control_runs_the_race_again(page, tmp_path):
    with running(page, COURSE / "07_guarantees.ipynb", tmp_path):
        race = widget(page, "annealing sweeps")
        picture = race.locator("img")
        expect(race).to_contain_text("expansion ends at 4,240")
        with changes(page, picture):
            slide(page, race, "weight", 1)
        expect(race).to_contain_text("expansion ends at 5,426")
        with changes(page, picture):
            race.get_by_label("penalty").select_option("min(|a - b|, 2)")
        expect(race).to_contain_text("expansion ends at 7,582")
        caption = race.get_by_text("Energy against time")
        before = caption.inner_text()
        slide(page, race, "annealing sweeps", 0.3)
        expect(caption).not_to_have_text(before)
