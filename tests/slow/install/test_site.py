"""`graphcuts site` from an installed wheel, and the result in a browser."""

import json
import re
import threading
import zipfile
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from cutgrader.authoring.release import solution_text
from cutgrader.files import write
from cutgrader.grading.roles import is_explanation
from graphcuts.datasets import horse
from graphcuts.viz import Picture
from graphcuts.viz.images import to_png
from tests import course
from tests.school import run
from tests.slow.browser.slides import each_slide

PHONE = {"width": 375, "height": 700}
PAGE_FAULTS = """() => [
    ...document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : [],
    ...[...document.querySelectorAll("code[title], .math")]
        .map(formula => `not drawn: ${formula.textContent}`),
    ...[...document.querySelectorAll("article :is(p, td, li)")]
        .filter(x => [...x.childNodes].some(part => /[$]|\\\\[a-z]/.test(part.nodeValue ?? "")))
        .map(text => `TeX is left in: ${text.textContent}`),
    ...[...document.images].filter(img => img.loading != "lazy" && !img.naturalWidth)
        .map(img => `no picture: ${img.src}`),
]"""


@contextmanager
def hosted(site, page):
    """Serve it below the top of a host, as an LMS does. Every request must be for a file in it."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    top, faults = f"http://127.0.0.1:{server.server_port}/{site.name}/", []
    page.on("request", lambda r: r.url.startswith((top, "data:")) or faults.append(r.url))
    page.on("response", lambda r: r.status < 400 or faults.append(r.url))
    page.on("console", lambda message: message.type != "error" or faults.append(message.text))
    page.on("pageerror", faults.append)
    try:
        yield top
    finally:
        server.shutdown()
    assert faults == []


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def broken_links(site):
    ids = {p: {tag["id"] for tag in parsed(p).find_all(id=True)} for p in site.rglob("*.html")}
    for path in ids:
        for tag in parsed(path).find_all(["a", "img", "link", "script", "use"]):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            has_place = not link.fragment or unquote(link.fragment) in ids.get(target, ())
            if not link.scheme and not (target.is_file() and has_place):
                yield f"{path.name}: {link.geturl()}"


def letters(text):
    """What is left of a text whatever its markup, escapes and spaces."""
    return re.sub(r"\\[nt]|[\W_]", "", text).lower()


def published(site):
    """The letters of every file, with the notebooks in the students' zip."""
    texts = {}
    for path in site.rglob("*.*"):
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if not name.endswith(".py")]
                texts |= {name: archive.read(name).decode(errors="replace") for name in names}
        elif path.is_file() and path.suffix != ".png":
            text = (
                parsed(path).text if path.suffix == ".html" else path.read_text("utf-8", "replace")
            )
            texts[path.relative_to(site).as_posix()] = text
    return {name: letters(text) for name, text in texts.items()}


def held_back(lesson):
    """Lines of solutions, and sentences between formulas, that students have not been given."""
    given = letters(" ".join(c.source for x in course.LESSONS for c in course.untouched(x).cells))
    text = "\n".join(map(solution_text, course.source(lesson).cells))
    parts = map(letters, re.split(r"\$[^$]*\$|\n|\. ", text))
    return {part for part in parts if len(part) >= 40 and part not in given}


def test_the_whole_course(wheel, install, page, tmp_path):
    said = run(install(f"{wheel}[site]"), "site", "public", cwd=tmp_path)
    assert said.count("\n") == 1 and "It has no solutions" in said
    site = tmp_path / "public"
    assert list(broken_links(site)) == []
    texts = published(site)
    for lesson in course.LESSONS:
        assert [(n, part) for part in held_back(lesson) for n in texts if part in texts[n]] == []
        figures = parsed(site / "lessons" / f"{lesson}.html").select("article img[alt]")
        assert len(figures) >= 5 and (site / "downloads" / f"{lesson}.ipynb").exists()
    assert [name for name, text in texts.items() if letters(str(tmp_path)) in text] == []
    assert "graphcuts.lower_bound" in parsed(site / "reference.html").text

    decks = [f"slides/{lesson}.html" for lesson in course.LESSONS[1:13]]
    with hosted(site, page) as top:
        for deck in decks:
            assert [fault for faults in each_slide(page, top + deck) for fault in faults] == []
        page.set_viewport_size(PHONE)
        for name in {p.relative_to(site).as_posix() for p in site.rglob("*.html")} - set(decks):
            page.goto(top + name)
            assert page.evaluate(PAGE_FAULTS) == [], name
        page.goto(f"{top}search.html?q=Hammersley")
        expect(page.locator("ul.search")).to_contain_text("The most probable picture")
        page.wait_for_load_state("networkidle")

    page.goto((site / "index.html").as_uri())  # it works from a folder too
    result = page.locator(".beta figure:visible")
    expect(result).to_contain_text("4.0% wrong")
    page.get_by_role("slider").press("Home")
    expect(result).to_contain_text("25.5% wrong")

    page.goto(f"{(site / decks[2]).as_uri()}?print-pdf")
    expect(page.locator(".pdf-page").first).to_be_visible()
    pdf = page.pdf(prefer_css_page_size=True)
    slides = parsed(site / decks[2])
    pages = len(slides.select("section")) + len(slides.select(".answer"))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == pages


OWN_CHECK = """
from dataclasses import replace
from cutgrader.exercises import start
count_errors = replace(start.wrong_pixels, name="count_errors")
"""
OWN_TEXT = r"""## Our marmoset

$\newcommand{\cost}{\kappa}$ It has $\cost = 2$. ![ours](horse.png) [Data](values.csv)
![pasted](attachment:pasted.png) <img src="horse.png" width="20">
![far away](https://example.invalid/a.png)"""
OWN_SLIDES = "# Our wombat\n\n```lesson-figure\nplt.plot\n```\n\nNotes: None."


def edit_class(root):
    """Add text, files and a figure. Put a rare word in each part that is held back."""
    for lesson in ("00_start", "02_cuts"):
        path = root / "source" / lesson / f"{lesson}.ipynb"
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            word = f"okapi{lesson[3:]}"
            cell.source = cell.source.replace("    ### END", f"    # {word}\n    ### END")
            cell.source = cell.source.replace("Marking guide.**", "Marking guide.** pangolin")
            cell.source += f" {word}" if is_explanation(cell) else ""
        if lesson == "00_start":
            png = to_png(horse())
            pasted = {"pasted.png": {"image/png": Picture(png, "").base64()}}
            old_output = nbformat.v4.new_output("stream", text="pangolin")
            notebook.cells += [
                new_markdown_cell(OWN_TEXT, attachments=pasted),
                new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);"),
                new_code_cell('from cutgrader import hint\nhint("count_errors")'),
                new_code_cell("help(gc.datasets)"),
                new_code_cell("print(open('values.csv').read())", outputs=[old_output]),
            ]
            files = {"horse.png": png, "values.csv": b"capybara", "exam.txt": b"pangolin"}
            for name, data in files.items():
                (path.parent / name).write_bytes(data)
        nbformat.write(notebook, path)
    write(root / "checks" / "mine.py", OWN_CHECK.encode())
    write(root / "slides" / "00_start.md", OWN_SLIDES.encode())


def test_an_edited_class(wheel, install, page, tmp_path):
    graphcuts = partial(run, install(f"{wheel}[site]"), cwd=tmp_path)
    graphcuts("init", "my class", "--lesson", "00_start", "--lesson", "02_cuts", "--no-starred")
    root, site = tmp_path / "my class", tmp_path / "public"
    edit_class(root)
    seed = str(json.loads((root / "graphcuts.json").read_bytes())["seed"])

    def files_with(text):
        return {name for name, letters in texts.items() if text in letters}

    options = "--solutions", "02_cuts", "--address", "https://example.org/public"
    said = graphcuts("site", "public", "--class", "my class", *options)
    assert said.count("\n") == 2 and "It has the solutions to 02_cuts" in said
    link = parsed(site / "lessons" / "02_cuts.html").find("a", string="Notebook for Colab")
    first_cell = nbformat.read(site / "lessons" / link["href"], 4).cells[0].source
    assert "https://example.org/public/downloads/students.zip" in first_cell
    texts = published(site)
    assert files_with("okapicut") == {"solutions/02_cuts.html", "searchindex.js"}
    assert any(files_with(part) for part in held_back("02_cuts"))  # so the search can find a leak
    assert files_with("okapistart") | files_with("pangolin") | files_with(seed) == set()
    assert files_with("blockingtrap") | files_with(letters(str(tmp_path))) == set()
    assert {"lessons/00_start.html", "searchindex.js"} <= files_with("marmoset")
    assert "lessons/00_start.html" in files_with("capybara")
    assert "slides/00_start.html" in files_with("wombat") and "slides/02_cuts.html" in texts
    assert "lessons/03_greig.html" not in texts and list(broken_links(site)) == []
    with hosted(site, page) as top:
        for name in ("lessons/00_start.html", "solutions/02_cuts.html"):
            page.goto(top + name)
            assert page.evaluate(PAGE_FAULTS) == []
        page.goto(f"{top}lessons/00_start.html")
        expect(page.locator("#our-marmoset img")).to_have_count(4)
        before = page.locator(".widget img:visible").get_attribute("src")
        page.get_by_role("slider").press("End")
        expect(page.locator(".widget img:visible")).not_to_have_attribute("src", before)

    (root / "source" / "02_cuts" / "02_cuts.ipynb").write_text("{", encoding="utf-8")
    assert "cannot be read" in graphcuts("site", "public", "--class", "my class", status=1)
    assert (site / "solutions" / "02_cuts.html").exists()  # a failed run changes nothing


def test_without_its_packages_it_names_them(wheel, install, tmp_path):
    assert '".[site]"' in run(install(wheel), "site", "public", cwd=tmp_path, status=1)
