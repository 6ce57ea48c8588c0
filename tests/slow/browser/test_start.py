from playwright.sync_api import expect

from cutgrader.paths import COURSE
from tests.slow.browser.lab import changes, picture_names, running, slide, widget


def test_the_first_slider_and_the_librarys_source(page, tmp_path):
    with running(page, COURSE / "00_start.ipynb", tmp_path):
        noise = widget(page, "The horse, flipped")
        with changes(page, noise.locator("img")):
            slide(page, noise, "p", 1)
        expect(noise).to_contain_text("p = 1.00")
        assert picture_names(page) == ["The horse, flipped with p = 1.00."]
        expect(page.locator(".jp-OutputArea-output", has_text="def horse")).to_have_count(1)
